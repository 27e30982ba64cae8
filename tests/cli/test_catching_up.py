from support.model import Answer, does, refuses, tool
from support.server import eventually


def test_posts_briefings_news_and_lessons(cli, member, model):
    model.on("task", "T1", does(tool("post", kind="finding", text="Tabs\x1b[2J break the parser.")))
    model.on("briefing", "asked", refuses(400, "Out of words."), Answer("T1 waits for you."))
    model.on("lessons", 1, Answer("1. Indent with spaces."))
    project = member.new_change().coding()
    project.task("T1", "in_review")
    cli.run("post", "Keep it small.", "--kind", "decision")
    board = cli.run("posts")
    assert "T1 · backend" in board
    assert board.index("│ Tabs\ufffd[2J break") < board.index("│ Keep it small.")

    assert "briefing --new" in cli.run("briefing")
    assert "Out of words." in cli.refused("briefing", "--new")["detail"]
    assert "│ T1 waits for you." in cli.run("briefing", "--new")
    assert "post finding" in cli.run("news", "--keep")
    assert "│ T1 waits for you." in cli.run("news")
    assert "Nothing is new." in cli.run("news")

    assert cli.json("project", "briefings", "on")["reflects"]
    member.post(f"/api/iterations/{project.iteration_id}/abandon")
    eventually(lambda: member.items("/api/lessons", project_id=project.id))
    [lesson] = cli.json("lesson", "list")
    assert "Lessons from iteration 1" in cli.run("inbox")
    cli.run("lesson", "edit", lesson["id"], "Indent with four spaces.", "--always")
    accepted = cli.json("lesson", "accept", lesson["id"])
    assert (accepted["text"], accepted["always"], accepted["status"]) == ("Indent with four spaces.", True, "accepted")
    assert cli.json("inbox") == []
    cli.run("lesson", "retire", lesson["id"])
    assert cli.refused("lesson", "add", "x" * 501)["field"] == "text"
    cli.run("lesson", "add", "Mine.")
    assert [each["text"] for each in cli.json("lesson", "list")] == ["Mine."]
