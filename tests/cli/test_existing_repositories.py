import json

import pytest

from support.model import planned, writes
from support.people import Project, git, repository_with

PACKAGE = json.dumps({"scripts": {"test": "true"}})


@pytest.fixture
def repository(cli, model, tmp_path):
    """The terminal is in a folder of it."""
    model.plan = [planned("T1", requirements=[])]
    folder = repository_with(tmp_path / "my repo", {"src/value": "good\n"}, "feature/x")
    cli.folder = folder / "src"
    return folder


def start(cli, member, *options):
    started = cli.json("change", "Add a file.", *options)
    return Project(member, started["project"]["id"], started["iteration"]["id"])


def commit(folder, name, text, message="Go on"):
    (folder / name).write_text(text)
    git(folder, "add", name)
    git(folder, "commit", "-qm", message)
    return git(folder, "rev-parse", "HEAD")


def every_byte(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_sentence_becomes_a_local_branch_and_nothing_else_is_touched(cli, member, model, repository):
    model.on("task", "T1", writes({"new": "first\n"}), writes({"new": "second\n"}))
    (repository / "src/value").write_text("unsaved\n")
    before = every_byte(repository)

    shown = cli.typing("y\nn\nSay second.\ny\ny\ny\ny\n", "change", "Add a file.", "--check", "grep good src/value")
    assert all(part in shown for part in ("changes are not sent", "Write T1", "+first", "+second", "gatecrew fetch"))
    assert every_byte(repository) == before
    assert "waives it" in cli.run("show", 2)

    assert cli.json("fetch")["branch"] == cli.json("fetch")["branch"] == "gatecrew/1"
    assert git(repository, "log", "--format=%s", "gatecrew/1").splitlines() == ["feat: write T1", "Start"]
    assert before.items() <= every_byte(repository).items()
    assert not any(member.token.encode() in content for content in every_byte(repository).values())


def test_proposed_checks_are_approved_only_once_they_were_shown(cli, member, model, repository):
    commit(repository, "package.json", PACKAGE)
    assert "npm test" in cli.refused("change", "A typo.", "--accept-checks")["detail"]
    assert not model.requests

    started = cli.json("change", "Add a file.", "--accept-checks")
    assert (started["iteration"]["number"], started["iteration"]["brief"]) == (1, "Add a file.")
    assert [check["command"] for check in started["project"]["checks"]] == ["npm test"]
    assert len(member.items("/api/projects")) == 1


def test_a_later_change_starts_from_the_branch_and_drops_no_delivery_unasked(cli, member, repository):
    first = start(cli, member, "--check", "true")
    assert cli.refused("fetch")["code"] == "nothing_landed"
    git(repository, "switch", "-qc", "other")
    assert cli.refused("change", "More.")["code"] == "other_branch"
    first.reach(8)
    git(repository, "switch", "-q", "feature/x")
    assert cli.refused("change", "More.")["code"] == "delivery_not_upstream"

    git(repository, "branch", "gatecrew/1")
    assert cli.refused("fetch", "--branch", "other")["code"] == "exists"
    git(repository, "merge", cli.json("fetch")["branch"])
    assert git(repository, "log", "--format=%s", "gatecrew/1") == "Start"
    mine = commit(repository, "mine", "mine")
    assert cli.json("change", "More.")["iteration"]["base"] == mine

    git(repository, "reset", "-q", "--hard", "other")
    assert cli.refused("change", "Anew.")["code"] == "history_rewritten"
    assert cli.json("change", "Anew.", "--discard")["iteration"]["base"] == git(repository, "rev-parse", "HEAD")


def test_the_project_moves_to_another_branch_and_a_checkout_that_cannot_be_sent_is_told_why(
    cli, member, repository, tmp_path
):
    start(cli, member, "--check", "true")
    cli.run("iteration", "abandon", "--yes")
    git(repository, "branch", "-m", "feature")
    assert git(start(cli, member).clone("feature"), "rev-parse", "HEAD") == git(repository, "rev-parse", "HEAD")

    git(repository, "switch", "-q", "--detach")
    assert "No branch" in cli.refused("change", "More.")["detail"]
    cli.folder = repository_with(tmp_path / "another", {"b": "b"})
    assert cli.refused("change", "More.", "-p", "my repo")["code"] == "unrelated"
    cli.folder = tmp_path
    assert cli.refused("change", "More.")["code"] == "no_checkout"


def test_a_red_base_leads_to_a_quarantine_or_a_repair(cli, member, model, repository):
    commit(repository, "test_a.py", "def test_old():\n    assert False\n\ndef test_older():\n    assert False\n")
    model.on("task", "REPAIR1", writes({"test_a.py": "def test_old():\n    assert False\n"}))
    project = start(cli, member, "--check", "python -m pytest -q").coding()
    assert "gatecrew task repair" in cli.run("watch")
    assert "2 failed" in cli.run("show")
    assert cli.json("project", "quarantine")["failing"] == ["test_a.test_old", "test_a.test_older"]

    cli.run("project", "quarantine", "test_a.test_old", "-m", "Known.")
    project.stage(5, "failed")
    cli.run("task", "repair")
    project.task("REPAIR1", "in_review")
    assert "Failed, in quarantine: test_a.test_old" in cli.run("diff", "REPAIR1")
    assert cli.json("project", "quarantine", "test_a.test_old", "--lift")["quarantined"] == []


def test_a_taken_task_is_handed_in_as_a_patch_or_as_commits(cli, member, repository):
    project = start(cli, member, "--check", "grep good src/value").reach(5)
    cli.run("task", "take", "T1")
    project.start(5)
    assert "hand in your change" in cli.run("inbox")
    (repository / "src/value").write_text("bad\n")
    assert "Commit your change" in cli.refused("task", "hand-in", "T1")["remedy"]
    patch, words = git(repository, "diff"), ("task", "hand-in", "T1", "--patch", "-")
    assert "line ends" in cli.refused(*words, stdin=patch.replace("\n", "\r\n"))["detail"]
    cli.run(*words, stdin=patch)
    assert "gatecrew task hand-in T1" in cli.run("watch")

    commit(repository, "src/value", "very good\n", "fix: improve")
    commit(repository, "binary", "\0\1")
    cli.run("task", "hand-in", "T1")
    project.task("T1", "in_review")
    assert f"handed in by {member.username}" in cli.run("diff", "T1")
    project.land("T1")
    assert git(repository, "diff", cli.json("fetch")["branch"]) == ""
    assert git(repository, "log", "-1", "--format=%s", "gatecrew/1") == "fix: improve"


def test_a_project_follows_a_branch_and_has_its_environment_set(terminal, admin, repository):
    cli = terminal.act_as(admin)
    secret = cli.refused("create", "App", "Do.", "--repository", "https://me:secret@127.0.0.1/app.git")
    assert "--token-stdin" in secret["remedy"]
    git(repository, "branch", "stable")
    created = cli.json("create", "App", "Do.", "--repository", "..", "--branch", "stable", "--short", "--no-start")
    assert (created["source"], created["default_branch"], created["stage"]) == (str(repository), "stable", 4)
    git(repository, "switch", "-q", "stable")
    commit(repository, "package.json", PACKAGE)
    assert cli.json("project", "sync") == {"moved": True}

    assert not cli.json("project", "propose")["approved"]
    assert cli.json("project", "propose", "--accept")["approved"]
    cli.run("project", "checks", "lint", "--check", "true", "--folder", "src")
    cli.run("project", "checks", "node", "--remove")
    cli.run("project", "services", "redis", "postgresql")
    cli.run("project", "services", "redis", "--remove")
    cli.run("project", "variables", "MODE=a=b", "OLD=1")
    cli.run("project", "variables", "OLD", "--remove")
    cli.run("project", "run", "serve $PORT", "--path", "/health")
    project = cli.json("project", "source")
    assert project["checks"] == [{"name": "lint", "command": "true", "folder": "src", "setup_command": ""}]
    assert (project["services"], project["variables"]) == (["postgresql"], {"MODE": "a=b"})
    assert (project["run"]["command"], project["run"]["path"]) == ("serve $PORT", "/health")
    cli.run("iteration", "new", "More.", "--no-start")
    assert cli.json("iteration", "shorten")["track"] == "short"


def test_leading_stops_at_a_reached_budget(cli, member, repository):
    project = start(cli, member, "--check", "true")
    project.stage(4, "in_review")
    cli.run("budget", "set", "task", "all", "--tokens", 1)
    assert "gatecrew budget list" in cli.typing("y\n", "review")


def test_a_change_that_cannot_start_says_how_to_go_on(cli, tenant, repository):
    refusal = cli.act_as(tenant).refused("change", "Add a file.", "--check", "true")
    assert refusal["code"] == "no_model" and "Iteration 1 exists: go on with `gatecrew review`" in refusal["remedy"]
