import base64

import pytest

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.repositories.sources import source_of
from gatecrew_dispatcher.settings import Settings
from support.people import git, repository_with


def refusal(person, repository):
    before = sorted(person.server.home.glob("repositories/*"))
    problem = person.refused("POST", "/api/projects", name="A", brief="B", repository=str(repository))
    assert (problem["status"], problem["field"]) == (422, "repository")
    assert sorted(person.server.home.glob("repositories/*")) == before
    return problem


@pytest.fixture
def source(tmp_path):
    folder = repository_with(tmp_path / "my source", {"README.md": "Hello\n"}, branch="trunk")
    git(folder, "update-server-info")
    return folder


@pytest.mark.parametrize("spelling", [str, lambda path: path.as_uri(), lambda path: f"{path}/.git/"])
def test_a_path_is_copied_and_never_written(admin, source, spelling):
    (source / "README.md").write_text("Not committed\n")
    before = {path: path.stat().st_mtime_ns for path in source.rglob("*")}
    project = admin.new_project(repository=spelling(source))
    assert {path: path.stat().st_mtime_ns for path in source.rglob("*")} == before
    assert admin.get(project.path)["default_branch"] == "trunk"
    assert git(project.clone("trunk"), "rev-parse", "HEAD") == git(source, "rev-parse", "HEAD")


def test_empty_shallow_and_linked_checkouts_are_imported(admin, source, tmp_path):
    git(source, "commit", "--allow-empty", "-qm", "Second")
    git(tmp_path, "init", "-q", "empty")
    git(tmp_path, "clone", "-q", "--depth=1", source.as_uri(), "shallow")
    git(source, "worktree", "add", "-q", "../linked")
    git(source, "commit", "--allow-empty", "-qm", "Third")
    for name, subject in {"empty": "chore: start", "shallow": "Second", "linked": "Second"}.items():
        assert git(admin.new_project(repository=str(tmp_path / name)).clone(), "log", "-1", "--format=%s") == subject


def test_what_is_no_repository_is_refused(admin, tmp_path):
    assert refusal(admin, tmp_path / "missing")["code"] == "import_failed"
    assert refusal(admin, tmp_path)["code"] == "import_failed"
    for text in ("relative/path", "--upload-pack=true", "ext::true", "https://", "http://["):
        assert refusal(admin, text)["code"] == "invalid_input"


def test_nobody_imports_another_project_by_its_path(admin, member, tmp_path):
    theirs = admin.server.home / "repositories" / f"{member.new_project().id}.git"
    (tmp_path / ".git").write_text(f"gitdir: {theirs}\n")
    assert refusal(admin, theirs)["code"] == refusal(admin, tmp_path)["code"] == "private_path"


def test_a_member_reads_only_the_folders_that_an_admin_opened(member, lenient_admin, open_folder, source):
    assert refusal(member, source) == refusal(member, source / "missing")
    allowed = lenient_admin.new_member()
    assert allowed.new_project(repository=str(repository_with(open_folder / "inside", {"a": "a"})))
    (open_folder / "link").symlink_to(source)
    (open_folder / "linked-git").mkdir()
    (open_folder / "linked-git/.git").symlink_to(source / ".git")
    (open_folder / "pointer").mkdir()
    (open_folder / "pointer/.git").write_text(f"gitdir: {source}/.git\n")
    for name in ("link", "linked-git", "pointer", f"../{source.parent.name}/{source.name}"):
        assert refusal(allowed, open_folder / name)["code"] == "private_path", name


def test_a_urls_password_is_used_and_not_kept(admin, source, start_site, stored_text):
    site = start_site(authorization=f"Basic {base64.b64encode(b'ada:the-forge-token').decode()}")
    url = f"{site.url}/my%20source/.git"
    assert "wrong-token" not in str(refusal(admin, url.replace("//", "//ada:wrong-token@")))
    project = admin.new_project(repository=url.replace("//", "//ada:the-forge-token@"))
    assert admin.get(f"{project.path}/file", path="README.md")["text"] == "Hello\n"
    assert admin.get(project.path)["source"] == url
    stored = [file for file in admin.server.home.glob(f"repositories/{project.id}.git/**/*") if file.is_file()]
    assert not any(b"the-forge-token" in file.read_bytes() for file in stored)
    assert "the-forge-token" not in stored_text() + admin.server.log


def test_an_ssh_address_with_a_password_is_refused():
    with pytest.raises(InvalidInput):
        source_of("ssh://ada:secret@127.0.0.1/a.git", Settings(), trusted=True)


def test_a_member_cannot_reach_the_servers_own_network(member, start_site):
    site = start_site()
    for start in ("http://127.0.0.1", "http://localhost", "http://2130706433", "http://127.1", "ssh://127.0.0.1"):
        assert refusal(member, f"{start}:{site.server_port}/a.git")["code"] == "private_address"
    assert site.requests == []


def test_a_member_imports_from_an_opened_network_but_is_not_redirected(lenient_admin, source, start_site):
    member, site = lenient_admin.new_member(), start_site()
    assert refusal(member, f"{start_site(redirect_to=site.url).url}/my%20source/.git")["code"] == "import_failed"
    assert site.requests == []
    project = member.new_project(repository=f"{site.url}/my%20source/.git")
    assert member.get(f"{project.path}/file", path="README.md")["text"] == "Hello\n"
