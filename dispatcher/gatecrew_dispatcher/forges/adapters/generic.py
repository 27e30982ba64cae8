"""A result from any CI: {commit, name, state, url, summary}."""

from gatecrew_dispatcher.forges.adapters.common import reported
from gatecrew_dispatcher.forges.news import OWN_STATUS_PREFIX, News
from gatecrew_dispatcher.forges.payload import Payload


def news_of(_event: str, hook: Payload) -> News | None:
    name, summary = hook["name"], hook["summary"]
    if not isinstance(summary.value, str | None):
        raise summary.wrong("text")
    news = reported(
        hook, hook["commit"], name.name(), hook["state"], url=hook["url"].url(), said=[summary.text()], at=None
    )
    if not news:
        raise name.wrong(f"a name that does not begin with {OWN_STATUS_PREFIX}")
    return news
