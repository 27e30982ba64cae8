import os
import pty
import re

from support.model import Answer, planned, writes
from support.server import eventually


def test_a_stack_is_listed_shown_and_reviewed_from_the_bottom_up(cli, member, model):
    model.plan = [planned("B", "A"), planned("X"), planned("A"), planned("C", "B")]
    project = member.new_change().coding()
    for key in "XC":
        project.task(key, "in_review")

    assert re.search(r"^B .* A 2/3$", cli.run("task", "list"), re.MULTILINE)
    assert "3 of 3 in a stack" in cli.run("inbox")
    shown = cli.run("show", "B")
    assert "2 of 3 in a stack · lands after A" in shown
    assert "→ B  Write B" in shown
    assert re.findall(r"Approve task (\w+)\?", cli.typing("y\ny\ny\nq\n", "review")) == ["A", "B", "C", "X"]

    cli.run("task", "cancel", "X")
    assert re.search(r"^total .* [\d,]+ tokens$", cli.run("usage", "--by", "task"), re.MULTILINE)
    assert "of which discarded" in cli.run("status")


def test_a_comment_that_a_rebase_overtook_is_offered_again(cli, member, model):
    model.plan = [planned("A"), planned("B", "A")]
    project = member.new_change().coding()
    project.task("B", "in_review")
    release = model.hold()
    model.on("task", "A", Answer("Thinking", calls=writes({"A.txt": "reworked\n"}).calls, hold=release))
    project.review("A", "request_changes", comment="Once more.")
    ours, theirs = pty.openpty()

    def answer(question, keys):
        shown = b""
        while question.encode() not in shown:
            shown += os.read(ours, 65536)
        os.write(ours, keys.encode())
        return shown.decode()

    with cli.spawn("review", stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        try:
            answer("Approve task B?", "n\n")
            release.set()
            eventually(lambda: len(project.revisions("B")) == 2)
            answer("What should change?", "Name it better.\n")
            assert "was rebased" in answer("Approve task A?", "y\n")
            answer("Approve task B?", "n\n")
            answer("[Name it better.]", "\n")
            answer("was sent back", "")
        finally:
            process.kill()
    os.close(ours)
    assert member.items(project.task_path("B", "decisions"))[-1]["comment"] == "Name it better."
