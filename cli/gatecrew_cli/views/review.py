"""What a reviewer reads. Each view remembers the version or commit that it showed, for the decision to name."""

from difflib import unified_diff

from gatecrew.errors import NotFound
from gatecrew_cli.client.api import Json
from gatecrew_cli.client.next_steps import task_state
from gatecrew_cli.client.work import CODING, Work, title_of
from gatecrew_cli.views import cards, screen
from gatecrew_cli.views.calls import show_calls
from gatecrew_cli.views.checks import show_checks
from gatecrew_cli.views.overview import label_demo
from gatecrew_cli.views.patches import show_files, show_patch
from gatecrew_cli.views.prose import show_markdown
from gatecrew_cli.views.pulls import show_ci
from gatecrew_cli.views.stacks import show_stack


def show_document(work: Work, stage: Json, document: Json, since: Json | None = None) -> Json:
    versions = f"version {document['version']} of {max(stage['version'], document['version'])}"
    screen.say((title_of(stage), "bold"), "  ", screen.state(stage["status"]))
    since_text = since and f"changes since version {since['version']}"
    if since and since["version"] <= (document["adds_to"] or 0):  # A diff would show the tasks that stay as removed.
        since, since_text = None, f"all of it is added to the tasks of version {document['adds_to']}, which stay"
    screen.say(screen.joined([versions, f"by {document['author']}", since_text]), "\n", style="dim")
    shown = dict(document)
    if since:
        old, new = (each["markdown"].split("\n") for each in (since, document))
        lines = unified_diff(old, new, f"version {since['version']}", f"version {document['version']}", lineterm="")
        shown |= {"since": since["version"], "patch": "".join(f"{line}\n" for line in lines)}
        show_patch(shown["patch"])
    else:
        show_markdown(document["markdown"])
    _show_warnings("Findings", document["findings"])
    _show_critique(document["critique"])
    if 0 < stage["number"] < CODING and stage["status"] == "in_review":
        shown["changes"] = work.api.get("/changes", iteration_id=work.iteration_id)["requirements"]
        cards.show_changes(shown["changes"])
    shown["checks"] = _checks(work, document["check_run_id"])
    if stage["number"] >= CODING and stage["status"] == "in_review":
        shown["ci"] = ci = work.outside_ci()
        if ci["results"] or ci["gate"]:
            show_ci(ci)
    shown["decisions"] = _decisions(work, stage)
    label_demo(work)
    work.bookmarks.keep(stage["id"], document["version"])
    return shown


def show_stopped_stage(stage: Json, red_base: Json | None) -> Json:
    """One that was waived, or that a red branch holds up, has no document to decide on."""
    screen.say((title_of(stage), "bold"), "  ", screen.state(stage["status"]))
    if red_base:
        show_checks(red_base)
    else:
        screen.say(f"{stage['approved_by']} chose the short track, which waives it.")
    return {**stage, "checks": red_base}


def show_task(work: Work, task: Json, revision: Json | None) -> Json:
    _show_title(task, revision)
    diagnosis = _diagnosis(work, task)
    show_stack(stack := work.stack_of(task), task)
    if task["description"]:
        screen.say()
        show_markdown(task["description"])
    requirements = [each for each in work.items("/requirements") if each["key"] in task["requirements"]]
    for requirement in requirements:
        screen.heading(f"Criteria of {requirement['key']}")
        show_markdown(requirement["text"])
    show_calls(calls := work.api.items(f"/tasks/{task['id']}/calls"))
    checks = _show_evidence(work, task, revision) if revision else None
    decisions = _decisions(work, task)
    label_demo(work)
    return {
        **task,
        "stack": stack,
        "diagnosis": diagnosis,
        "criteria": requirements,
        "calls": calls,
        "revision": revision,
        "checks": checks,
        "decisions": decisions,
    }


def show_changes(work: Work, task: Json, revision: Json | None, since: Json | None = None) -> Json:
    if not revision:
        raise NotFound(
            f"Task {task['key']} has no commit yet: it is {task['status']}.", task["error"] or "Wait for it."
        )
    changes = work.api.get(f"/revisions/{revision['id']}/diff", since=since and since["id"])
    _show_title(task, revision)
    if since:
        screen.say(f"Only the changes since revision {since['number']}.", style="dim")
    show_files(changes["files"])
    checks = _show_evidence(work, task, revision)
    show_stack(stack := work.stack_of(task), task)
    label_demo(work)
    return {**changes, "stack": stack, "revision": revision, "since": since and since["number"], "checks": checks}


def latest_revision(work: Work, task: Json) -> Json | None:
    return next(reversed(work.revisions(task)), None)


def _show_title(task: Json, revision: Json | None) -> None:
    screen.say((title_of(task), "bold"), "  ", screen.state(task_state(task)))
    after = task["depends_on"] and f"after {', '.join(task['depends_on'])}"
    author = revision and (f"handed in by {revision['author']}" if revision["author"] else f"by {revision['model']}")
    made = revision and f"revision {revision['number']}, {revision['commit'][:12]}, {author}"
    screen.say(screen.joined([task["role"], task["priority"], after, made]), style="dim")
    if task["error"] or task["note"]:
        screen.say(task["error"] or task["note"], style="red" if task["error"] else "yellow")


def _diagnosis(work: Work, task: Json) -> Json | None:
    if not task["diagnosis_id"]:
        return None
    proposals = work.api.items("/proposals", project_id=task["project_id"], status="open")
    if found := next((each for each in proposals if each["id"] == task["diagnosis_id"]), None):
        screen.heading("The leader's diagnosis")
        screen.quote(found["text"])
        if found["diff"]:
            screen.hint("See what it proposes with:", f"gatecrew proposal show {found['id']}")
    return found


def _show_evidence(work: Work, task: Json, revision: Json) -> Json | None:
    size = f"{revision['files_changed']} changed, +{revision['additions']} -{revision['deletions']}"
    screen.heading(screen.joined([revision["subject"], size]))
    screen.say(revision["summary"])
    _show_warnings("Flags", [f"{flag['text']} {', '.join(flag['paths'])}" for flag in revision["flags"]])
    checks, advice = _checks(work, revision["check_run_id"]), revision["advice"]
    screen.heading("The leader's advice")
    screen.say(screen.state(advice["verdict"]), f" {advice['error']}".rstrip())
    _show_remarks(advice["findings"])
    work.bookmarks.keep(task["id"], revision["commit"])
    return checks


def _checks(work: Work, run_id: str | None) -> Json | None:
    if not run_id:
        return None
    show_checks(run := work.api.get(f"/checks/{run_id}"))
    return run


def _decisions(work: Work, subject: Json) -> list[Json]:
    if decisions := work.decisions(subject):
        screen.heading("Decisions")
    for decision in decisions:
        about = f"version {decision['version']}" if decision["version"] else (decision["commit"] or "")[:12]
        verdict = decision["verdict"].replace("_", " ") + (" (superseded)" if decision["superseded"] else "")
        facts = [decision["username"], verdict, about, decision["comment"]]
        screen.say(screen.joined(facts))
        _show_remarks(decision["remarks"])
    return decisions


def _show_remarks(remarks: list[Json]) -> None:
    for remark in remarks:
        place = f"{remark['path']}:{remark['line']}" if remark["line"] else remark["path"] or remark.get("quote")
        screen.say("  - ", (f"{place}  " if place else "", "cyan"), remark["text"])


def _show_critique(critique: Json | None) -> None:
    if not critique:
        return
    _show_warnings("The challenger still objects", critique["disputed"])
    if critique["error"]:
        screen.say("\n", screen.state("warning", f"The challenge was not finished. {critique['error']}"))
    elif not critique["disputed"]:
        settled = (
            f"'s objections ({len(critique['raised'])}) were settled" if critique["raised"] else " had no objection"
        )
        screen.say(f"\nThe challenger{settled}.", style="dim")


def _show_warnings(title: str, texts: list[str]) -> None:
    if texts:
        screen.heading(title)
    for text in texts:
        screen.say(screen.state("warning", text))
