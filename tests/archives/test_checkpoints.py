from archives.installation import files_of
from support.model import REQUIREMENTS, Answer, planned
from support.people import git, repository_with


def roll_back(project, gate):
    return project.person.post(project.stage_path(gate, "rollback"), comment="A wrong turn.")


def statuses(project):
    return [stage["status"] for stage in project.stages()]


def test_a_rollback_restores_documents_tasks_and_code_and_keeps_what_came_later(member, cli):
    project = member.new_project().reach(7)
    gate_commit, events = project.task("T1")["commit"], project.events()
    assert cli.json("checkpoints")[5]["later_tasks"] == ["TEST1"]
    assert cli.refused("rollback", 5)["code"] == "needs_terminal"

    result = cli.json("rollback", 5, "--yes")

    assert result == {"branch": "gatecrew/1.2", "commit": gate_commit, "earlier_branch": "gatecrew/1"}
    assert statuses(project) == ["approved"] * 6 + ["ready", "locked"]
    assert files_of(project).keys() == {"T1.txt"}
    assert files_of(project, "gatecrew/1").keys() == {"T1.txt", "TEST1.txt"}
    assert [(key, task["status"]) for key, task in project.tasks().items()] == [
        ("T1", "merged"),
        ("TEST1~1", "cancelled"),
    ]
    assert len(project.revisions("TEST1~1")) == len(project.documents(6)) == 1
    for path in (project.stage_path(6, "decisions"), project.task_path("TEST1~1", "decisions")):
        assert [(each["verdict"], each["superseded"]) for each in member.items(path)] == [("approve", True)]
    assert project.events()[: len(events)] == events
    assert "set this task aside" in member.refused("POST", project.task_path("TEST1~1", "retry"))["detail"]
    project.reach(8)
    assert git(project.clone("main"), "rev-list", "--count", f"{gate_commit}..") == "2"
    assert "TEST1~1" not in project.documents(7)[-1]["markdown"]
    assert "is delivered" in cli.refused("rollback", 5, "--yes")["detail"]


def test_the_plans_gate_gives_its_tasks_afresh_and_stops_running_ones(member, model):
    model.plan = [planned("T1"), planned("T2", "T1")]
    model.on("task", "T2", Answer(hold=model.hold()))
    project = member.new_project().coding()
    project.land("T1")
    project.task("T2", "running")
    roll_back(project, 4)
    found = {key: (task["status"], task["depends_on"]) for key, task in project.tasks().items()}
    assert found == {
        "T1~1": ("cancelled", []),
        "T2~1": ("cancelled", ["T1~1"]),
        "T1": ("blocked", []),
        "T2": ("blocked", ["T1"]),
    }
    assert files_of(project) == {}
    spent = {row["label"]: row for row in member.items("/api/usage", by="task")}["T1~1"]
    assert spent["discarded"]["tokens"] == spent["input_tokens"] + spent["output_tokens"]
    assert not [
        job
        for job in member.items("/api/jobs", project_id=project.id)
        if job["kind"] == "task" and job["status"] == "running"
    ]
    project.reach(6)
    assert files_of(project).keys() == {"T1.txt", "T2.txt"}


def test_requirements_are_written_anew_after_the_first_gate(member, model):
    project = member.new_project().reach(6)
    roll_back(project, 0)
    assert member.items("/api/requirements", project_id=project.id) == []
    model.on("document", 1, Answer(REQUIREMENTS.replace("Greets", "Waves")))
    project.reach(6)
    [requirement] = member.items("/api/requirements", project_id=project.id)
    assert (requirement["key"], requirement["title"], requirement["tasks"]) == ("R1", "Waves by name", ["T1"])
    assert ["Greets" in each["markdown"] for each in project.documents(1)] == [True, False]
    assert project.task("T1~1")["requirements"] == ["R1"]


def test_the_gates_work_lands_again_on_a_base_that_has_moved(admin, tmp_path):
    source = repository_with(tmp_path / "source", {"old.txt": "old"})
    project = admin.new_project(repository=str(source)).reach(7)
    repository_with(source, {"new.txt": "new"})
    admin.post(f"{project.path}/sync")
    project.task("TEST1", "merged")
    assert admin.items("/api/checkpoints", project_id=project.id)[5]["commit"] is None
    assert roll_back(project, 5)["branch"] == "gatecrew/1.3"
    project.task("T1", "merged")
    assert files_of(project).keys() == {"old.txt", "new.txt", "T1.txt"}


def test_work_that_upstream_has_taken_in_stays_in_the_base(admin, tmp_path):
    source = repository_with(tmp_path / "source", {"old.txt": "old"})
    project = admin.new_project(repository=str(source)).reach(6)
    project.finish(6)
    git(source, "fetch", "-q", project.clone(), "gatecrew/1")
    git(source, "merge", "-q", "--ff-only", project.task("T1")["commit"])
    repository_with(source, {"new.txt": "new"})
    admin.post(f"{project.path}/sync")
    assert roll_back(project, 5)["commit"] == git(source, "rev-parse", "HEAD")
    assert project.task("T1")["status"] == "merged"
    assert files_of(project).keys() == {"old.txt", "new.txt", "T1.txt"}


def test_only_a_passed_gate_with_something_after_it_is_rolled_back_to(member):
    project = member.new_project().reach(2)
    for gate, cause in ((1, "Nothing has been started"), (2, "no checkpoint")):
        assert cause in member.refused("POST", project.stage_path(gate, "rollback"), comment="")["detail"]
    assert statuses(project)[:3] == ["approved", "approved", "ready"]
