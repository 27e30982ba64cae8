"""The manual's text is checked against the product: its references, links and commands."""

import re
import shlex
from contextlib import suppress
from functools import cache
from pathlib import Path

import typer
from typer.core import TyperGroup

from gatecrew_cli.main import app
from gatecrew_dispatcher.settings import Settings
from gatecrew_leader.plans import plan_in
from gatecrew_worker.settings import WorkerSettings
from support.manual import PAGES, ROOT, gatecrew_calls, places_with_commands, sections, shell_lines, words_of


@cache
def commands():
    root = typer.main.get_command(app)
    return {name: root.get_command(None, name) for name in root.list_commands(None)}


def parse(name, *arguments):
    command = commands()[name]
    if isinstance(command, TyperGroup) and arguments:
        name, *arguments = ("say", *arguments) if name == "chat" and arguments[0] not in command.commands else arguments
        command = command.commands[name]
    if arguments or not isinstance(command, TyperGroup):
        command.make_context(name, list(arguments))


def test_the_settings_page_lists_exactly_the_settings_there_are():
    fields = Settings.model_fields | WorkerSettings.model_fields
    variables = {field.validation_alias or f"GATECREW_{name.upper()}" for name, field in fields.items()}
    listed = re.findall(r"`((?:GATECREW|OPENAI)_\w+)`", PAGES["settings.md"].read_text())
    assert set(listed) == variables | {"GATECREW_URL", "GATECREW_TOKEN"}


def test_the_reference_lists_exactly_the_commands_there_are():
    def rows(heading):
        section = PAGES["command-line.md"].read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
        found = re.findall(r"^\| (\[?`.*?) \| (.*)", section, re.MULTILINE)
        return [[re.findall(r"`([a-z][\w-]*)", cell) for cell in row] for row in found]

    groups = {name: set(each.commands) for name, each in commands().items() if isinstance(each, TyperGroup)}
    assert {name: set(members) for [name], members in rows("Groups")} == groups
    assert {name for names, _ in rows("Commands") for name in names} == set(commands()) - set(groups)


def test_the_example_plan_is_valid():
    assert plan_in(PAGES["first-project.md"].read_text()).tasks[0].requirements == ["R1", "R2"]


def test_links_lead_somewhere_and_the_readme_to_every_page():
    def leads_somewhere(page, path, anchor):
        target = (page.parent / path).resolve() if path else page
        return target.exists() and (not anchor or anchor in sections(target))

    pattern = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)")
    links = [(page, *link) for page in PAGES.values() for link in pattern.findall(page.read_text())]
    assert [link for link in links if not leads_somewhere(*link)] == []
    assert set(PAGES.values()) - {ROOT / path for page, path, _ in links if page.name == "README.md"} == {
        ROOT / "README.md"
    }


def test_every_command_in_a_block_is_accepted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("crash.log", "gatecrew.zip", "move.zip", "shop.zip", "payments.bundle.json", "release-notes"):
        Path(name).touch()
    for place in places_with_commands():
        for line in shell_lines(place):
            for call in gatecrew_calls(words_of(line)):
                parse(*call)


def test_every_command_in_the_text_exists_with_its_options():
    spans = (span for page in PAGES.values() for span in re.findall(r"`gatecrew ([a-z][^`]*)`", page.read_text()))
    for span in spans:
        with suppress(typer.BadParameter):  # Running text leaves arguments out, or only names them.
            parse(*shlex.split(span))
