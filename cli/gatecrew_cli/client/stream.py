"""The project's event stream, carried on across lost connections."""

import json
import time
from collections.abc import Generator, Iterator
from contextlib import closing

from gatecrew_cli.client.api import Json, Refused, Unreachable
from gatecrew_cli.client.next_steps import next_steps
from gatecrew_cli.client.work import Work

# The server sends a keep-alive every 15 seconds.
_SILENCE_SECONDS = 45
_LONGEST_PAUSE_SECONDS = 5


def messages(work: Work, after: int | None = None) -> Generator[Json]:
    """Each has a `kind`: `connected`, `event`, `live` or `disconnected`."""
    api, failures = work.api, 0
    while True:
        query = {"project_id": work.project["id"]} | ({} if after is None else {"after": after})
        try:
            with (
                api.reaching(),
                api.http.sse("/events/stream", params=query, timeout=_SILENCE_SECONDS, max_event_size=None) as source,
            ):
                api.accepted(source.response)
                for sent in source:
                    if sent.event == "ready":
                        after, failures = int(sent.id), 0
                        yield {"kind": "connected", "id": after}
                    elif sent.event == "live":
                        yield {"kind": "live", **json.loads(sent.data)}
                    elif sent.data:
                        after = int(sent.id)
                        yield {"kind": "event", **json.loads(sent.data)}
        except (Unreachable, Refused) as error:
            if after is None or (isinstance(error, Refused) and error.problem["status"] < 500):
                raise
        if not failures:
            yield {"kind": "disconnected"}
        failures += 1
        time.sleep(min(0.2 * failures, _LONGEST_PAUSE_SECONDS))


def until_needed(work: Work, after: int | None = None) -> Iterator[Json]:
    """Ends when something waits for a person, once the events that led there have been passed on."""
    last: int | None = None
    with closing(messages(work, after)) as stream:
        for message in stream:
            yield message
            if "id" not in message:
                continue
            if last is None and message.get("type", "stage.").startswith(
                ("stage.", "task.", "iteration.", "budget.", "question.")
            ):
                last = _last_event_if_needed(work)
            if last is not None and message["id"] >= last:
                return


def _last_event_if_needed(work: Work) -> int | None:
    try:
        if next_steps(work):
            return int(work.api.items("/events", at_most=1, project_id=work.project["id"])[0]["id"])
    except Unreachable:
        pass  # The stream breaks too, and this is asked again once it is back.
    return None
