"""The result of a run of the project's checks."""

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
        failed = result["exit_code"] or result["timed_out"] or (totals and totals["failed"])
        counts = ", ".join(f"{count} {name}" for name, count in totals.items()) if totals else "no test report"
        ending = "timed out" if result["timed_out"] else f"exit code {result['exit_code']}"
        facts = screen.joined([counts, ending, f"{result['seconds']:.1f} s"])
        screen.say(screen.state("failed" if failed else "passed", result["command"]), f"  {facts}")
        if failed:
            screen.say(clip(result["output"].rstrip(), 4000), style="dim", verbatim=True)
