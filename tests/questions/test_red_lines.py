import pytest

from support.diagnoses import diagnoses, hurry
from support.model import does, planned, tool, writes
from support.people import repository_with

FINISH = tool("finish", summary="Done.")


def runs(command):
    return does(tool("run_command", command=command), FINISH)


@pytest.fixture
def start(admin, model, tmp_path):
    def begin(*replies, description="Tidy up.", **lines):
        model.plan = [planned("T1", requirements=[], description=description)]
        model.on("task", "T1", *replies)
        files = {f"{folder}/{number}.py": "" for folder in ("app", "lib") for number in range(25)}
        origin = repository_with(tmp_path, files | {".github/workflows/ci.yml": "on: push\n"})
        project = admin.new_project(repository=str(origin), track="short")
        admin.patch(f"{project.path}/red-lines", **lines)
        return project.coding()

    return begin


@pytest.mark.parametrize(
    ("line", "command", "count"),
    [
        ("deletions", "rm -r lib", 25),
        ("protected", "mv .github/workflows/ci.yml ci.yml", 1),
        ("scope", "for file in lib/* app/*; do echo pass >$file; done", 25),
    ],
)
def test_crossing_a_line_waits_for_a_persons_yes(start, line, command, count):
    description = "Change app/1.py." if line == "scope" else "Tidy up."
    project = start(runs(command), does(FINISH), description=description)
    [question] = project.questions()
    assert (question["red_line"], len(question["paths"]), project.revisions("T1")) == (line, count, [])
    assert project.person.refused("POST", f"/api/questions/{question['id']}/skip")["status"] == 422
    project.answer(question, True)
    project.land("T1")


def test_after_a_no_the_change_cannot_be_handed_in_as_it_is(start, model):
    workflow = ".github/workflows/ci.yml"
    project = start(writes({workflow: "on: never\n"}), does(FINISH), writes({workflow: "on: push\n", "a": "a"}))
    project.answer(project.questions()[0], False, comment="Leave CI alone.")
    project.answer(project.questions()[0], False)
    project.task("T1", "in_review")
    assert model.asked("task", "T1")[1].results[-1].endswith("Undo that.\nLeave CI alone.")
    assert project.revisions("T1")[0]["files_changed"] == 1


def test_a_protected_file_asks_once_whatever_names_it_and_what_the_project_allows_does_not(start):
    command = "rm -r lib; echo >>.github/workflows/ci.yml"
    replies = runs(command), does(FINISH), runs("echo >>.github/workflows/ci.yml; echo >AGENTS.md"), does(FINISH)
    project = start(*replies, description="Do not touch .github/workflows/ci.yml.", deletions=None, outside_scope=30)
    [question] = project.questions()
    project.answer(question, True)
    project.review("T1", "request_changes", comment="Go on, but leave AGENTS.md alone.")
    [question] = project.questions()
    assert question["paths"] == ["AGENTS.md"]
    assert project.person.get(f"{project.path}/red-lines")["step_size"] == 100_000


@pytest.mark.parametrize("answer", [True, False])
def test_a_huge_step_asks_before_it_is_paid_for_again(start, model, answer):
    project = start(does(tool("run_command", command="seq 5000")), step_size=5000)
    [question] = project.questions()
    assert (question["red_line"], len(model.asked("task", "T1"))) == ("step_size", 1)
    project.answer(question, answer)
    assert project.task("T1", "in_review", "failed")["status"] == ("in_review" if answer else "failed")


def test_three_failed_tasks_in_a_row_pause_the_iteration(member, model):
    model.plan = [planned(key) for key in "ABC"]
    for key in "ABC":
        model.on("task", key, does(tool("give_up", reason=f"No compiler for {key}.")))
    project = member.new_change().coding()
    [question] = project.questions()
    iteration = f"/api/iterations/{project.iteration_id}"
    assert "No compiler for B." in question["question"]
    assert diagnoses(hurry(project))[0]["title"] == "Diagnosis of A, B, C"
    assert member.get(iteration)["status"] == "paused"
    project.answer(question, True)
    assert member.get(iteration)["status"] == "open"
    model.on("task", "A", does(tool("give_up", reason="Still none.")))
    member.post(project.task_path("A", "retry"))
    project.task("A", "failed")
    assert member.get(iteration)["status"] == "open"


def test_a_rollback_takes_away_the_card_about_failures_and_the_later_answers(member, model):
    for number, question in ((3, "Which database?"), (4, "Which order?")):
        model.on("plan" if number == 4 else "document", number, does(tool("ask_user", question=question)))
    model.on("task", "T1", does(tool("give_up", reason="No compiler.")))
    project = member.new_project()
    member.patch(f"{project.path}/red-lines", failures=1)
    for number, answer in ((3, "Use SQLite."), (4, "Parser first.")):
        project.reach(number).start(number)
        project.answer(project.questions()[0], answer)
    project.coding().questions()
    member.post(project.stage_path(3, "rollback"), comment="")
    cards = member.items("/api/questions", project_id=project.id)
    assert [card["status"] for card in cards] == ["answered", "superseded", "cancelled"]
    assert member.refused("POST", f"/api/questions/{cards[1]['id']}/answer", answer="Again.")["status"] == 409
    project.finish(4)
    asked = model.asked("plan")[-1].text
    assert ("Use SQLite." in asked, "Parser first." in asked) == (True, False)
