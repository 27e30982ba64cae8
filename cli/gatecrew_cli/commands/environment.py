"""How a project is checked and run. Each command shows the setting, after changing it if asked to."""

import json
from typing import Annotated, Any

import typer

from gatecrew.errors import InvalidInput
from gatecrew_cli import inputs
from gatecrew_cli.client.api import Json, only_given, pick
from gatecrew_cli.client.work import Work
from gatecrew_cli.commands.beginning import CheckCommand, SetupCommand
from gatecrew_cli.views import screen
from gatecrew_cli.views.checks import described

Folder = Annotated[str | None, typer.Option(help="Where it runs, inside the repository.")]
Remove = Annotated[bool, typer.Option("--remove", help="Remove it.")]


def checks(
    work: Work,
    name: Annotated[str | None, typer.Argument(help="The check to add, change or remove, of several.")] = None,
    check: CheckCommand = None,
    setup: SetupCommand = None,
    folder: Folder = None,
    remove: Remove = False,
    file: inputs.TextFile = None,
) -> Json:
    """Show or change the checks.

    To replace them all, give --file the JSON that --json prints: {"checks": [{name, command, folder, setup_command}]}.
    """
    wanted = current = work.project["checks"]
    given = only_given({"command": check, "setup_command": setup, "folder": folder})
    if [bool(given), remove, bool(file)].count(True) > 1 or (not name and (remove or (given and len(current) > 1))):
        raise InvalidInput("It is unclear which check is to change, or how.", "Name one, and change or --remove it.")
    if file:
        try:
            wanted = json.loads(inputs.text_in(file))["checks"]
        except (ValueError, KeyError, TypeError) as error:
            raise InvalidInput(f"{file} is no JSON object with `checks` ({error}).", "See --help.") from None
    elif remove:
        wanted = [each for each in current if each is not pick(current, name, "check")]
    elif given:
        by_name = {each["name"]: each for each in current}
        name = name or next(iter(by_name), "tests")
        wanted = list((by_name | {name: by_name.get(name, {"name": name}) | given}).values())
    wanted = _setting(work, "checks", wanted)
    screen.say(described(wanted) or f"There are none yet. See `{work.suggest('project propose')}`.", verbatim=True)
    return {"checks": wanted}


def propose(
    work: Work, accept: Annotated[bool, typer.Option("--accept", help="Approve what you were shown.")] = False
) -> Json:
    """Show the checks that the repository seems to have, for you to approve."""
    return adopt_proposal(work, accepted=accept, option="--accept", required=accept)


def adopt_proposal(work: Work, *, accepted: bool, option: str, required: bool) -> Json:
    """`accepted` counts only for the very proposal that was shown before."""
    found = work.api.get(f"{work.path}/proposed-checks")
    proposal = {"checks": found["checks"], "services": found["services"]}
    if not proposal["checks"]:
        screen.say("No check was found in the repository, so the plan will propose one.")
        return {**proposal, "approved": False}
    text, key = described(found["checks"], found["services"]), f"proposal {work.project['id']}"
    approved = accepted and work.bookmarks.recall(key) == json.dumps(text)
    work.bookmarks.keep(key, json.dumps(text))
    if required and not approved and not inputs.can_ask():
        message = f"These checks, proposed from the repository, need your approval:\n{text}\n"
        raise InvalidInput(message, f"Run this again with {option}, or give your own with --check.", code="unread")
    screen.heading("Checks proposed from the repository")
    screen.say(text, "\n", verbatim=True)
    if not approved and inputs.can_ask():
        approved = typer.confirm("Must every commit pass these?")
    if approved:
        work.api.patch(work.path, checks=found["checks"], services=[*work.project["services"], *found["services"]])
        screen.done("The checks are approved.")
    elif required:
        raise InvalidInput("The checks were not approved.", "Give your own with --check and --setup.")
    else:
        screen.hint("To approve them:", work.suggest(f"project propose {option}"))
    return {**proposal, "approved": approved}


def services(
    work: Work,
    names: Annotated[list[str] | None, typer.Argument(help="postgresql, redis or browser.")] = None,
    remove: Remove = False,
) -> Json:
    """Show the test services, or add or remove some."""
    wanted = _setting(work, "services", _adjusted(work.project["services"], names, remove=remove, kind="service"))
    screen.say(", ".join(wanted) or "There are none.")
    return {"services": wanted}


def variables(
    work: Work,
    pairs: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="With --remove, NAME.")] = None,
    remove: Remove = False,
) -> Json:
    """Show the test variables, or set or remove some. Agents and members read them, so they hold no secret."""
    wanted = dict(work.project["variables"])
    if remove:
        wanted = {name: wanted[name] for name in _adjusted(list(wanted), pairs, remove=True, kind="variable")}
    elif unclear := [pair for pair in pairs or () if "=" not in pair]:
        raise InvalidInput(f"{unclear[0]} has no value.", "Write it like NAME=VALUE.", field="variables")
    else:
        wanted |= dict(pair.partition("=")[::2] for pair in pairs or ())
    wanted = _setting(work, "variables", wanted)
    screen.say("\n".join(f"{name}={value}" for name, value in wanted.items()) or "There are none.", verbatim=True)
    return {"variables": wanted}


def run(
    work: Work,
    command: Annotated[str | None, typer.Argument(help="Must answer HTTP on loopback, at the port in $PORT.")] = None,
    setup: SetupCommand = None,
    folder: Folder = None,
    path: Annotated[str | None, typer.Option(help="The page that shows it has started. Default: /.")] = None,
    remove: Remove = False,
) -> Json:
    """Show or change the command that starts the app, for previews and at delivery."""
    wanted = work.project["run"]
    if given := only_given(
        {"command": "" if remove else command, "setup_command": setup, "folder": folder, "path": path}
    ):
        wanted = _setting(work, "run", (wanted or {}) | given)
    screen.say(described([{"name": f"GET {wanted['path']}", **wanted}]) if wanted else "There is none.", verbatim=True)
    return {"run": wanted}


def quarantine(
    work: Work,
    tests: Annotated[list[str] | None, typer.Argument(help="Tests, by their names in the report.")] = None,
    reason: Annotated[str | None, typer.Option("--reason", "-m", help="It goes on record.")] = None,
    lift: Annotated[bool, typer.Option("--lift", help="Make them count again.")] = False,
) -> Json:
    """Show the quarantined and the failing tests, or excuse named tests' failures."""
    held = work.project["quarantined"]
    if (wanted := _adjusted(held, tests, remove=lift, kind="quarantined test")) != held:
        held = work.api.put(f"{work.path}/quarantine", tests=wanted, reason=reason)["quarantined"]
    results = ((work.tip_checks() or {}).get("report") or {}).get("results", ())
    failed = [test["name"] for result in results for test in result["tests"] if test["status"] == "failed"]
    failing = [name for name in failed if name not in held]
    states = [(name, "in quarantine") for name in held] + [(name, "failing") for name in failing]
    screen.table(states, {"Test": lambda each: each[0], "State": lambda each: each[1]}, "No test is named as failing.")
    if failing:
        screen.hint("\nTo excuse one:", work.suggest('project quarantine TEST -m "the reason"'))
    return {"quarantined": held, "failing": failing}


def _adjusted(current: list[str], names: list[str] | None, *, remove: bool, kind: str) -> list[str]:
    if not remove:
        return list(dict.fromkeys([*current, *(names or ())]))
    if not names:
        raise InvalidInput(f"No {kind} is named.", "Name those that are to go.")
    going = [pick([{"name": each} for each in current], name, kind)["name"] for name in names]
    return [each for each in current if each not in going]


def _setting(work: Work, name: str, wanted: Any) -> Any:
    if wanted == work.project[name]:
        return wanted
    saved = work.api.patch(work.path, **{name: wanted})[name]
    screen.done(f"Saved the {name.replace('run', 'run command')} of {work.project['name']}.")
    return saved
