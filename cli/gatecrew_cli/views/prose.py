"""Markdown, for reading."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from rich.markdown import Markdown

from gatecrew.sections import RECORD_MARK
from gatecrew_cli.views import screen

# Code is often written without backticks. As emphasis, __init__.py, src/*.py and w*h*d would lose their marks.
_MARKS_IN_CODE = re.compile(r"__\w+__|(?<=[\w/])\*(?=\.?\w)|(?<=/)\*\*?(?=/)", re.ASCII)


def show_markdown(markdown: str) -> None:
    if not screen.console.is_terminal:
        screen.say(markdown)
        return
    rendered = Markdown("", hyperlinks=False, code_theme="ansi_dark")
    # Rich would drop HTML and link definitions, and a reviewer would approve text that they never saw.
    parser = MarkdownIt(options_update={"html": False}).enable("table").disable("reference")
    parser.inline.ruler.before("emphasis", "marks_in_code", _keep_marks_in_code)
    rendered.parsed = parser.parse(markdown.replace(RECORD_MARK, ""))
    screen.draw(rendered)


def _keep_marks_in_code(state: StateInline, silent: bool) -> bool:
    found = _MARKS_IN_CODE.match(state.src, state.pos)
    if not found:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True
