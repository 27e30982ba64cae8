"""Markdown, for reading."""

from markdown_it import MarkdownIt
from rich.markdown import Markdown

from gatecrew_cli.views import screen


def show_markdown(markdown: str) -> None:
    if not screen.console.is_terminal:
        screen.say(markdown)
        return
    rendered = Markdown("", hyperlinks=False, code_theme="ansi_dark")
    # Rich would drop HTML and link definitions, and a reviewer would approve text that they never saw.
    rendered.parsed = MarkdownIt(options_update={"html": False}).enable("table").disable("reference").parse(markdown)
    screen.draw(rendered)
