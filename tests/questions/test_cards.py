import pytest

from support.model import Answer, does, planned, tool, writes
from support.people import Person
from support.server import eventually


def asks(question="Which one?", kind="choice", options=("red", "blue"), **more):
    return tool("ask_user", question=question, kind=kind, options=options, **more)


def test_a_vague_brief_is_clarified_across_a_restart_and_the_answers_stay_known(start_server, model):
    server = start_server()
    cards = [asks("For whom?", options=["me", "a team"]), asks("Which parts?", "choices", ["web", "cli", "api"])]
    model.on("document", 0, does(*cards), does(asks("A ledger for a team. Right?", "confirm")))
    project = Person(server).new_project(brief="Something for money.")
    project.start(0)
    whom, parts = project.questions(2)
    project.answer(whom, "a team")
    server.kill()
    server.start()
    assert (project.stage(0)["status"], len(model.requests)) == ("waiting", 1)
    project.answer(parts, ["api", "web"])
    project.answer(project.questions()[0], False, comment="It needs budgets too.")
    project.stage(0, "in_review")

    first, _, last = model.asked("document", 0)
    assert last.results == ["a team", "- web\n- api", "No.\nIt needs budgets too."]
    assert last.body["messages"][:2] == first.body["messages"]
    project.reach(2)
    assert "For whom?\nAnswer: a team" in model.asked("document", 1)[0].text


def test_a_waiting_task_holds_no_slot_and_goes_on_with_its_files(start_server, model):
    model.plan = [planned("A"), planned("B")]
    late = tool("write_file", path="unasked", content="x")
    model.on("task", "A", does(tool("write_file", path="early", content="x"), asks(), late), writes({"late": "y"}))
    project = Person(start_server("--slots", "1")).new_change().coding()
    project.task("B", "in_review")
    [question] = project.questions()
    assert (question["task_key"], project.task("A")["status"]) == ("A", "waiting")
    project.answer(question, "blue")
    project.land("A")
    assert model.asked("task", "A")[1].results[:2] == ["Written.", "blue"]
    assert {file.name for file in project.clone().iterdir()} == {".git", "early", "late"}


@pytest.mark.parametrize(
    ("card", "wrong", "right", "same", "other"),
    [
        (asks(), ["green", ["red"], True], "red", " red\r\n", "blue"),
        (
            asks("Which?", "choices", list("abc"), minimum=2, maximum=2),
            [["a"], list("abc"), ["a", "a"]],
            ["a", "b"],
            ["b", "a"],
            ["a", "c"],
        ),
        (asks("Sure?", "confirm"), ["maybe", ["yes"]], True, "Yes", False),
        (asks("Why?", "text"), ["", "字" * 2731, True], "字" * 2730, "字" * 2730, "Because."),
    ],
    ids=["choice", "choices", "confirm", "text"],
)
def test_an_answer_must_fit_and_counts_once(member, model, card, wrong, right, same, other):
    model.on("document", 0, does(card))
    project = member.new_project()
    project.start(0)
    [question] = project.questions()
    path = f"/api/questions/{question['id']}/answer"
    assert {member.refused("POST", path, answer=each)["field"] for each in wrong} == {"answer"}
    assert project.answer(question, right) == project.answer(question, same)
    assert member.refused("POST", path, answer=other)["status"] == 409
    project.stage(0, "in_review")
    assert len(model.asked("document", 0)) == 2


@pytest.mark.parametrize(
    "card", [asks(options=["one"]), asks(options=list("abcdefghijk")), asks(kind="choices", minimum=3)]
)
def test_a_card_that_cannot_be_answered_goes_back_to_the_model(member, model, card):
    model.on("document", 0, does(card))
    project = member.new_project()
    project.finish(0)
    assert "not valid" in model.asked("document", 0)[1].results[0]
    assert member.items("/api/questions", project_id=project.id) == []


def test_stopping_cancels_the_card(member, model):
    model.on("task", "T1", does(asks()))
    project = member.new_change().coding()
    [question] = project.questions()
    member.post(project.task_path("T1", "cancel"))
    assert member.get(f"/api/questions/{question['id']}")["status"] == "cancelled"
    assert member.refused("POST", f"/api/questions/{question['id']}/answer", answer="red")["code"] == "cancelled"


def test_a_question_can_be_left_to_the_agent(member, model):
    model.on("document", 0, does(asks()))
    project = member.new_project()
    project.start(0)
    member.post(f"/api/questions/{project.questions()[0]['id']}/skip")
    project.stage(0, "in_review")
    assert "leaves this to you" in model.asked("document", 0)[1].results[0]


def test_a_note_reaches_a_running_agent_once_and_stays_in_its_conversation(member, model):
    hold, look = model.hold(), tool("list_files")
    model.on("task", "T1", Answer("Thinking", calls=[look], hold=hold), does(tool("search", pattern="x")))
    project = member.new_change().coding()
    eventually(lambda: model.asked("task", "T1"))
    member.post("/api/notes", task_id=project.task("T1")["id"], text="Use tabs.")
    hold.set()
    task = project.task("T1", "in_review")

    _, second, third = model.asked("task", "T1")
    assert second.last.endswith("you must heed:\nUse tabs.")
    assert third.body["messages"][: len(second.body["messages"])] == second.body["messages"]
    assert third.text.count("Use tabs.") == 1
    assert member.items("/api/notes", task_id=task["id"])[0]["read_at"]
    assert member.refused("POST", "/api/notes", task_id=task["id"], text="Too late.")["status"] == 409

    project.review("T1", "request_changes", comment="Once more.")
    assert eventually(lambda: model.asked("task", "T1")[3:])[0].text.count("Use tabs.") == 1
