import pytest

from gatecrew.git.command import GitError
from gatecrew.git.repository import Repository


def test_the_output_of_a_killed_git_is_not_taken_for_whole(tmp_path):
    repository = Repository.create(tmp_path / "r.git")
    with pytest.raises(GitError), repository.stream("-c", "alias.die=!kill -9 $PPID", "die") as output:
        output.read()


def test_a_reader_may_stop_early(tmp_path):
    repository = Repository.create(tmp_path / "r.git")
    blob = repository.run("hash-object", "-w", "--stdin", stdin=b"x" * 2**20).decode().strip()
    with repository.stream("cat-file", "blob", blob) as output:
        assert output.read(3) == b"xxx"
