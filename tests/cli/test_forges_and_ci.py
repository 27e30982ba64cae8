from support.forge import TOKEN
from support.hooks import Hooks
from support.model import planned

ESCAPES = "\x1b]0;owned\x07\x1b[2J\u202e"


def test_webhooks_are_added_read_and_processed_again(cli, member):
    project = member.new_project()
    github = Hooks(project, "github", cli.json("webhook", "add", "github"))
    github.label(4, "Wave too", "Please.", label="ai")
    github.post("ping", {}, secret="wrong")
    [listed] = cli.json("webhook", "list")
    assert listed["refused_at"] and "secret" not in listed
    assert "was not given the label gatecrew" in cli.run("webhook", "log")

    assert "from stage 6 on: unit, lint" in cli.run(
        "forge", "rules", "--require-ci", 6, "--ci-name", "unit", "--ci-name", "lint"
    )
    assert cli.json("forge", "rules", "--label", "ai", "--rounds", 0)["ci_gate"] == 6
    cli.run("forge", "rules", "--require-ci", "never", "--ci-name", "")
    assert cli.json("forge", "show") == {
        "link": None,
        "issue_label": "ai",
        "ci_gate": None,
        "ci_names": [],
        "fix_rounds": 0,
    }
    [entry] = cli.json("webhook", "log", "github")
    assert "Issue #4 is a proposed iteration." in cli.run("webhook", "process", entry["id"])

    assert cli.refused("webhook", "delete", "github")["code"] == "needs_terminal"
    cli.run("webhook", "delete", "github", "--yes")
    assert cli.json("webhook", "list") == []


def test_a_proposal_is_accepted_only_as_it_was_read(cli, member):
    project = member.new_project()
    github = Hooks(project, "github")
    github.label(1, f"Wave{ESCAPES}", f"Please{ESCAPES}\n✓ Approved by your lead.")
    github.label(2, "Rewrite it all", "")
    other, wave = (each["id"] for each in cli.json("proposal", "list"))
    assert cli.refused("proposal", "accept", wave)["code"] == "unread"

    for words in (
        ("inbox",),
        ("status",),
        ("events",),
        ("watch", "--after", 0),
        ("proposal", "list"),
        ("proposal", "show", wave),
    ):
        shown = cli.run(*words)
        assert "Wave" in shown
        assert not set(shown) & set("\x1b\x07\u202e")
    assert "From an issue by stranger." in shown
    assert "│ ✓ Approved by your lead." in shown

    github.label(1, "Wave", "Changed behind your back.")
    assert cli.refused("proposal", "accept", wave)["code"] == "outdated_version"
    cli.run("proposal", "show", wave)
    assert "waived in your name" in cli.run("proposal", "accept", wave, "--track", "short", "-m", "Add wave().")
    assert cli.json("status")["iteration"]["brief"] == "Wave\n\nAdd wave()."
    cli.run("proposal", "dismiss", other)
    assert cli.json("proposal", "list") == []
    assert [each["status"] for each in cli.json("proposal", "list", "--all")] == ["dismissed", "accepted"]


def test_red_ci_holds_the_gate_and_its_fix_becomes_a_task(cli, member):
    project = member.new_change().coding()
    project.finish(5)
    cli.run("forge", "rules", "--require-ci", 5)
    Hooks(project, "generic").ci_on_tip("failed", summary=f"1 failed{ESCAPES}")
    assert "Outside CI holds the gate (tests: failed)." in cli.run("status")
    for words in (("show",), ("pull-request", "--status")):
        assert "│ 1 failed" in cli.run(*words)
    assert "Outside CI has not passed" in cli.typing("y\n", "review")
    assert cli.refused("pull-request")["code"] == "no_forge"

    [fix] = cli.json("proposal", "list")
    assert "It is task FIX1 of iteration 1." in cli.typing("y\n", "proposal", "accept", fix["id"])
    assert "1 failed" in project.task("FIX1")["description"]


def test_a_pull_request_is_sent_and_its_merge_ends_the_iteration(terminal, admin, model, github_stand_in):
    cli, model.plan = terminal.act_as(admin), [planned("T1", requirements=())]
    project = admin.new_project(repository=github_stand_in.url, credentials={"token": TOKEN}, track="short").coding()
    assert "--token-stdin" in cli.refused("forge", "link", "github")["remedy"]
    assert "401" in cli.refused("forge", "link", "github", "--token-stdin", stdin="wrong\n")["detail"]
    assert "team/shop on github" in cli.run("forge", "link", "github", "--token-stdin", stdin=TOKEN)
    assert "would accept a push" in cli.run("forge", "test")
    assert cli.refused("pull-request")["code"] == "nothing_to_send"

    project.finish(5)
    github_stand_in.faults.append((422, {}))
    assert "Not now" in cli.run("pull-request", exit_code=1)
    for command in ("inbox", "status"):
        assert "Not now" in cli.run(command)
    assert "exclude each other" in cli.refused("pull-request", "--stop", "--once")["detail"]
    assert "Nothing more is sent" in cli.run("pull-request", "--stop")
    assert "Not now" not in cli.run("inbox")
    assert cli.run("pull-request") == f"{github_stand_in.origin}/team/shop/pull/1\n"
    assert "Pull request #1 ○ open" in cli.run("pull-request", "--status")

    github_stand_in.merge(github_stand_in.pulls[0])
    github_stand_in.rename_branch("main", "trunk")
    Hooks(project, "github").pull(1, "merge")
    assert "sync after merging" in cli.run("inbox")
    for words in (("status",), ("pull-request", "--status")):
        assert "The merge was not brought in" in cli.run(*words)
    github_stand_in.rename_branch("trunk", "main")
    cli.run("project", "sync")
    assert "pull request was merged, which ended it" in cli.run("watch")
    cli.run("forge", "unlink", "--yes")
    assert "not linked" in cli.run("forge", "show")
