"""A result from any CI: {commit, name, state, at, url, summary}."""

from datetime import UTC, datetime

from gatecrew_dispatcher.forges.adapters.common import reported
from gatecrew_dispatcher.forges.news import OWN_STATUS_PREFIX, News
from gatecrew_dispatcher.forges.payload import Payload

# A replay within this is known by its receipt, which is kept for longer.
FRESH_SECONDS = 86_400


def news_of(_event: str, hook: Payload) -> News | None:
    name, summary = hook["name"], hook["summary"]
    if not isinstance(summary.value, str | None):
        raise summary.wrong("text")
    news = reported(
        hook,
        hook["commit"],
        name.name(),
        hook["state"],
        url=hook["url"].url(),
        said=[summary.text()],
        at=_time(hook["at"]),
    )
    if not news:
        raise name.wrong(f"a name that does not begin with {OWN_STATUS_PREFIX}")
    return news


def _time(at: Payload) -> datetime:
    """Never in the future, so that a clock that runs fast cannot hide the next result."""
    now = datetime.now(UTC).timestamp()
    if not (isinstance(at.value, int | float) and now - FRESH_SECONDS < at.value < now + FRESH_SECONDS):
        raise at.wrong(f"the time in Unix seconds, within a day of the server's {now:.0f}")
    return datetime.fromtimestamp(min(at.value, now), UTC)
