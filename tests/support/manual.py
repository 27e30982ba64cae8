"""The manual's pages, and a reader who types their commands."""

import getpass
import io
import os
import re
import shlex
import sys
from contextlib import redirect_stdout, suppress
from functools import cache
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

from gatecrew_cli.client import profile
from gatecrew_cli.main import app
from support.people import git

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]}


@cache
def sections(page):
    """The Markdown tokens under each heading, by its anchor."""
    tokens, found, current = MarkdownIt().parse(page.read_text()), {}, []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            anchor = re.sub(r"[^\w -]", "", tokens[index + 1].content.lower()).replace(" ", "-")
            current = found.setdefault(anchor, [])
        current += token.children or [token]
    return found


def shell_lines(place):
    """The words of each command in the `sh` blocks at a place such as `teams.md#bundles`."""
    name, anchor = place.split("#")
    pending = ""
    for block in sections(PAGES[name])[anchor]:
        for line in block.content.splitlines() if block.info == "sh" else ():
            pending += f"{line}\n"
            with suppress(ValueError):  # A quotation goes on in the next line.
                if not line.endswith("\\"):
                    yield shlex.split(pending, comments=True)
                    pending = ""
    assert not pending


def places_with_commands():
    places = (f"{name}#{anchor}" for name, page in PAGES.items() for anchor in sections(page))
    return [place for place in places if any(shell_lines(place))]


def gatecrew_calls(words):
    """The arguments of each `gatecrew` among a shell's words, also inside `sh -c`."""
    for index, word in enumerate(words):
        if word in ("gatecrew", "scripts/gatecrew"):
            yield list(takewhile(lambda each: each not in ("<", ">", "|", "&&"), words[index + 1 :]))
        elif word == "-c" and words[index - 1] == "sh":
            yield from gatecrew_calls(shlex.split(words[index + 1]))


class _Terminal(io.StringIO):
    def isatty(self):
        return True


class Reader:
    """Runs the command in this process, since starting one for each line would cost more than all the rest."""

    def __init__(self, person, folder, monkeypatch):
        self._patch = monkeypatch
        monkeypatch.chdir(folder)
        monkeypatch.setattr(profile, "FOLDER", folder / "config")
        monkeypatch.setattr(profile, "_LOGIN", folder / "config/login.json")
        monkeypatch.setattr(getpass, "getpass", lambda *_, **__: input())
        for name, value in {"HOME": folder, "GATECREW_URL": person.server.url, "GATECREW_TOKEN": person.token}.items():
            monkeypatch.setenv(name, str(value))

    def follow(self, place, keys="", *, reading=None, before=None):
        """Types each line, which must succeed, and gives all that was shown. Prompts are answered from `keys`.

        `reading` has what a word stands for, or a function that finds it. `before` has what happens ahead of the line
        that begins with its key.
        """
        self._patch.setattr(sys, "stdin", _Terminal(keys))
        reading, before, shown = reading or {}, dict(before or {}), _Terminal()
        for line in shell_lines(place):
            for start in [start for start in before if " ".join(line).startswith(start)]:
                before.pop(start)()
            meant = (reading.get(word, word) for word in line)
            words = [word() if callable(word) else word for word in meant]
            assert all(urlsplit(word).hostname == "127.0.0.1" for word in words if "://" in word), words
            with redirect_stdout(shown):
                assert self._run(*words) == 0, f"{shlex.join(words)}\n{shown.getvalue()}"
        assert not before, f"{place} has no such line"
        return shown.getvalue()

    def _run(self, program, *arguments):
        if program == "cd":
            os.chdir(*arguments)
        elif program == "git":
            git(Path.cwd(), *arguments)
        else:
            assert program == "gatecrew"
            try:
                app(list(arguments), prog_name=program)
            except SystemExit as ended:
                return ended.code
        return 0
