import signal
import subprocess

from support.diagnoses import proposes
from support.model import Answer, does, tool


def test_a_chat_from_an_idea_to_an_accepted_proposal(cli, member, model):
    (cli.folder / "notes.csv").write_text("tea,3")
    model.on("chat", "outside", does(tool("draft_project", name="Shop", brief="Sells tea."), text="Shall\x1b[2J we?"))
    said = cli.run("chat", "A tea shop", "--attach", "notes.csv")
    assert "Shall\ufffd[2J we?" in said
    assert "tea,3" in model.asked("chat")[0].last
    chat = cli.json("chat", "to-project", "a tea shop")
    assert "gone.py is missing" in cli.run("chat", "-c", chat["id"], "--path", "gone.py", stdin="See this")

    model.on("chat", "project", Answer("Not yet."), proposes({"action": "pause"}, title="Pause the work"))
    shown = cli.typing("Take a break\n/resend\ny\n/quit\n", "chat")
    assert "Not yet." in shown
    assert "Pause the work" in shown
    assert member.get(f"/api/projects/{chat['project_id']}")["iteration_status"] == "paused"

    cli.run("chat", "rename", "Take a break", "Break")
    assert "accepted" in cli.run("chat", "show", "Break")
    cli.run("chat", "delete", chat["id"], "--yes")
    assert [each["title"] for each in cli.json("chat", "list")] == ["Break"]


def test_an_interrupt_stops_the_reply_and_it_can_be_resent(cli, model):
    model.on("chat", "outside", Answer("Half", hold=model.hold()))
    with cli.spawn("chat", "Hello", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(4) == b"Half"
        process.send_signal(signal.SIGINT)
        assert b"chat resend" in process.communicate()[1]
    assert [turn["status"] for turn in cli.json("chat", "show", "Hello")] == ["stopped"]
    assert cli.json("chat", "resend", "Hello")["reply"] == "Reply 2."
