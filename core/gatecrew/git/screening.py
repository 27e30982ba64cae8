"""What must never be committed, because taking it out of a shared history again is so hard."""

import re
from collections.abc import Iterator, Sequence

from gatecrew.git.diffs import FileDiff
from gatecrew.git.repository import Repository
from gatecrew.manifests import is_lock_file

ALLOWANCE = "gitleaks:allow"
"""On a line, says that what looks like a secret is none. The reviewer is told of each use."""
LFS_POINTER = "version https://git-lfs.github.com/spec/"
GENERATED_BYTES = 100_000
_LOCK_FILE_FACTOR = 20
_GENERATED = re.compile(
    r"(^|/)(node_modules|dist|build|target|coverage|site-packages)/|\.(min\.js|min\.css|map|log|sqlite3?|db)$"
)
_SECRETS = {
    "a private key": r"-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\\n[A-Za-z0-9+/]{20}|\s*$)",
    "an AWS access key": r"\b(AKIA|ASIA)(?![A-Z0-9]*EXAMPLE)[A-Z2-7]{16}\b",
    "a GitHub token": r"\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60,})",
    "a GitLab token": r"\bglpat-[\w-]{20}",
    "a model provider's key": r"\bsk-(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Z]|[0-9a-f]{32}|or-v1-)[\w-]{32,}",
    "a Google API key": r"\bAIza[\w-]{35}",
    "a Slack token": r"\bxox[abprs]-\d{8,}-[\w-]{10,}",
    "a Stripe key": r"\b[rs]k_live_[A-Za-z0-9]{20,}",
    "a package registry's token": r"\b(npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{50,})",
    "a Gatecrew token": r"\bgct_[\w-]{43}",
}
_ANY_SECRET = re.compile("|".join(_SECRETS.values()))


def objections(repository: Repository, tree: str, files: Sequence[FileDiff], *, max_bytes: int) -> list[str]:
    """They name the place and never the secret."""
    kept = [file for file in files if file.status != "deleted"]
    found = [objection for file in kept for objection in _in_text(file.path, file.patch)]
    generated = [file for file in kept if file.status == "added" and _GENERATED.search(file.path)]
    unseen = [file for file in kept if file.binary or file.truncated]
    # A file cannot have grown much unless its patch is long, or there is no patch to tell by.
    grown = [*unseen, *(file for file in kept if len(file.patch) > GENERATED_BYTES)]
    by_name = repository.sizes([f"{tree}:{file.path}" for file in (*grown, *generated)])
    sizes = {name.partition(":")[2]: size for name, size in by_name.items()}
    for file in grown:
        if sizes.get(file.path, 0) > (limit := max_bytes * (_LOCK_FILE_FACTOR if is_lock_file(file.path) else 1)):
            found.append(f"{file.path} has {sizes[file.path]:,} bytes, and a file may have {limit:,}.")
    if (total := sum(sizes.get(file.path, 0) for file in generated)) > GENERATED_BYTES:
        found.append(
            f"{generated[0].path} and the like have {total:,} bytes, and generated files may have {GENERATED_BYTES:,}."
        )
    for file in unseen if not found else ():
        for content in repository.contents([f"{tree}:{file.path}"], max_bytes * _LOCK_FILE_FACTOR).values():
            found += _in_text(file.path, "@@ -0 +1\n+" + content.decode(errors="replace").replace("\n", "\n+"))
    return found[:20]


def secret_in(line: str) -> str | None:
    """Its kind."""
    if not _ANY_SECRET.search(line):
        return None
    return next(kind for kind, pattern in _SECRETS.items() if re.search(pattern, line))


def _in_text(path: str, patch: str) -> Iterator[str]:
    number = 0
    if f"\n {LFS_POINTER}" in patch or f"\n-{LFS_POINTER}" in patch:
        yield f"{path} is a Git LFS pointer, whose content is not here to be changed."
    for line in patch.split("\n"):
        if hunk := re.match(r"@@ -\S+ \+(\d+)", line):
            number = int(hunk[1])
        elif number and line.startswith(("+", " ")):
            if line[0] == "+" and (kind := secret_in(line)) and ALLOWANCE not in line:
                yield f"{path}:{number} looks like {kind}."
            number += 1
