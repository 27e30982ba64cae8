from support.model import does, planned, tool, writes
from support.people import git
from support.server import eventually


def landed(project):
    clone = project.clone()
    assert not git(clone, "log", "--merges")
    return git(clone, "log", "--reverse", "--format=%(trailers:key=Task,valueonly)").split()


def all_in_review(project):
    return [project.task(key, "in_review") for key in project.tasks()]


def reworked(project, key):
    eventually(lambda: len(project.revisions(key)) == 2)
    return project.task(key, "in_review")


def test_parallel_tasks_land_in_a_straight_line_of_checked_trees(member, model):
    keys = [f"T{number}" for number in range(10)]  # More than the queue checks at once.
    model.plan = [planned(key) for key in keys]
    project = member.new_change("ls").coding()
    all_in_review(project)
    for key in keys:
        project.review(key)
    project.stage(5, "in_review")

    assert landed(project) == keys
    runs = {event["data"]["check_run_id"] for event in project.events(type="checks.passed")}
    checked = {member.get(f"/api/checks/{run}")["tree"] for run in {*runs, project.revisions("T0")[0]["check_run_id"]}}
    assert set(git(project.clone(), "log", "-10", "--format=%T").split()) == checked


def test_a_conflict_goes_back_to_the_agent_and_then_to_a_person(member, model):
    model.plan = [planned("A"), planned("B")]
    model.on("task", "A", writes({"list": "a\n"}))
    lazy = does(tool("read_file", path="list"), tool("finish", summary="Resolved."))
    model.on("task", "B", writes({"list": "b\n"}), lazy, writes({"list": "b\n"}))
    project = member.new_change().coding()
    all_in_review(project)
    project.land("A")
    project.review("B")
    revision = reworked(project, "B")["revision_id"]

    marked, refusal = model.asked("task", "B")[2].results
    assert marked.startswith("<<<<<<<")
    assert "Conflict markers remain in list" in refusal
    # It resolved the conflict by dropping A's work, and the reviewer sees exactly that.
    assert member.get(f"/api/revisions/{revision}/diff")["files"][0]["patch"].endswith("-a\n+b\n")
    assert landed(project) == ["A"]


def test_only_the_change_that_breaks_the_branch_is_blamed(member, model):
    model.plan = [planned(key) for key in "ABC"]
    repair = does(tool("run_command", command="mv B.txt b.txt"), tool("finish", summary="Renamed."))
    model.on("task", "B", writes({"B.txt": "b"}), repair)
    project = member.new_change("! ls A.txt B.txt").coding()
    all_in_review(project)
    for key in "ABC":
        project.review(key)
    reworked(project, "B")
    project.task("C", "merged")

    assert "it fails the checks:\n$ ! ls A.txt B.txt" in model.asked("task", "B")[1].text
    assert [len(model.asked("task", key)) for key in "AC"] == [1, 1]
    assert landed(project) == ["A", "C"]


def test_a_task_starts_on_unapproved_work_and_lands_after_it(member, model):
    model.plan = [planned("A"), planned("B", "A")]
    model.on("task", "B", does(tool("run_command", command="cp A.txt B.txt"), tool("finish", summary="Copied.")))
    project = member.new_change().coding()
    project.review("B")
    assert project.task("B")["status"] == "approved"
    assert landed(project) == []

    project.review("A", "request_changes", comment="Again.")
    reworked(project, "A")
    project.land("A")
    project.task("B", "merged")
    assert landed(project) == ["A", "B"]
    assert len(model.asked("task", "B")) == len(project.revisions("B")) == 1


def test_a_task_whose_dependencies_conflict_waits_until_they_have_landed(member, model):
    model.plan = [planned("A"), planned("B"), planned("C", "A", "B")]
    model.on("task", "A", writes({"list": "a\n"}))
    model.on("task", "B", writes({"list": "b\n"}), writes({"list": "a\nb\n"}))
    project = member.new_change().coding()
    assert "dependencies conflict" in eventually(lambda: project.task("C")["note"])
    assert not model.asked("task", "C")
    project.land("A")
    project.finish(5)
    assert landed(project) == ["A", "B", "C"]


def test_a_change_that_is_already_on_the_branch_is_not_called_merged(member, model):
    model.plan = [planned("A"), planned("B")]
    for key in "AB":
        model.on("task", key, writes({"same": "x\n"}))
    project = member.new_change().coding()
    all_in_review(project)
    project.land("A")
    project.review("B")
    assert "already has all of this change" in project.task("B", "failed")["error"]


def test_a_commit_is_checked_again_when_the_checks_have_changed(member, model):
    model.on("task", "T1", writes({"a": "a"}), writes({"b": "b"}))
    project = member.new_change().coding()
    project.task("T1", "in_review")
    member.patch(project.path, check_command="test -e b")
    project.review("T1")
    reworked(project, "T1")
    assert landed(project) == []
