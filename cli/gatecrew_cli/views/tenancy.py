"""What a tenant is told of its organisation."""

from gatecrew_cli.client.api import Api
from gatecrew_cli.views import screen


def warn_without_workers(api: Api) -> None:
    if (tenant := api.get("/auth/me")["tenant"]) and not tenant["has_workers"]:
        screen.say(
            "Your organisation has no worker, so its tasks and checks wait. An admin can run `gatecrew workers pair`, "
            "or ask whoever runs the server to lend you its workers.",
            style="yellow",
        )
