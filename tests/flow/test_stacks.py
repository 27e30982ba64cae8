from support.model import Answer, does, planned, tool, writes
from support.people import Person, git
from support.server import eventually


def chain(model, *keys):
    model.plan = [planned(key, *keys[number - 1 : number]) for number, key in enumerate(keys)]


def revised(project, key, count):
    eventually(lambda: len(project.revisions(key)) == count, lambda: project.task(key))
    return project.task(key, "in_review")


def latest(project, key):
    return max(project.revisions(key), key=lambda revision: revision["number"])


def test_dependants_of_a_reworked_task_are_rebased_and_checked_with_no_model_call(member, model):
    chain(model, "A", "B", "C")
    project = member.new_change("cat A.txt || [ ! -e B.txt ]").coding()
    seen = project.task("C", "in_review")
    eventually(lambda: all(latest(project, key)["advice"]["verdict"] == "pass" for key in "ABC"))
    model.on("task", "A", writes({"A.txt": "reworked\n"}))
    project.review("A", "request_changes", comment="Reword it.")
    revised(project, "C", 2)

    revision = latest(project, "C")
    assert revision["base"] == project.task("B")["commit"]
    assert ([flag["kind"] for flag in revision["flags"]], revision["model"]) == (["restacked"], "scripted")
    assert revision["advice"]["verdict"] == "pass"
    assert "reworked" in str(member.get(f"/api/checks/{revision['check_run_id']}"))
    assert [len(model.asked(purpose, key)) for purpose in ("task", "review") for key in "BC"] == [1] * 4
    outdated = member.refused("POST", project.task_path("C", "review"), verdict="approve", commit=seen["commit"])
    assert outdated["code"] == "outdated_commit"
    project.land("A", "B", "C")
    assert git(project.clone(), "log", "--format=%(trailers:key=Task,valueonly)").split() == ["C", "B", "A"]


def test_only_a_conflict_or_a_failure_goes_back_to_an_agent(member, model):
    model.plan = [planned("A"), planned("B", "A"), planned("C", "A"), planned("D", "A")]
    model.on("task", "A", writes({"list": "a\n"}), writes({"list": "A\n", "strict": "x"}))
    model.on("task", "B", writes({"list": "a\nb\n"}), writes({"list": "A\nb\n"}))
    rename = does(tool("run_command", command="mv loose tight"), tool("finish", summary="Renamed."))
    model.on("task", "C", writes({"loose": "x"}), rename)
    project = member.new_change("! ls strict loose").coding()
    for key in "BCD":
        project.task(key, "in_review")
    project.review("A", "request_changes", comment="Be strict.")
    for key in "BCD":
        revised(project, key, 2)

    assert "These files conflict: list" in model.asked("task", "B")[1].text
    assert "no longer fits it:\nThe checks failed." in model.asked("task", "C")[1].text
    assert len(model.asked("task", "D")) == 1
    assert {event["data"]["key"] for event in project.events(type="task.outdated")} == {"B", "C"}
    project.land(*"ABCD")


def test_work_that_ends_on_a_replaced_commit_is_rebased_too_and_gets_its_one_review(member, model):
    chain(model, "A", "B")
    working, reviewing = model.hold(), model.hold()
    model.on("task", "B", Answer("Thinking", calls=writes({"B.txt": "b"}).calls, hold=working))
    model.on("review", "B", does(tool("submit_review", verdict="pass", findings=[]), hold=reviewing))
    project = member.new_change().coding()
    eventually(lambda: model.asked("task", "B"))
    project.review("A", "request_changes", comment="Again.")
    reworked = revised(project, "A", 2)
    working.set()
    revised(project, "B", 2)
    assert latest(project, "B")["base"] == reworked["commit"]
    reviewing.set()
    eventually(lambda: latest(project, "B")["advice"]["verdict"] == "pass")
    assert (len(model.asked("task", "B")), len(model.asked("review", "B"))) == (1, 1)


def test_spending_ahead_of_review_is_bounded(start_server, model):
    chain(model, "A", "B", "C")
    project = Person(start_server(GATECREW_WORK_AHEAD_TOKENS=1000)).new_change().coding()
    project.task("B", "in_review")
    assert "spent ahead of review" in project.task("C", "blocked")["note"]
    project.land("A")
    assert project.task("C", "in_review")


def test_a_task_is_not_blamed_for_an_approved_one_under_it_that_no_longer_fits(member, model):
    chain(model, "A", "B", "C")
    model.on("task", "A", writes({"A.txt": "a"}), writes({"strict": "x"}))
    rename = does(tool("run_command", command="mv loose tight"), tool("finish", summary="Renamed."))
    model.on("task", "B", writes({"loose": "x"}), rename)
    project = member.new_change("! ls strict loose").coding()
    project.task("C", "in_review")
    project.review("B")
    project.review("A", "request_changes", comment="Be strict.")
    eventually(lambda: project.events(type="task.outdated") or "have landed" in (project.task("C")["note"] or ""))
    assert not project.events(type="task.outdated")

    project.land("A")
    revised(project, "B", 2)
    project.land("B", "C")
    assert len(model.asked("task", "C")) == 1
