"""The errand that brings a pull request up to date: its branch, its text and its statuses."""

from datetime import datetime

from gatecrew.errors import Conflict, GatecrewError
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.errands.queue import ErrandKind, send_on_errand
from gatecrew_dispatcher.forge_links.service import forge_of, lane_of, link_of
from gatecrew_dispatcher.iterations.state import require_active
from gatecrew_dispatcher.pulls.description import describe
from gatecrew_dispatcher.pulls.fate import record_fate
from gatecrew_dispatcher.pulls.models import PullRequest
from gatecrew_dispatcher.pulls.pushing import Remote
from gatecrew_dispatcher.runtime import Runtime, Transaction


def _send(runtime: Runtime, pull_id: str) -> None:
    with runtime.read() as session:
        pull = session.get(PullRequest, pull_id)
        if not (pull and (commit := pull.wanted)):
            return
        link, project = link_of(session, pull.project_id), pull.iteration.project
        described = describe(runtime, session, pull)
    require_active(project)
    if link.place != pull.place:
        raise Conflict("The project was linked to another repository.", "Ask for a new pull request.")
    with forge_of(runtime, link) as forge:
        # A push would bring back the deleted branch of a merged pull request, where nobody would see it.
        if pull.number and (found := forge.pull(pull.number)).state != "open":
            with runtime.write() as tx:
                record_fate(tx, tx.session.get_one(PullRequest, pull_id), found)
                if found.state == "merged":
                    send_on_errand(tx, "sync", project.id, lane=lane_of(project.id), project_id=project.id)
            return
        _push(runtime, Remote(runtime, link, project), pull, commit)
        if pull.number:
            forge.set_text(pull.number, described.text)
        else:
            found = forge.open_pull(
                branch=pull.branch, base=project.default_branch, title=described.title, text=described.text
            )
            with runtime.write() as tx:
                opened = tx.session.get_one(PullRequest, pull_id)
                opened.number, opened.url = found.number, found.url
                tx.emit("pull.opened", opened, number=found.number, url=found.url)
        for status in described.statuses:
            forge.post_status(commit, name=status.name, passed=status.passed, description=status.text, url=status.url)
    with runtime.write() as tx:
        sent = tx.session.get_one(PullRequest, pull_id)
        if sent.changed_at == pull.changed_at:  # Otherwise it was asked for again meanwhile.
            sent.wanted = None
        sent.error = sent.retry_at = None
        tx.emit("pull.sent", sent, number=sent.number, url=sent.url, commit=commit)


def _push(runtime: Runtime, remote: Remote, pull: PullRequest, commit: str) -> None:
    found = remote.require_ours(pull.branch, ours=(pull.pushed, pull.pushing, commit))
    if found != commit:
        with runtime.write() as tx:
            intent = tx.session.get_one(PullRequest, pull.id)
            intent.pushed, intent.pushing = found or intent.pushed, commit
        remote.push(pull.branch, commit, over=found)
    with runtime.write() as tx:
        done = tx.session.get_one(PullRequest, pull.id)
        done.pushed, done.pushing, done.revisions = commit, None, pull.wanted_revisions


def _failed(tx: Transaction, pull_id: str, error: GatecrewError, again: datetime | None) -> None:
    if (pull := tx.session.get(PullRequest, pull_id)) and pull.wanted:  # Otherwise it was called off meanwhile.
        pull.error, pull.retry_at, pull.changed_at = str(error), again, now()
        tx.emit("pull.delayed" if again else "pull.failed", pull, number=pull.number, error=pull.error)


SENDING = ErrandKind(_send, _failed)
