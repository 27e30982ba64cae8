from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.tables import metadata  # noqa: F401 (lets relationships find each other)
from gatecrew_dispatcher.proposals.models import Proposal
from support.hooks import Hooks


def refusal(linked, number=5):
    project = linked.project
    return project.person.refused(
        "POST", project.stage_path(number, "approve"), version=project.stage(number)["version"]
    )


def test_a_gate_waits_for_every_named_result_on_its_own_commit(github):
    github.rules(ci_gate=6, ci_names=["tests", "lint"])
    commit, hooks = github.forge.head(github.send().branch), github.hooks
    github.project.approve(5)
    github.project.finish(6)
    hooks.ci(github.head(), "success", name="lint")
    hooks.ci(commit, "success")
    assert "lint: not reported" in refusal(github, 6)["detail"]
    hooks.ci(commit, "success", name="lint", at="2030-01-01T10:00:05Z")
    hooks.ci(commit, "pending", name="lint", at="2030-01-01T10:00:05Z")
    hooks.ci(commit, "failure", name="lint", at="2030-01-01T10:00:00Z")
    assert github.project.approve(6)["status"] == "approved"


def test_failures_of_one_commit_are_one_proposal_and_rounds_are_limited(github, admin):
    github.rules(fix_rounds=0)
    pull, hooks = github.send(), github.hooks
    assert "allow no fixes" in hooks.ci(github.forge.head(pull.branch), "failure", name="build")["outcome"]
    assert github.proposals() == []

    github.rules(fix_rounds=1)
    hooks.ci(first := github.forge.head(pull.branch), "failure", "A test failed")
    hooks.ci(first, "failure", "A line is long", name="lint")
    assert all(text in github.proposals()[0]["text"] for text in ("A test failed", "A line is long"))
    github.accept()
    hooks.ci(first, "failure", name="docs")
    assert github.proposals() == []
    github.project.land("FIX1")
    github.sent()
    assert "limit of 1" in hooks.ci(github.forge.head(pull.branch), "failure")["outcome"]
    [stuck] = [item for item in admin.items("/api/inbox") if item["kind"] == "proposal"]
    assert stuck["title"].startswith("CI still fails")
    assert admin.refused("POST", f"/api/proposals/{stuck['proposal_id']}/accept", version=1)["code"] == "fix_limit"
    assert github.accept(text="The test needs a time zone.")["task_id"]


def test_red_ci_on_a_delivery_is_mended_in_the_same_pull_request(github):
    github.project.reach(8)
    github.ask()
    pull = github.sent()
    assert (github.forge.head(pull.branch), "gatecrew/gates", "success") in github.forge.statuses
    github.hooks.ci(delivered := github.forge.head(pull.branch), "failure", "It broke")
    assert github.accept()["started_id"]
    github.project.coding().finish(5)
    assert github.sent() is pull
    assert f"| {delivered[:12]} |" in pull.text
    assert "> A library that greets people" in pull.text
    assert github.iteration()["tip"][:12] in pull.text
    merged = github.forge.merge(pull)
    assert github.hooks.push()["status"] == "done"
    assert (github.head(), github.iteration()["status"]) == (merged, "merged")


def test_neither_our_own_statuses_nor_a_flood_of_proposals_open_a_gate_but_lifting_the_rule_does(github, server):
    github.rules(ci_gate=5)
    commit, hooks = github.forge.head(github.send().branch), github.hooks
    hooks.ci(commit, "success", name="gatecrew/checks")
    pipeline = {"id": 1, "sha": commit, "status": "success", "source": "external"}
    Hooks(github.project, "gitlab").tell("Pipeline Hook", {"object_attributes": pipeline})
    assert "nothing has been reported" in refusal(github)["detail"]

    hooks.ci(commit, "success")
    issue = {"project_id": github.project.id, "kind": "iteration", "title": "More", "text": "", "author": "", "url": ""}
    database = Database(server.database_url, server.home)
    with database.write() as session:
        session.add_all(Proposal(key=str(number), **issue) for number in range(1, 500))
    database.engine.dispose()

    assert hooks.label(500, "The last that fits")["status"] == "done"
    assert "500 proposals" in hooks.label(501, "One too many")["outcome"]
    assert hooks.ci(commit, "failure", name="lint")["status"] == "done"
    assert "lint: failed" in refusal(github)["detail"]

    assert github.rules(fix_rounds=1)["ci_gate"] == 5
    github.rules(ci_gate=None)
    assert github.project.approve(5)["status"] == "approved"
