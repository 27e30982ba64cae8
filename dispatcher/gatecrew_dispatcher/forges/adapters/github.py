"""GitHub's hooks."""

from gatecrew_dispatcher.forges.adapters.common import commented, labelled, pushed, reported, repository_of
from gatecrew_dispatcher.forges.news import News, PullChanged, Reported
from gatecrew_dispatcher.forges.payload import Payload


def news_of(event: str, hook: Payload) -> News | None:
    match event, hook["action"].line():
        case "push", _:
            return pushed(hook)
        case "pull_request", "closed" | "reopened":
            return PullChanged(repository=repository_of(hook), number=hook["pull_request.number"].number())
        case "pull_request_review", "submitted" if hook["review.state"].line().lower() != "approved":
            return commented(hook, hook["pull_request.number"], hook["review"], "review")
        case "pull_request_review_comment", "created":
            return commented(hook, hook["pull_request.number"], hook["comment"], "line")
        case "issue_comment", "created" if hook["issue.pull_request"] or hook["is_pull"]:
            return commented(hook, hook["issue.number"], hook["comment"], "comment")
        case "issues", "labeled":
            return labelled(hook, [hook["label"]])
        case "status", _:
            return _status(hook)
        case "check_run", "created" | "completed":  # "rerequested" still holds the old conclusion.
            return _check_run(hook)
        case "workflow_run", _:
            return _workflow_run(hook)
    return None


def _status(hook: Payload) -> Reported | None:
    at, said = hook["updated_at"].time() or hook["created_at"].time(), [hook["description"].text()]
    return reported(
        hook, hook["sha"], hook["context"].name(), hook["state"], url=hook["target_url"].url(), said=said, at=at
    )


def _check_run(hook: Payload) -> Reported | None:
    run = hook["check_run"]
    said = [run["output"][part].text() for part in ("title", "summary", "text")]
    return _run(hook, run, run["name"].name(), said)


def _workflow_run(hook: Payload) -> Reported | None:
    run = hook["workflow_run"]
    # The run's own name can change each time. A push and a pull request each start a run, and neither is a rerun.
    name = (hook["workflow.name"] or run["name"] or run["path"]).name()
    trigger, path = run["event"].line()[:30], (run["path"] or hook["workflow.path"]).line()
    return _run(hook, run, f"{name} ({trigger})" if trigger else name, [path and f"Workflow: {path}"])


def _run(hook: Payload, run: Payload, name: str, said: list[str]) -> Reported | None:
    ended = run["status"].line() == "completed"
    state = run["conclusion" if ended else "status"]
    if state.line() in ("timed_out", "startup_failure", "action_required"):
        said = [f"Conclusion: {state.line()}", *said]
    at = run["updated_at"].time() or run["completed_at" if ended else "started_at"].time()
    url = run["html_url"].url() or run["details_url"].url()
    return reported(hook, run["head_sha"], name, state, url=url, said=said, at=at)
