"""The person's own git repository. Only `add_branch`, and the fetch before it, write to it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from gatecrew.errors import InvalidInput
from gatecrew.git.command import GitError, run_git


@dataclass(frozen=True)
class Checkout:
    top: Path

    @classmethod
    def here(cls) -> "Checkout":
        try:
            return cls(Path(cls(Path.cwd()).ask("rev-parse", "--show-toplevel")))
        except GitError as error:
            remedy = "Run this inside your repository."
            raise InvalidInput(f"This is no git checkout: {error.message}", remedy, code="no_checkout") from None

    @property
    def git_folder(self) -> str:
        """The same for all worktrees of one repository."""
        return self.ask("rev-parse", "--path-format=absolute", "--git-common-dir")

    def run(self, *arguments: str | Path, stdin: bytes = b"", exit_codes: Sequence[int] = (0,)) -> bytes:
        # Without these, `git status` rewrites the index and a partial clone downloads what it is asked about.
        reading = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1"}
        return run_git(arguments, environment=reading, cwd=self.top, stdin=stdin, exit_codes=exit_codes)

    def ask(self, *arguments: str) -> str:
        """Empty where git's answer is no."""
        return self.run(*arguments, exit_codes=(0, 1)).decode(errors="replace").removesuffix("\n")

    def commit_of(self, name: str) -> str:
        return self.ask("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")

    def sendable_branch(self) -> str:
        branch = self.ask("branch", "--show-current")
        if not self.commit_of("HEAD"):
            raise InvalidInput("This repository has no commit yet.", "Commit your files first.")
        if not branch or branch.startswith("gatecrew/"):
            cause = f"{branch} is named like Gatecrew's own branches." if branch else "No branch is checked out."
            raise InvalidInput(cause, "Switch to a branch of yours, or make one with `git switch -c NAME`.")
        if self.ask("rev-parse", "--is-shallow-repository") == "true":
            raise InvalidInput("A shallow clone lacks history that must be sent.", "Run `git fetch --unshallow`.")
        return branch

    def has_uncommitted_changes(self) -> bool:
        return bool(self.run("status", "--porcelain"))

    def holding(self, commits: Iterable[str]) -> list[str]:
        """Those of the commits that are here."""
        asked = "".join(f"{commit}\n" for commit in commits).encode()
        answers = self.run("cat-file", "--batch-check=%(objectname)", stdin=asked).decode().splitlines()
        return [answer for answer in answers if " " not in answer]

    def fork_point(self, commits: Sequence[str]) -> str:
        """The newest commit that HEAD shares with any of these; empty if there is none."""
        return self.ask("merge-base", "HEAD", *commits) if commits else ""

    def write_bundle(self, file: Path, branch: str, known: Sequence[str]) -> None:
        """Leaves out the history of commits that the receiver has."""
        shared = self.fork_point(known)
        # git refuses an empty bundle, so the tip always goes in.
        left_out = [f"{shared}^@" if shared == self.commit_of("HEAD") else shared] if shared else []
        self.run("bundle", "create", "--quiet", file, f"refs/heads/{branch}", "--not", *left_out)

    def add_branch(self, name: str, commit: str) -> None:
        self.run("branch", "--no-track", "--", name, commit)
