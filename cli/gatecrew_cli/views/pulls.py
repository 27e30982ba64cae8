"""A pull request, and what outside CI has said."""

from gatecrew_cli.client.api import Json
from gatecrew_cli.views import screen


def show_pull(pull: Json) -> None:
    if pull["number"]:
        screen.say(
            (f"Pull request #{pull['number']} ", "bold"), screen.state(pull["state"]), f"  {pull['url']}", verbatim=True
        )
    if pull["error"] and pull["state"] == "merged":
        screen.say(screen.state("failed", f"The merge was not brought in: {pull['error']}"))
    elif pull["error"]:
        again = f" It is tried again at {screen.moment(pull['retry_at'])}." if pull["retry_at"] else ""
        screen.say(screen.state("delayed" if again else "failed", f"Not sent: {pull['error']}{again}"))
    elif pull["wanted"]:
        screen.say(screen.state("pending", f"{pull['wanted'][:12]} is being sent to {pull['branch']}."))


def show_ci(ci: Json) -> None:
    screen.heading(f"Outside CI on {ci['commit'][:12]}")
    columns: dict[str, screen.Cell] = {
        "Name": "name",
        "Status": lambda result: screen.state(result["state"]),
        "Reported": "reported_at",
        "URL": "url",
    }
    screen.table(ci["results"], columns, "Nothing has been reported.")
    for result in ci["results"]:
        if result["state"] == "failed" and result["summary"]:
            screen.heading(result["name"])
            screen.quote(result["summary"])
    if ci["gate"] and ci["obstacle"]:
        screen.say(screen.state("warning", f"It holds the gates from stage {ci['gate']} on ({ci['obstacle']})."))
