"""A pull request's life crossed with pausing, rolling back, abandoning, archiving and moving a project."""

import pytest

from support.forge import TOKEN
from support.people import Project, git
from support.server import eventually


def delayed(linked, seconds=3600):
    linked.forge.faults = [(429, {"retry-after": seconds})]
    linked.ask()
    eventually(lambda: linked.pull()["retry_at"], linked.pull)


def waiting(person):
    return [item["kind"] for item in person.items("/api/inbox")]


def roll_back(linked, gate):
    linked.project.person.post(linked.project.stage_path(gate, "rollback"))


def pause(linked):
    linked.project.person.post(f"/api/iterations/{linked.project.iteration_id}/pause")


def abandon(linked):
    linked.project.person.post(f"/api/iterations/{linked.project.iteration_id}/abandon")


def moved(project):
    archive = project.person.http.get(f"{project.path}/export").raise_for_status().content
    copy = project.person.call("POST", "/api/projects/import", content=archive)
    return Project(project.person, copy["id"], copy["iteration_id"])


def test_following_waits_as_long_as_the_forge_asked_and_says_why_but_asking_again_does_not_wait(github, admin):
    github.project.coding().finish(5)
    delayed(github)
    admin.post("/api/tasks", project_id=github.project.id, title="More", key="T2")
    github.project.finish(5)
    assert (github.pull()["wanted"], github.forge.pulls) == (github.iteration()["tip"], [])
    assert "rate limit" in (github.pull()["error"] or "")

    assert github.ask()["retry_at"] is None
    assert github.sent().number == 1


def is_left_to_send(linked):
    return any(linked.pull()[name] for name in ("wanted", "error", "retry_at"))


def test_an_archived_project_sends_nothing(github, admin):
    github.project.coding().finish(5)
    delayed(github, 3)
    admin.patch(github.project.path, archived=True)
    eventually(lambda: not github.pull()["retry_at"], github.pull)
    assert github.forge.pulls == []
    assert "archived" in github.pull()["error"]


def test_work_that_was_rolled_back_is_neither_sent_later_nor_mended(github):
    commit = github.forge.head(github.send().branch)
    github.hooks.ci(commit, "failure")
    delayed(github)
    roll_back(github, 4)
    assert (is_left_to_send(github), github.proposals()) == (False, [])
    github.hooks.ci(commit, "failure", name="lint")
    assert github.proposals() == []


def test_work_that_was_abandoned_is_neither_sent_later_nor_reworked(github):
    pull = github.send()
    delayed(github)
    abandon(github)
    assert not is_left_to_send(github)
    assert github.hooks.comment(pull.number, "Rename it")["status"] == "ignored"


def test_a_merge_during_a_rebase_ends_the_iteration_with_its_work_merged(github):
    pull = github.send()
    github.forge.commit({"first.txt": "First.\n"})
    github.hooks.push()
    github.project.finish(5)
    github.sent()
    pause(github)  # So that the rebase is still under way.
    github.forge.commit({"other.txt": "Other.\n"})
    github.hooks.push()
    merged = github.forge.merge(pull)
    github.hooks.pull(pull.number, "merge")
    assert (github.iteration()["status"], github.project.task("T1")["status"]) == ("merged", "merged")
    assert github.head() == merged
    assert moved(github.project).task("T1")["status"] == "merged"


def test_a_merge_during_a_rebase_does_not_land_its_work_again(github, admin, model):
    first = github.send(follows=False)
    admin.post("/api/tasks", project_id=github.project.id, title="More", key="T2")
    github.project.finish(5)
    pause(github)
    github.forge.commit({"other.txt": "Other.\n"})
    github.hooks.push()
    github.forge.commit({"T1.txt": "Reworded on the forge.\n"}, first.branch)
    merged = github.forge.merge(first)
    github.hooks.pull(first.number, "merge")
    admin.post(f"/api/iterations/{github.project.iteration_id}/resume")
    github.project.finish(5)
    assert len(model.asked("task", "T1")) == 1
    github.ask()
    second = github.sent()
    assert git(github.forge.bare, "diff", "--name-only", merged, second.branch) == "T2.txt"
    assert "**T1 " not in second.text


def test_a_merge_that_no_hook_told_of_is_brought_in(github, admin):
    merged = github.forge.merge(github.send())
    github.ask()
    eventually(lambda: github.iteration()["status"] == "merged")
    eventually(lambda: github.head() == merged, seconds=15)
    copy = moved(github.project)
    assert admin.get(f"/api/iterations/{copy.iteration_id}")["status"] == "merged"
    assert admin.get(f"/api/iterations/{copy.next_iteration().iteration_id}")["base"] == merged


def test_a_delivery_keeps_one_pull_request_while_it_is_mended_and_if_that_is_abandoned(github, admin):
    delivery = github.project.reach(8).iteration_id
    github.ask()
    pull = github.sent()
    github.hooks.comment(pull.number, "Rename it")
    github.accept()
    assert admin.refused("POST", "/api/pull-requests", iteration_id=delivery)["code"] == "taken_over"
    abandon(github)
    github.project.iteration_id = delivery
    github.ask()
    assert github.sent() is pull
    assert github.hooks.comment(pull.number, "And this")["status"] == "done"


def test_an_imported_delivery_can_be_sent_and_vouches_for_no_gate(github, admin):
    github.project = moved(github.project.reach(8))
    admin.put(f"{github.project.path}/source", repository=github.forge.url, credentials={"token": TOKEN})
    admin.put(f"{github.project.path}/forge/link", forge="github", token=TOKEN)
    github.ask()
    assert github.sent().number == 1
    assert "gatecrew/gates" not in [name for _, name, _ in github.forge.statuses]


def test_linking_elsewhere_clears_a_failure_that_could_not_be_retried(github, admin):
    github.project.coding().finish(5)
    github.forge.may_push = False
    github.ask()
    eventually(lambda: "pull_failed" in waiting(admin))
    github.forge.may_push = True
    elsewhere = f"http://localhost:{github.forge.server_port}/api/v3"
    admin.put(f"{github.project.path}/forge/link", forge="github", token=TOKEN, api_url=elsewhere)
    assert "pull_failed" not in waiting(admin)


def test_stopping_drops_what_waits_and_follows_no_more_until_asked_again(github, admin):
    stop, which = "/api/pull-requests/stop", {"project_id": github.project.id}
    assert admin.refused("POST", stop, **which)["code"] == "no_pull"
    pull = github.send()
    delayed(github)
    admin.post(stop, **which)
    admin.post("/api/tasks", title="More", key="T2", **which)
    github.project.finish(5)
    assert [github.pull()[name] for name in ("follows", "wanted", "error", "retry_at")] == [False, None, None, None]
    assert (pull.state, github.forge.files(pull.branch)) == ("open", ["README.md", "T1.txt"])
    github.ask(follows=False)
    assert github.sent() is pull
    assert "T2.txt" in github.forge.files(pull.branch)


@pytest.mark.parametrize(
    "notice",
    [lambda linked: linked.ask(), lambda linked: linked.hooks.pull(1, "merge"), lambda linked: linked.hooks.push()],
    ids=["sending", "merge hook", "push hook"],
)
def test_a_merge_that_cannot_be_brought_in_waits_in_the_inbox_until_a_sync_succeeds(github, admin, notice):
    merged = github.forge.merge(github.send())
    github.forge.rename_branch("main", "trunk")
    notice(github)
    eventually(lambda: "sync_failed" in waiting(admin), github.pull)
    assert "has no main" in github.pull()["error"]
    github.forge.rename_branch("trunk", "main")
    admin.post(f"{github.project.path}/sync")
    assert (github.head(), github.pull()["error"]) == (merged, None)
    assert "sync_failed" not in waiting(admin)


def test_issues_of_the_same_number_stay_apart_after_relinking(github, admin):
    link = f"{github.project.path}/forge/link"
    github.hooks.label(1, "Here")
    admin.delete(link)
    assert "proposed before" in github.hooks.label(1, "Here")["outcome"]
    github.hooks.repository = "team/other"
    github.hooks.label(1, "In another repository")
    github.hooks.repository = "team/shop"
    admin.put(link, forge="github", token=TOKEN, api_url=f"http://localhost:{github.forge.server_port}/api/v3")
    github.hooks.label(1, "On another forge")
    assert [each["title"] for each in github.proposals()] == ["On another forge", "In another repository", "Here"]


@pytest.mark.parametrize(("repository", "closes"), [("team/shop", True), ("team/other", False)])
def test_a_pull_request_closes_only_an_issue_of_its_own_repository(github, admin, repository, closes):
    abandon(github)
    admin.delete(link := f"{github.project.path}/forge/link")
    github.hooks.repository = repository
    github.hooks.label(1, "Wave")
    admin.put(link, forge="github", token=TOKEN)
    github.accept(track="short")
    assert ("Closes #1" in github.send().text) == closes
