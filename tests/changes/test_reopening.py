import pytest

from support.checks import LISTS_TESTS
from support.model import Answer, does, planned, tool, writes
from support.people import Project, git, repository_with
from support.server import eventually

WORDING = {number: f"### R{number}: Feature {number}\n- It gives {number}." for number in range(1, 6)}


def requirements(**changed):
    wording = WORDING | {int(key[1:]): text for key, text in changed.items()}
    return "# Requirements\n\n" + "\n\n".join(filter(None, wording.values()))


@pytest.fixture
def project(member, model):
    """R1 to R5. T1, T2 and T3 each build and test the one of their number, and T2 also the last two."""
    model.on("document", 1, Answer(requirements()))
    shares = {"T1": [1], "T2": [2, 4, 5], "T3": [3]}
    model.plan = [planned(key, requirements=[f"R{each}" for each in numbers]) for key, numbers in shares.items()]
    for key, numbers in shares.items():
        model.on("task", key, writes({f"test_{each}.py": f"def test_r{each}_works(): pass\n" for each in numbers}))
    return member.new_project(LISTS_TESTS)


def change(project, markdown):
    stage = project.person.post(project.stage_path(1, "reopen"))
    project.person.post("/api/documents", stage_id=stage["id"], base_version=stage["version"], markdown=markdown)


def statuses(project):
    return {each["key"]: each["status"] for each in project.person.items("/api/requirements", project_id=project.id)}


def test_one_of_five_requirements_changes_and_only_its_work_is_redone(project, member, model):
    project.reach(7)
    before = project.tasks()
    change(project, requirements(R3="### R3: Feature 3\n- It gives three.", R4=WORDING[4].replace(" ", "  ")))
    impact = member.get("/api/changes", project_id=project.id)
    [changed] = impact["requirements"]
    assert (changed["key"], changed["kind"], changed["tests"]) == ("R3", "changed", ["test_3.test_r3_works"])
    assert [(task["key"], task["commit"]) for task in changed["tasks"]] == [("T3", before["T3"]["commit"])]
    assert impact["stages"] == [1, 2, 3, 4, 5, 6]
    assert [stage["status"] for stage in project.stages()] == ["approved", "in_review", *["locked"] * 6]

    project.reach(5)
    assert [key for key, status in statuses(project).items() if status == "unproven"] == ["R3"]
    revised = model.asked("document", 3)[-1].text
    assert "+- It gives three." in revised
    assert "<previous>\n# Stage 3\n\nDraft 1" in revised
    project.reach(8)

    after = project.tasks()
    assert all((after[key]["status"], after[key]["commit"]) == ("merged", before[key]["commit"]) for key in before)
    assert {key: after[key]["requirements"] for key in after.keys() - before} == {
        "CHANGE1": ["R3"],
        "TEST2": ["R3"],
        "RELEASE1": [],
    }
    assert after["CHANGE1"]["depends_on"] == ["T3"]
    assert all(text in model.asked("task", "CHANGE1")[0].text for text in ("It gives 3.", "It gives three."))
    assert [len(model.asked("task", key)) for key in before] == [1] * 4
    assert set(statuses(project).values()) == {"proven"}
    assert member.get("/api/changes", project_id=project.id) == {"requirements": [], "stages": []}


def test_added_and_removed_requirements_get_tasks_and_the_leaders_own_are_kept(project, member, model):
    project.reach(6)
    change(project, requirements(R2="", R6="### R6: Export\n- It writes CSV."))
    model.plan = [planned("T6", "T1", requirements=["R6"])]
    project.reach(5)
    new = {key: task["title"] for key, task in project.tasks().items() if task["status"] == "blocked"}
    assert new == {"T6": "Write T6", "CHANGE1": "Take out R2: Feature 2"}
    assert list(statuses(project)) == ["R1", "R3", "R4", "R5", "R6"]
    follow_up = model.asked("plan")[-1]
    assert "The repository is empty" not in follow_up.text
    assert "read_file" in [each["function"]["name"] for each in follow_up.body["tools"]]
    project.reach(6)
    assert "only adds" in member.refused("POST", project.stage_path(4, "rollback"), comment="")["detail"]


def test_agents_stop_until_the_gates_are_passed_and_unbegun_tasks_read_the_new_wording(project, member, model):
    model.plan = [planned("A", requirements=["R1", "R2", "R4", "R5"]), planned("B", "A", requirements=["R3"])]
    model.on("task", "A", does(tool("write_file", path="early", content="x")), Answer("Thinking", hold=model.hold()))
    project.coding()
    eventually(lambda: len(model.asked("task", "A")) == 2)
    model.on("document", 1, Answer(requirements(R3="### R3: Feature 3\n- It gives three.")))
    member.post(project.stage_path(1, "reopen"), comment="Spell it out.")
    assert project.task("A")["status"] == "blocked"
    project.reach(6)
    assert "Spell it out." in model.asked("document", 1)[1].text.partition("has been reopened")[2]
    assert [each["verdict"] for each in member.items(project.stage_path(1, "decisions"))].count("reopen") == 1
    assert not project.events(type="stage.rejected")
    member.post("/api/briefings", project_id=project.id)
    assert "A person reopened" in eventually(lambda: model.asked("briefing", "asked"))[0].text
    assert list(project.tasks()) == ["A", "B"]
    assert "It gives three." in model.asked("task", "B")[0].text
    assert not any(each["outdated"] for each in member.items("/api/requirements", project_id=project.id))
    assert "early" in git(project.clone(), "ls-files")


def test_reopening_and_changing_nothing_costs_no_document_and_no_task(project, member, model):
    project.reach(6).start(6)
    project.task("TEST1", "in_review")
    asked = len(model.asked("document")) + len(model.asked("plan"))
    member.post(project.stage_path(0, "reopen"))
    assert member.refused("POST", project.stage_path(2, "reopen"), comment="")["status"] == 409
    project.reach(5)
    assert len(model.asked("document")) + len(model.asked("plan")) == asked
    project.start(5)
    project.approve(5)
    project.reach(7)
    assert len(project.tasks()) == 4


def test_a_removed_requirement_is_not_built_by_a_task_that_has_not_begun(project, member, model):
    model.plan = [planned(f"T{number}", requirements=[f"R{number}"]) for number in range(1, 5)]
    model.plan.append(planned("T5", "T4", requirements=["R5"]))
    project.reach(5)
    change(project, requirements(R2="", R4=""))
    project.reach(5)
    tasks = project.tasks()
    assert [key for key, task in tasks.items() if task["status"] == "cancelled"] == ["T2"]
    assert (tasks["CHANGE1"]["title"], tasks["CHANGE1"]["depends_on"]) == ("Take out R4: Feature 4", ["T4"])
    assert len(tasks) == 6


def test_a_comment_that_the_leader_has_not_answered_outlasts_a_reopening(project, member, model):
    project.reach(2).finish(2)
    project.reject(2, "Use tabs.")
    project.stage(2, "in_review")
    model.on("document", 2, Answer("Thinking", hold=model.hold()))
    project.reject(2, "Add a dark theme.")
    eventually(lambda: len(model.asked("document", 2)) == 3)
    member.post(project.stage_path(1, "reopen"))
    project.reach(2)
    assert project.finish(2)["version"] == 3
    assert "Add a dark theme." in (asked := model.asked("document", 2)[3].text)
    assert "Use tabs." not in asked


def test_a_repair_leaves_a_reopened_document_in_review(member, model):
    model.plan = [planned("T1"), planned("T2")]
    project = member.new_project().coding()
    project.land("T1")
    member.patch(project.path, check_command="false")
    project.stage(5, "failed")
    member.post(project.stage_path(1, "reopen"))
    member.post("/api/tasks/repair", iteration_id=project.iteration_id, key="T2")
    assert project.stage(1)["status"] == "in_review"


def test_a_change_in_progress_travels_with_an_export(project, member, model):
    project.reach(6)
    change(project, requirements(R3="### R3: Feature 3\n- It gives three."))
    project.approve(1)
    archive = member.http.get(f"{project.path}/export").content
    created = member.call("POST", "/api/projects/import", content=archive)
    copy = Project(member, created["id"], created["iteration_id"])
    assert [stage["status"] for stage in copy.stages()] == ["approved", "approved", "ready", *["locked"] * 5]
    [changed] = member.get("/api/changes", project_id=copy.id)["requirements"]
    assert (changed["key"], [task["key"] for task in changed["tasks"]]) == ("R3", ["T3"])
    member.post(f"/api/iterations/{copy.iteration_id}/resume")
    copy.coding().land("T1", "T3")
    assert (statuses(copy)["R1"], statuses(copy)["R3"]) == ("proven", "unproven")
    copy.land("CHANGE1")
    assert statuses(copy)["R3"] == "proven"
    assert len(model.asked("task", "T3")) == 1


def test_reworking_an_earlier_task_does_not_stand_in_for_the_follow_up(project):
    project.coding().task("T3", "in_review")
    change(project, requirements(R3="### R3: Feature 3\n- It gives three."))
    project.coding().review("T3", "request_changes", comment="Mend the typo.")
    project.land("T3")
    assert statuses(project)["R3"] == "unproven"
    project.land("CHANGE1")
    assert statuses(project)["R3"] == "proven"


def test_a_change_that_is_taken_back_leaves_the_requirement_as_it_was(project):
    project.reach(6)
    three = "### R3: Feature 3\n- It gives three."
    change(project, requirements(R3=three))
    project.reach(5)
    change(project, requirements(R1="", R2="### R2: Other\n- It differs.", R3="### R3: Other\n- It differs."))
    project.approve(1)
    change(project, requirements(R3=three))
    project.reach(5)
    assert [key for key, status in statuses(project).items() if status == "unproven"] == ["R3"]
    project.reach(6)
    assert (len(project.tasks()), set(statuses(project).values())) == (4, {"proven"})


def test_a_requirement_stays_proven_when_upstream_takes_in_its_test(admin, model, tmp_path):
    model.on("document", 1, Answer(requirements(R3="", R4="", R5="")))
    model.plan = [planned("T1", requirements=["R1"]), planned("T2", requirements=["R2"])]
    model.on("task", "T1", writes({"test_1.py": "def test_r1_works(): pass\n"}))
    source = repository_with(tmp_path, {"test_old.py": "def test_r2_of_something_else(): pass\n"})
    project = admin.new_project(LISTS_TESTS, repository=str(source)).coding()
    project.land("T1")
    git(source, "pull", "--quiet", "--ff-only", project.clone(), "gatecrew/1")
    admin.post(f"{project.path}/sync")
    project.land("T2")
    assert statuses(project) == {"R1": "proven", "R2": "unproven"}
