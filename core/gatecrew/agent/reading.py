"""Tools that look at a git tree and cannot change it."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, Field

from gatecrew.agent.tools import Tool, ToolError
from gatecrew.git.command import GitError
from gatecrew.git.limited import run_git_within
from gatecrew.git.repository import Repository
from gatecrew.text import encodable

MAX_LISTED, MAX_MATCHES, MAX_LINES, MAX_PAGE_CHARACTERS = 400, 100, 1000, 28_000
MAX_FILE_BYTES = 10 * 2**20
SEARCH_SECONDS = 30


class ListFiles(BaseModel):
    """List the files under a folder."""

    path: str = ""


class Search(BaseModel):
    """Find lines by extended regular expression."""

    pattern: str = Field(min_length=1, max_length=1000, pattern=r"^[^\x00]*$")
    path: str = Field(default="", max_length=1000, pattern=r"^[^\x00]*$")


class ReadFile(BaseModel):
    """Read a text file; a long one comes in pages."""

    path: str = Field(pattern=r"^[^\x00]*$")
    start_line: int = Field(default=1, ge=1)


def tree_tools(repository: Repository, tree: Callable[[], str]) -> list[Tool[Any]]:
    def list_files(arguments: ListFiles) -> str:
        folder = _inside(arguments.path)
        paths = [path for path in repository.files(tree()) if f"{path}/".startswith(f"{folder}/" if folder else "")]
        return _first(paths, MAX_LISTED, "files; list a folder for the rest") or "No files."

    def search(arguments: Search) -> str:
        searched, folder = tree(), _inside(arguments.path)
        words = ["grep", "-InE", "--max-count=20", "-e", arguments.pattern, searched, "--", *filter(None, [folder])]
        try:
            found = run_git_within(SEARCH_SECONDS, words, repository.environment(), exit_codes=(0, 1))
        except GitError as error:
            raise ToolError(str(error)) from None
        lines = [line.removeprefix(f"{searched}:")[:300] for line in found.decode(errors="replace").splitlines()]
        return _first(lines, MAX_MATCHES, "matches; narrow the search") or "No matches."

    return [Tool("list_files", ListFiles, list_files), Tool("search", Search, search)]


def reading_tools(repository: Repository, tree: str) -> list[Tool[Any]]:
    """For those who have no workspace."""

    def read_file(arguments: ReadFile) -> str:
        found = repository.contents([f"{tree}:{_inside(arguments.path)}"], MAX_FILE_BYTES)
        if not found:
            raise ToolError(f"There is no file {arguments.path}, or it is too large to read.")
        return page_of(found.popitem()[1], arguments.start_line)

    return [*tree_tools(repository, lambda: tree), Tool("read_file", ReadFile, read_file)]


def page_of(content: bytes, start_line: int) -> str:
    if b"\0" in content[:8000]:
        raise ToolError("This is not a text file.")
    lines = content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").split("\n")
    page: list[str] = []
    room = MAX_PAGE_CHARACTERS
    for line in lines[start_line - 1 : start_line - 1 + MAX_LINES]:
        room -= len(line) + 1
        if room < 0 and page:
            break
        page.append(line)
    following = start_line + len(page)
    more = f"\n[{len(lines)} lines in all; go on with start_line={following}]" if following <= len(lines) else ""
    return "\n".join(page) + more or "(empty)"


def _inside(path: str) -> str:
    return "/".join(part for part in path.removeprefix("/workspace").split("/") if part not in ("", ".", ".."))


def _first(lines: list[str], limit: int, advice: str) -> str:
    rest = [f"[{len(lines) - limit} more {advice}]"] if len(lines) > limit else []
    return encodable("\n".join([*lines[:limit], *rest]))
