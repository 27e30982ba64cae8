"""Whether a change crosses one of its project's red lines. Pure functions."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from pathspec import GitIgnoreSpec

from gatecrew.cards import Card, RedLine
from gatecrew.frozen import Frozen
from gatecrew.git.diffs import FileDiff
from gatecrew.manifests import is_test_file, names_dependencies

PATHS_SHOWN = 20


class RedLines(Frozen):
    """A limit that is unset draws no line."""

    deletions: int | None = 20
    """The most files that a task may delete."""
    protected: tuple[str, ...] = (
        *(".github/", ".gitlab-ci.yml", ".gitea/", ".forgejo/", ".circleci/", "Jenkinsfile"),
        *("CODEOWNERS", "AGENTS.md", ".gitmodules", ".env"),
    )
    """Patterns as in .gitignore. No text lifts one, since "do not touch it" names a file too."""
    outside_scope: int | None = 10
    """The most existing files that a task may change outside the folders that its text names."""
    step_size: int | None = 100_000
    """The most tokens that one step may add to a conversation."""
    failures: int | None = 3
    """How many tasks may fail in a row before the iteration is paused."""


def paths_named_in(text: str) -> list[str]:
    words = (word.removeprefix("./").rstrip(".") for word in re.findall(r"\.?\w[\w./-]*", text, re.ASCII))
    return [word for word in dict.fromkeys(words) if ".." not in word]


def crossings(
    lines: RedLines, files: Sequence[FileDiff], task_text: str, allowed: Collection[tuple[RedLine, str]]
) -> Iterator[Card]:
    """`allowed` is what a person has said yes to: more of the same is asked about again."""
    deleted = [file.path for file in files if file.status == "deleted"]
    touched = [path for file in files for path in (file.old_path, file.path) if path]
    protected = list(GitIgnoreSpec.from_lines(lines.protected).match_files(touched))
    outside = _outside(files, paths_named_in(task_text))
    found: list[tuple[RedLine, list[str], int | None, str]] = [
        ("deletions", deleted, lines.deletions, "deletes"),
        ("protected", protected, 0, "touches protected"),
        ("scope", outside, lines.outside_scope, "changes, outside the folders that its task names,"),
    ]
    for line, paths, limit, verb in found:
        new = [path for path in paths if (line, path) not in allowed]
        if limit is not None and len(new) > limit:
            more = [f"and {len(new) - PATHS_SHOWN} more"] if len(new) > PATHS_SHOWN else []
            listed = "\n".join([*(path[:300] for path in new[:PATHS_SHOWN]), *more])
            yield Card(
                question=f"The change {verb} files ({len(new)}). Allow that?\n\n{listed}",
                red_line=line,
                paths=tuple(new),
            )


def _outside(files: Sequence[FileDiff], named: list[str]) -> list[str]:
    """A task whose text names no path states no scope. Tests and manifests go with any change."""
    paths = [PurePosixPath(word) for word in named if "/" in word or re.search(r"\w\.[a-z]{2,5}$", word)]
    if not paths:
        return []
    folders = {path.parent if path.suffix else path for path in paths}
    names = {path.name for path in paths if len(path.parts) == 1}

    def is_near(path: PurePosixPath) -> bool:
        return path.name in names or path.parent in folders or not folders.isdisjoint(path.parents[:-1])

    existing = (file.old_path or file.path for file in files if file.status != "added")
    return [
        path
        for path in existing
        if not (is_near(PurePosixPath(path)) or is_test_file(path) or names_dependencies(path))
    ]
