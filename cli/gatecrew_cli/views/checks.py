"""The result of a run of the project's checks."""

from collections.abc import Sequence

from gatecrew.text import clip
from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen


def show_checks(run: Json) -> None:
    report = run["report"]
    screen.heading(screen.joined([f"Checks of {run['commit'][:12]}", report and f"sandbox: {report['sandbox']}"]))
    if not report:
        screen.say(screen.state(run["status"]), f" {run['error'] or ''}")
        return
    for result in report["results"]:
        totals = result["totals"]
        failed = not result["passed"]
        counts = ", ".join(f"{count} {name}" for name, count in totals.items()) if totals else "no test report"
        ending = "timed out" if result["timed_out"] else f"exit code {result['exit_code']}"
        facts = screen.joined(
            [result["name"], "its set-up" if result["setup_failed"] else counts, ending, f"{result['seconds']:.1f} s"]
        )
        screen.say(screen.state("failed" if failed else "passed", result["command"]), f"  {facts}")
        for name in result["excused"]:
            screen.say(screen.state("warning", f"Failed, in quarantine: {name}"))
        if failed:
            screen.say(clip(result["output"].rstrip(), 4000), style="dim", verbatim=True)


def described(checks: list[Json], services: Sequence[str] = ()) -> str:
    """Commands stay whole, so that they can be read and copied."""
    lines = []
    for check in checks:
        lines.append(check["name"] + (f", in {check['folder']}/" if check["folder"] else ""))
        lines += [f"  Set-up:  {check['setup_command']}"] if check["setup_command"] else []
        lines.append(f"  Command: {check['command']}")
    return "\n".join([*lines, *([f"Services: {', '.join(services)}"] if services else [])])
