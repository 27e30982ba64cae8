"""Gitea's and Forgejo's hooks, which are GitHub's but for reviews and labels."""

from gatecrew_dispatcher.forges.adapters import github
from gatecrew_dispatcher.forges.adapters.common import labelled, repository_of
from gatecrew_dispatcher.forges.news import Commented, News
from gatecrew_dispatcher.forges.payload import Payload, digest


def news_of(event: str, hook: Payload) -> News | None:
    match event, hook["action"].line():
        case "pull_request_rejected" | "pull_request_comment", "reviewed":
            return _review(hook)
        case "issues", "opened" | "label_updated":
            return labelled(hook, hook["issue.labels"].items())
    return github.news_of(event, hook)


def _review(hook: Payload) -> Commented | None:
    pull, author, text = hook["pull_request"], hook["sender.login"].line(), hook["review.content"].text()
    if not text:
        return None
    return Commented(
        repository=repository_of(hook),
        number=pull["number"].number(),
        key=f"review {digest(author, pull['head.sha'].line(), text)}",  # The hook has no id for it.
        author=author,
        text=text,
        url=pull["html_url"].url(),
    )
