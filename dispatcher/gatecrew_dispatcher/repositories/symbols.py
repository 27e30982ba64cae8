"""What a source file defines and uses, by its grammar's own tags query."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from gatecrew.text import one_line

if TYPE_CHECKING:
    from tree_sitter import Language, Query

# The function that gives the grammar, and the packages whose queries apply; the first also has the grammar.
_TYPESCRIPT = ("tree_sitter_typescript", "tree_sitter_javascript")
_GRAMMARS: dict[str, tuple[str, tuple[str, ...]]] = {
    ".py": ("language", ("tree_sitter_python",)),
    **dict.fromkeys((".js", ".jsx", ".mjs", ".cjs"), ("language", ("tree_sitter_javascript",))),
    **dict.fromkeys((".ts", ".mts"), ("language_typescript", _TYPESCRIPT)),
    ".tsx": ("language_tsx", _TYPESCRIPT),
    ".go": ("language", ("tree_sitter_go",)),
    ".rs": ("language", ("tree_sitter_rust",)),
    ".java": ("language", ("tree_sitter_java",)),
}


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Symbols:
    definitions: tuple[Definition, ...] = ()
    uses: frozenset[str] = frozenset()


def has_grammar(path: str) -> bool:
    return path.endswith(tuple(_GRAMMARS))


def symbols_in(path: str, content: bytes) -> Symbols:
    from tree_sitter import Parser, QueryCursor

    language, query = _grammar(*_GRAMMARS[f".{PurePosixPath(path).name.rpartition('.')[2]}"])
    lines, definitions, uses = content.split(b"\n"), dict[int, Definition](), set[str]()
    for _, captures in QueryCursor(query).matches(Parser(language).parse(content).root_node):
        for node in captures.get("name", ()):
            name, row = (node.text or b"").decode(errors="replace"), node.start_point[0]
            if any(kind.startswith("definition") for kind in captures):
                definitions[row] = Definition(name, row + 1, one_line(lines[row][:400].decode(errors="replace"), 110))
            else:
                uses.add(name)
    return Symbols(tuple(definitions[row] for row in sorted(definitions)), frozenset(uses))


@cache
def _grammar(function: str, packages: tuple[str, ...]) -> tuple["Language", "Query"]:
    from tree_sitter import Language, Query

    modules = [import_module(package) for package in packages]
    language = Language(getattr(modules[0], function)())
    return language, Query(language, "\n".join(module.TAGS_QUERY for module in modules))
