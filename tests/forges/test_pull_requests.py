import pytest

from support.checks import LISTS_TESTS
from support.forge import TOKEN, Forge
from support.model import planned, writes
from support.people import git, repository_with
from support.server import eventually


def given_up(linked):
    return eventually(lambda: (pull := linked.pull())["error"] and not pull["retry_at"] and pull, linked.pull)


def test_the_text_has_the_evidence_and_nothing_that_acts(link, admin, model):
    linked = link(admin, track="full", brief="Greet @everyone.\n\n/merge fixes #3 <img src=x>", check=LISTS_TESTS)
    model.plan = [planned("T1")]
    model.on("task", "T1", writes({"test_a.py": "def test_r1_greets(): pass\n"}, "Closes #4 | ask @lead"))
    text = linked.send().text
    assert "| R1 Greets by name | proven | 1 (1) | T1 |" in text
    assert "**passed** | 1 | 0 | 0 |" in text
    assert linked.iteration()["tip"][:12] in text
    assert admin.username in text
    assert not [each for each in ("@everyone", "@lead", "#3", "#4", "> /merge", " <img", "4 | ask") if each in text]


def test_nothing_is_written_until_a_person_asks_nor_before_there_is_work_or_after_its_merge(github, admin):
    assert admin.refused("POST", "/api/pull-requests", project_id=github.project.id)["code"] == "nothing_to_send"
    admin.post(f"{github.project.path}/forge/link/test")
    github.project.reach(8)
    assert git(github.forge.bare, "for-each-ref", "--format=%(refname)") == "refs/heads/main"
    assert (github.forge.pulls, github.forge.statuses) == ([], [])

    github.ask()
    a_hook_that_failed_can_be_processed_again(github, github.sent(), admin)
    github.hooks.pull(1, "merge")
    assert admin.refused("POST", "/api/pull-requests", project_id=github.project.id)["code"] == "nothing_to_send"


def a_hook_that_failed_can_be_processed_again(github, pull, admin):
    moved = github.forge.commit({"other.txt": "Theirs.\n"})
    receipt = github.hooks.push()
    assert (receipt["status"], github.head()) == ("failed", github.iteration()["tip"])
    assert "without the latest delivery" in receipt["outcome"]
    assert github.forge.merge(pull) != moved
    assert github.hooks.ended(admin.post(f"/api/receipts/{receipt['id']}/process"))["status"] == "done"
    assert github.head() == github.forge.head()


def someone_elses_commit_is_never_overwritten(github, pull, admin):
    theirs = github.forge.commit({"theirs.txt": "Mine.\n"}, pull.branch)
    admin.post("/api/tasks", project_id=github.project.id, title="More", key="T2")
    github.project.finish(5)
    assert "Someone else has pushed" in given_up(github)["error"]
    assert github.forge.head(pull.branch) == theirs
    assert "pull_failed" in [item["kind"] for item in admin.items("/api/inbox")]


def test_a_push_meets_a_refusal_a_rate_limit_and_someone_elses_commit(github, admin):
    github.project.coding().finish(5)
    github.forge.may_push = False
    github.ask()
    assert "may push" in given_up(github)["error"]
    assert admin.refused("POST", f"{github.project.path}/forge/link/test")["status"] == 409
    github.forge.may_push, github.forge.faults = True, [(403, {"retry-after": 1})]
    github.ask()
    assert github.sent().number == 1
    [delay] = github.project.events(type="pull.delayed")
    assert "rate limit" in delay["data"]["error"]
    assert (github.pull()["error"], len(github.forge.pulls)) == (None, 1)
    someone_elses_commit_is_never_overwritten(github, github.forge.pulls[0], admin)


@pytest.mark.parametrize("how", ["merge", "squash", "rebase"])
def test_after_any_merge_upstream_is_the_truth_even_if_someone_changed_the_work(github, admin, how):
    pull = github.send()
    github.project.reach(8)
    github.sent()
    github.forge.commit({"T1.txt": "Reworded on the forge.\n"}, pull.branch)
    merged = github.forge.merge(pull, how)
    assert github.hooks.push()["status"] == github.hooks.pull(1, "merge")["status"] == "done"
    assert admin.get(f"/api/iterations/{github.project.next_iteration().iteration_id}")["base"] == merged
    assert github.iteration()["status"] == "delivered"


def test_work_that_a_merged_pull_request_lacked_goes_on_into_a_new_one(github, admin, model):
    first = github.send(follows=False)
    admin.post("/api/tasks", project_id=github.project.id, title="More", key="T2")
    github.project.finish(5)
    assert (github.pull()["wanted"], github.forge.files(first.branch)) == (None, ["README.md", "T1.txt"])
    github.forge.commit({"T1.txt": "Reworded on the forge.\n"}, first.branch)
    merged = github.forge.merge(first)
    github.hooks.pull(first.number, "merge")
    github.project.finish(5)
    assert (github.iteration()["status"], len(model.asked("task", "T1"))) == ("open", 1)
    github.ask()
    second = github.sent()
    assert git(github.forge.bare, "diff", "--name-only", merged, second.branch) == "T2.txt"
    assert (second.number, second.branch == first.branch) == (2, False)


def test_linking_tries_the_token_and_never_shows_it(github, admin):
    path = f"{github.project.path}/forge"
    problem = admin.refused("PUT", f"{path}/link", forge="github", token="a-wrong-token")
    assert "401" in problem["detail"]
    assert "a-wrong-token" not in str(problem)
    assert admin.get(path)["link"]["repository"] == "team/shop"
    assert TOKEN not in f"{admin.get(path)} {github.project.events()} {admin.server.log}"
    admin.delete(f"{path}/link")
    assert admin.refused("POST", "/api/pull-requests", project_id=github.project.id)["code"] == "no_forge"


def test_a_member_cannot_aim_the_link_at_the_servers_network(github, admin, member):
    admin.post(f"{github.project.path}/transfer", username=member.username)
    github.forge.requests.clear()
    assert (
        member.refused("PUT", f"{github.project.path}/forge/link", forge="github", token=TOKEN)["code"]
        == "private_address"
    )
    assert github.forge.requests == []


def test_a_folder_on_the_server_is_never_pushed_to(admin, tmp_path):
    project = admin.new_project(repository=str(repository_with(tmp_path / "mine", {"a": "a"})))
    with Forge("github", tmp_path) as forge:
        link = {"forge": "github", "token": TOKEN, "api_url": f"{forge.origin}/api/v3", "repository": "team/shop"}
        assert admin.refused("PUT", f"{project.path}/forge/link", **link)["code"] == "no_source"
