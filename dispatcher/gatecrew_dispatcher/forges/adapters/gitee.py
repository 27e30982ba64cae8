"""Gitee's hooks. It has none for CI."""

from gatecrew_dispatcher.forges.adapters.common import commented, labelled, pushed, repository_of
from gatecrew_dispatcher.forges.news import News, PullChanged
from gatecrew_dispatcher.forges.payload import Payload


def news_of(event: str, hook: Payload) -> News | None:
    match event, hook["action"].line():
        case "Push Hook", _:
            return pushed(hook)
        case "Merge Request Hook", "merge" | "close" | "reopen" | "open":  # A reopening may come as either.
            return PullChanged(repository=repository_of(hook), number=hook["pull_request.number"].number())
        case "Note Hook", "comment" if hook["noteable_type"].line() == "PullRequest":
            return commented(hook, hook["pull_request.number"], hook["comment"], "comment")
        case "Issue Hook", action if action != "delete":
            return labelled(hook, hook["issue.labels"].items())
    return None
