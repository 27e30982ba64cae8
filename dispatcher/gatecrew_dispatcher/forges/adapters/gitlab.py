"""GitLab's hooks."""

from gatecrew.text import one_line
from gatecrew_dispatcher.forges.adapters.common import label_names, pushed, reported, repository_of
from gatecrew_dispatcher.forges.news import OWN_STATUS_PREFIX, Commented, Labelled, News, PullChanged, Reported
from gatecrew_dispatcher.forges.payload import Payload


def news_of(event: str, hook: Payload) -> News | None:
    subject = hook["object_attributes"]
    match event, subject["action"].line():
        case "Push Hook", _:
            return pushed(hook)
        case "Merge Request Hook", "merge" | "close" | "reopen":
            return PullChanged(repository=repository_of(hook), number=subject["iid"].number())
        case "Note Hook", "create" | "" if subject["noteable_type"].line() == "MergeRequest":
            return _note(hook, subject)
        case "Issue Hook", "open":
            return _labelled(hook, subject, _titles(hook["labels"]))
        case "Issue Hook", "update":
            before, after = _titles(hook["changes.labels.previous"]), _titles(hook["changes.labels.current"])
            return _labelled(hook, subject, tuple(title for title in after if title not in before))
        case "Pipeline Hook", _ if subject["source"].line() != "external":  # Our own statuses make those.
            return _pipeline(hook, subject)
    return None


def _note(hook: Payload, note: Payload) -> Commented | None:
    if note["system"] or not (text := note["note"].text()):
        return None
    return Commented(
        repository=repository_of(hook),
        number=hook["merge_request.iid"].number(),
        key=f"note {note['id'].identifier()}",
        author=hook["user.username"].line(),
        text=text,
        path=(note["position.new_path"] or note["position.old_path"]).line(),
        line=note["position.new_line"].count() or note["position.old_line"].count(),
        url=note["url"].url(),
    )


def _titles(labels: Payload) -> tuple[str, ...]:
    return label_names(label["title"] for label in labels.items())


def _labelled(hook: Payload, issue: Payload, labels: tuple[str, ...]) -> Labelled | None:
    if not labels or issue["state"].line() == "closed":
        return None
    return Labelled(
        repository=repository_of(hook),
        number=issue["iid"].identifier(),
        labels=labels,
        title=issue["title"].line(),
        text=issue["description"].text(),
        author=hook["user.username"].line(),  # Who gave the label: the hook does not name the issue's author.
        url=issue["url"].url(),
    )


def _pipeline(hook: Payload, pipeline: Payload) -> Reported | None:
    jobs = [job for job in hook["builds"].items() if not job["name"].line().startswith(OWN_STATUS_PREFIX)]
    site = hook["project.web_url"].url()
    failed = [_failure(job, site) for job in jobs if job["status"].line() == "failed" and not job["allow_failure"]]
    # Retrying a job keeps the pipeline's own times, so only the jobs' tell that this is later.
    times = [each[key].time() for each in (pipeline, *jobs) for key in ("created_at", "started_at", "finished_at")]
    url = pipeline["url"].url() or Payload(f"{site}/-/pipelines/{pipeline['id'].line()}").url()
    at = max(filter(None, times), default=None)
    return reported(hook, pipeline["sha"], _name(pipeline), pipeline["status"], url=url, said=failed, at=at)


def _name(pipeline: Payload) -> str:
    """Pipelines that run side by side on one commit must not overwrite each other, and a rerun must."""
    match pipeline["source"].line():
        case "merge_request_event":
            return "merge request pipeline"
        case "parent_pipeline":
            stages = ", ".join(stage.line() for stage in pipeline["stages"].items())
            return f"child pipeline ({one_line(pipeline['name'].line() or stages, 150)})"
    return "pipeline"


def _failure(job: Payload, site: str) -> str:
    said = f"Job {job['name'].line()} of stage {job['stage'].line()}: {job['failure_reason'].line() or 'failed'}"
    return f"{said}\n{site}/-/jobs/{job['id'].line()}" if site else said
