"""What the senders have in common."""

import re
from collections.abc import Iterable
from datetime import datetime

from gatecrew.text import clip
from gatecrew_dispatcher.forges.news import OWN_STATUS_PREFIX, CiState, Commented, Labelled, Pushed, Reported
from gatecrew_dispatcher.forges.payload import Payload

MAX_SUMMARY, MAX_LABELS = 16_000, 100
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_WORDS: dict[CiState, str] = {
    "passed": "passed pass success successful succeeded ok green fixed",
    "failed": "failed fail failure error errored broken red unstable warning timed_out timeout startup_failure",
    "pending": "pending queued requested created waiting waiting_for_resource waiting_for_callback preparing scheduled "
    "started running in_progress inprogress manual blocked action_required",
    "cancelled": "cancelled canceled canceling aborted stopped killed stale",
    "skipped": "skipped neutral not_built",
}
_STATES = {word: state for state, words in _WORDS.items() for word in words.split()}


def ci_state(word: Payload) -> CiState:
    if not (state := _STATES.get(word.line().lower().replace(" ", "_").replace("-", "_"))):
        raise word.wrong(f"one of {', '.join(_WORDS)}")
    return state


def repository_of(hook: Payload) -> str:
    return (hook["repository.full_name"] or hook["project.path_with_namespace"]).line()


def pushed(hook: Payload) -> Pushed | None:
    ref = hook["ref"].line()
    if not ref:
        raise hook["ref"].wrong("a ref")
    if not ref.startswith("refs/heads/") or hook["deleted"] or set(hook["after"].line()) == {"0"}:
        return None
    return Pushed(repository=repository_of(hook), branch=ref.removeprefix("refs/heads/"))


def reported(
    hook: Payload, commit: Payload, name: str, state: Payload, *, url: str, said: Iterable[str], at: datetime | None
) -> Reported | None:
    if name.lower().startswith(OWN_STATUS_PREFIX):
        return None
    summary = clip(_COLOUR.sub("", "\n\n".join(filter(None, said))), MAX_SUMMARY)
    return Reported(
        repository=repository_of(hook),
        commit=commit.commit(),
        name=name,
        state=ci_state(state),
        url=url,
        summary=summary,
        at=at,
    )


def commented(hook: Payload, number: Payload, comment: Payload, kind: str) -> Commented | None:
    """For a comment in GitHub's shape. Each `kind` counts its ids by itself."""
    if not (text := comment["body"].text()):
        return None
    return Commented(
        repository=repository_of(hook),
        number=number.number(),
        key=f"{kind} {comment['id'].identifier()}",
        author=comment["user.login"].line(),
        text=text,
        path=comment["path"].line(),
        line=comment["line"].count() or comment["original_line"].count(),
        url=comment["html_url"].url(),
    )


def labelled(hook: Payload, labels: Iterable[Payload]) -> Labelled | None:
    """For an issue in GitHub's shape."""
    issue, names = hook["issue"], label_names(label["name"] for label in labels)
    if not names or issue["pull_request"] or issue["state"].line() in ("closed", "rejected"):
        return None
    return Labelled(
        repository=repository_of(hook),
        number=issue["number"].identifier(),
        labels=names,
        title=issue["title"].line(),
        text=issue["body"].text(),
        author=issue["user.login"].line(),
        url=issue["html_url"].url(),
    )


def label_names(names: Iterable[Payload]) -> tuple[str, ...]:
    return tuple(filter(None, (name.line() for name in names)))[:MAX_LABELS]
