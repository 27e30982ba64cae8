"""A bare repository: commits are made, combined and moved without a checkout."""

import io
import os
import re
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import IO

from cachetools import LRUCache

from gatecrew.git.command import GitError, git_environment, git_program, run_git

EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
AUTHOR_NAME, AUTHOR_EMAIL = "Gatecrew", "gatecrew@localhost"
STALE_LOCK_SECONDS = 5
# Git spreads loose objects over 256 folders, and removes the empty ones. About 130 objects fill this many.
CROWDED_FOLDERS = 100
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)
# This file outranks every .gitattributes, so no repository can have bytes converted or a change hidden from a diff.
_ATTRIBUTES = """\
* -text -eol -filter -ident -working-tree-encoding -export-ignore -export-subst
* !diff !merge !conflict-marker-size
"""


@dataclass(frozen=True)
class Rebased:
    tree: str
    conflicts: tuple[str, ...] = ()
    """The tree holds these files with conflict markers."""


@dataclass(frozen=True)
class _Commit:
    tree: str
    parent: str | None
    """Of one that was made here."""


# Starting git takes longer than most of what it is asked, and what an id names never changes.
_commits: LRUCache[tuple[Path, str], _Commit] = LRUCache(1024)
_commits_lock = Lock()


def _remember(repository: "Repository", name: str, commit: _Commit) -> None:
    if re.fullmatch("[0-9a-f]{80}", name + commit.tree):
        with _commits_lock:
            _commits[repository.path, name] = commit


def _recall(repository: "Repository", name: str) -> _Commit | None:
    with _commits_lock:
        return _commits.get((repository.path, name))


@dataclass(frozen=True)
class Repository:
    path: Path

    @classmethod
    def create(cls, path: Path) -> "Repository":
        run_git(["init", "--quiet", "--bare", "--template=", path], environment=git_environment())
        (path / "info").mkdir(exist_ok=True)
        (path / "info/attributes").write_text(_ATTRIBUTES)
        return cls(path)

    def environment(self, configuration: Mapping[str, str] = {}) -> dict[str, str]:
        return {**git_environment(configuration), "GIT_DIR": str(self.path)}

    def run(
        self, *arguments: str, stdin: bytes = b"", variables: Mapping[str, str] = {}, exit_codes: Sequence[int] = (0,)
    ) -> bytes:
        return run_git(arguments, environment=self.environment() | dict(variables), stdin=stdin, exit_codes=exit_codes)

    @contextmanager
    def stream(
        self, *arguments: str, stdin: IO[bytes] | None = None, variables: Mapping[str, str] = {}
    ) -> Iterator[IO[bytes]]:
        """For output of any size. A reader may stop early."""
        with subprocess.Popen(
            [git_program(), *arguments],
            env=self.environment() | dict(variables),
            stdin=stdin or subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            assert process.stdout
            yield process.stdout
        if process.returncode not in (0, -signal.SIGPIPE):
            raise GitError(f"git {arguments[0]} failed with exit code {process.returncode}.")

    def resolve(self, name: str) -> str | None:
        found = self.run("rev-parse", "--verify", "--quiet", "--end-of-options", name, exit_codes=(0, 1))
        return found.decode().strip() if len(found.split()) == 1 and found.strip().isalnum() else None  # Not a range.

    def tree_of(self, commit: str) -> str:
        if known := _recall(self, commit):
            return known.tree
        tree = self.run("rev-parse", "--verify", "--end-of-options", f"{commit}^{{tree}}").decode().strip()
        _remember(self, commit, _Commit(tree, None))
        return tree

    def files(self, tree: str) -> dict[str, str]:
        """Each file's object id, by path."""
        entries = (os.fsdecode(entry).partition("\t") for entry in self.run("ls-tree", "-r", "-z", tree).split(b"\0"))
        return {path: details.rpartition(" ")[2] for details, _, path in entries if path}

    def read(self, blob: str, limit: int) -> bytes:
        with self.stream("cat-file", "blob", blob) as content:
            return content.read(limit)

    def sizes(self, names: Sequence[str]) -> dict[str, int]:
        """Of those names, such as `tree:path`, that are files."""
        if not names:
            return {}
        asked = "".join(f"{name}\0" for name in names).encode(errors="replace")
        answers = self.run("cat-file", "-z", "--batch-check=%(objecttype) %(objectsize)", stdin=asked)
        found = re.findall(rb"^(?:blob (\d+)|(?:tree|commit|tag) \d+|.* (?:missing|submodule))$", answers, re.MULTILINE)
        return {name: int(size) for name, size in zip(names, found, strict=False) if size}

    def contents(self, names: Sequence[str], limit: int) -> dict[str, bytes]:
        """Of those that are files no larger than the limit."""
        sizes = {name: size for name, size in self.sizes(names).items() if size <= limit}
        asked = "".join(f"{name}\0" for name in sizes).encode(errors="replace")
        batch, contents = io.BytesIO(self.run("cat-file", "-z", "--batch", stdin=asked) if sizes else b""), {}
        for name, size in sizes.items():
            batch.readline()
            contents[name] = batch.read(size + 1)[:-1]
        return contents

    def commit(self, tree: str, parent: str | None, message: str = "", when: datetime = _EPOCH) -> str:
        """The same arguments give the same commit, so work that a crash interrupted can simply be done again."""
        person = {"NAME": AUTHOR_NAME, "EMAIL": AUTHOR_EMAIL, "DATE": f"{int(when.timestamp())} +0000"}
        variables = {f"GIT_{who}_{key}": value for who in ("AUTHOR", "COMMITTER") for key, value in person.items()}
        parents = ("-p", parent) if parent else ()
        commit = self.run("commit-tree", tree, *parents, stdin=message.encode(), variables=variables).decode().strip()
        _remember(self, commit, _Commit(tree, parent))
        return commit

    def rebase(self, base: str, commit: str, onto: str) -> Rebased:
        """The tree of `onto` with the change from `base` to its child `commit` applied."""
        if onto == base:
            return Rebased(self.tree_of(commit))
        # Before git 2.40 the merge base cannot be named, so a stand-in commit makes `base` the only candidate.
        stand_in = onto if self._is_known_to_extend(onto, base, commit) else self.commit(self.tree_of(onto), base)
        merged = self.run(
            "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", stand_in, commit, exit_codes=(0, 1)
        )
        tree, *conflicts = merged.decode(errors="replace").rstrip("\0").split("\0")
        if not tree:
            raise GitError(f"git could not combine {commit} with {onto}.")
        return Rebased(tree, tuple(conflicts))

    def _is_known_to_extend(self, tip: str | None, base: str, without: str) -> bool:
        while tip and tip not in (base, without):
            known = _recall(self, tip)
            tip = known.parent if known else None
        return tip == base

    def move(self, ref: str, new: str, old: str | None = None) -> None:
        """With `old`, a compare-and-swap; an empty `old` means that the ref must not exist."""
        lock = self.path / f"{ref}.lock"
        with suppress(FileNotFoundError):
            if time.time() - lock.stat().st_mtime > STALE_LOCK_SECONDS:
                lock.unlink()  # Left by a git that was killed; git itself never clears it.
        self.run("update-ref", ref, new, *(() if old is None else (old,)))

    def pack(self, wanted: Sequence[str], known: Sequence[str]) -> bytes:
        revisions = "".join(f"{name}\n" for name in [*wanted, *(f"^{name}" for name in known)])
        return self.run("pack-objects", "--revs", "--stdout", "--quiet", stdin=revisions.encode())

    def unpack(self, pack: bytes) -> None:
        count = int.from_bytes(pack[8:12])
        # As git's own fetch does: a few objects stay loose, so that packs do not pile up.
        self.run(*(("unpack-objects", "-q") if count < 100 else ("index-pack", "--stdin")), stdin=pack)

    def is_crowded(self) -> bool:
        """With loose objects, each of which takes a disk block."""
        return len(list((self.path / "objects").iterdir())) > CROWDED_FOLDERS

    def repack(self) -> None:
        """Keeps every object, and leaves large packs as they are. Git's gc would drop work that has no ref."""
        self.run("repack", "--geometric=2", "-d", "-n", "--quiet", "--no-write-bitmap-index")

    def present(self, names: Sequence[str]) -> list[str]:
        found = self.run("cat-file", "--batch-check=%(objectname)", stdin="".join(f"{n}\n" for n in names).encode())
        return [line for line in found.decode().splitlines() if " " not in line]
