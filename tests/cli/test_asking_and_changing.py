from support.model import REQUIREMENTS, Answer, asks, does, tool, writes


def test_cards_are_answered_by_a_script_or_in_turn(cli, member, model):
    cards = (
        asks("Who\x1b[2J?", "choice", "me", "a team"),
        asks("Which?", "choices", "web", "cli", "api"),
        asks("Name?", "text"),
    )
    model.on("document", 0, does(*cards), does(asks("Right?", "confirm")))
    project = member.new_project()
    project.start(0)
    assert "gatecrew answer" in cli.run("watch")
    assert "answer it" in cli.run("inbox")
    assert "\x1b[2J" not in cli.run("questions")
    who = cli.json("questions")[0]["number"]
    assert cli.refused("answer", who, "them")["field"] == "answer"
    assert cli.json("answer", who, "A Team")[0]["answer"] == "a team"
    assert [card["number"] for card in cli.json("questions")] == [2, 3]
    assert cli.refused("answer", who, "me")["code"] == "answered"

    shown = cli.typing("9\n1, 3\n-\nno\nAdd budgets.\nq\n", "review")
    assert "does not fit" in shown
    web_and_api, name, right = model.asked("document", 0)[-1].results[1:]
    assert (web_and_api, right) == ("- web\n- api", "No.\nAdd budgets.")
    assert "leaves this to you" in name


def test_red_lines_the_challenger_and_notes(cli, member, model):
    project = member.new_project()
    lines = cli.json(
        "project", "red-lines", "--deletions", "off", "--failures", 5, "--protect", "secret/", "--unprotect", ".env"
    )
    assert (lines["deletions"], lines["failures"], lines["protected"][-1]) == (None, 5, "secret/")
    assert ".env" not in lines["protected"]
    cli.run("project", "challenger", "on")
    model.on("review", 0, *[does(tool("submit_review", verdict="concerns", findings=["Too grand."]))] * 2)
    project.finish(0)
    assert "still objects\n! Too grand." in cli.run("show")

    model.on("task", "T1", writes({"secret/key": "x"}), does(tool("finish", summary="Done.")))
    [card] = project.coding().questions()
    assert "Red line · T1" in cli.run("questions")
    cli.run("note", "T1", "Keep it small.")
    cli.run("answer", card["id"], "yes")
    project.task("T1", "in_review")
    assert cli.json("note", "T1")[0]["read_at"]


def test_a_change_is_shown_and_stage_6_asks_about_what_is_unproven(cli, member, model):
    project = member.new_project().reach(6)
    model.on("document", 1, Answer(REQUIREMENTS.replace("Hello", "Hi")))
    cli.run("reopen", 1, "-m", "Say hi.", "--yes")
    project.stage(1, "in_review")
    assert all(
        part in cli.run(*words)
        for part in ("R1 was changed", '+- `greet("Ada")` returns "Hi', "T1")
        for words in (["changes"], ["show"])
    )
    project.reach(4).finish(4)
    shown = cli.run("diff", 4, "--since", 1)
    assert all(part in shown for part in ("added to the tasks of version 1", "CHANGE1"))
    assert "title: Write T1" not in shown
    project.reach(6).finish(6)
    cli.run("show")
    assert "--waive R1" in cli.refused("approve")["remedy"]
    assert "no passing test proves it" in cli.typing("y\n", "approve")
    assert cli.json("requirements")[0]["waived_by"] == member.username
    assert project.task("CHANGE1")["commit"] in cli.run("requirements", "r1")
