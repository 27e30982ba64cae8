"""The symbols that matter most to a brief, within a budget.

Only the likeliest few hundred files are parsed, so the time hardly grows with the repository.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from threading import Lock

from cachetools import LRUCache

from gatecrew.git.command import GitError
from gatecrew.git.limited import run_git_within
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.repositories.symbols import Definition, Symbols, has_grammar, symbols_in

BUDGET_CHARACTERS = 12_000  # About 4,000 tokens.
PARSED_FILES, MAX_FILE_BYTES, SYMBOLS_PER_FILE = 400, 200_000, 25
SEARCH_SECONDS = 2
_FOREIGN = re.compile(r"(^|/)(node_modules|vendor|third_party|dist|build)/|\.min\.js$")
_SECONDARY = re.compile(r"(^|/)(tests?|__tests__|examples?|docs?|migrations)/|(^|/)test_|[._](test|spec)\.")
_LOOKS_LIKE_CODE = re.compile(r"`([\w.]{4,})|\b([A-Za-z]+_\w+|[A-Za-z][a-z]+[A-Z]\w*)", re.ASCII)
_by_blob: LRUCache[str, Symbols] = LRUCache(20_000)
_by_blob_lock = Lock()


def code_map(repository: Repository, tree: str, files: Mapping[str, str], brief: str) -> str:
    terms = _words(brief)
    scores = _path_scores([path for path in files if has_grammar(path) and not _FOREIGN.search(path)], terms)
    for path in _mentioning(repository, tree, brief) & scores.keys() if scores else ():
        scores[path] += 5
    likeliest = sorted(scores, key=lambda path: -scores[path])[:PARSED_FILES]
    parsed = _parsed(repository, {path: files[path] for path in likeliest})
    users = Counter(name for symbols in parsed.values() for name in symbols.uses)
    definers = Counter(each.name for symbols in parsed.values() for each in symbols.definitions)

    def worth(path: str, each: Definition) -> float:
        # A name that many files define, such as `get`, says little about which of them is used.
        use = math.log1p(users[each.name] / definers[each.name])
        return (1 + use + 3 * len(_words(each.name) & terms)) * scores[path] * (0.3 if each.name.startswith("_") else 1)

    ranked = sorted(
        ((path, each) for path, symbols in parsed.items() for each in symbols.definitions),
        key=lambda pair: -worth(*pair),
    )
    shown, room = defaultdict[str, list[Definition]](list), BUDGET_CHARACTERS
    for path, each in ranked:
        if len(shown.get(path, ())) < SYMBOLS_PER_FILE:
            if (room := room - len(each.text) - 10 - (0 if path in shown else len(path) + 1)) < 0:
                break
            shown[path].append(each)
    return "\n".join(
        "\n".join([path, *(f"  {each.line}: {each.text}" for each in sorted(found, key=lambda each: each.line))])
        for path, found in shown.items()
    )


def _words(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in re.findall(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}", text)}


def _path_scores(paths: list[str], terms: set[str]) -> dict[str, float]:
    matched = {path: _words(path) & terms for path in paths}
    spread = Counter(term for found in matched.values() for term in found)
    return {
        path: (1 / (1 + path.count("/") / 4) + sum(math.log(len(paths) / spread[term]) for term in found))
        * (0.3 if _SECONDARY.search(path) else 1)
        for path, found in matched.items()
    }


def _mentioning(repository: Repository, tree: str, brief: str) -> set[str]:
    """The files that hold an identifier which the brief quotes. A search that takes too long is done without."""
    names = list(dict.fromkeys(quoted or bare for quoted, bare in _LOOKS_LIKE_CODE.findall(brief)))[:10]
    with suppress(GitError):
        if names:
            words = ["grep", "-IlFwz", *(f"-e{name}" for name in names), tree]
            found = run_git_within(SEARCH_SECONDS, words, repository.environment(), exit_codes=(0, 1))
            return {path.removeprefix(f"{tree}:") for path in found.decode(errors="replace").split("\0")}
    return set()


def _parsed(repository: Repository, blobs: dict[str, str]) -> dict[str, Symbols]:
    with _by_blob_lock:
        known = {blob: _by_blob[blob] for blob in blobs.values() if blob in _by_blob}
    contents = repository.contents([blob for blob in blobs.values() if blob not in known], MAX_FILE_BYTES)
    for path, blob in blobs.items():
        if blob not in known:
            known[blob] = symbols_in(path, contents.get(blob, b""))
    with _by_blob_lock:
        _by_blob.update(known)
    return {path: known[blob] for path, blob in blobs.items()}
