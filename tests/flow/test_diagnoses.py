from support.diagnoses import FAILS, SPLIT, diagnosed, diagnoses, diagnosis_jobs, hurry, proposes
from support.model import Answer, does, planned, tool
from support.server import eventually


def accept(person, proposal):
    return person.post(f"/api/proposals/{proposal['id']}/accept", version=proposal["version"])


def refusal(person, proposal, **body):
    return person.refused("POST", f"/api/proposals/{proposal['id']}/accept", version=proposal["version"], **body)


def inbox(person):
    return sorted(item["kind"] for item in person.items("/api/inbox"))


def test_a_failed_task_is_split_with_one_acceptance(member, admin, model):
    project, proposal = diagnosed(member, model, does(tool("read_file", path="half.py")), proposes(*SPLIT))
    first, second = model.asked("diagnosis")
    assert all(part in first.text for part in ("Out of credit", "Details of A.", "write_file", "depends on: A"))
    assert "half = 'done'" in second.last
    assert [edit["action"] for edit in proposal["diff"]] == [action["action"] for action in SPLIT]
    assert proposal["diff"][2]["fields"] == [{"name": "depends_on", "before": "A", "after": "A2"}]
    assert {key: task["status"] for key, task in project.tasks().items()} == {"A": "failed", "B": "blocked"}
    assert len(project.events(type="task.created")) == 2
    assert inbox(member) == ["proposal", "task_failed"]

    member.put(f"{project.path}/members", username=admin.username, role="viewer")
    assert refusal(admin, proposal)["status"] == 403
    assert refusal(member, proposal, text="Something else.")["status"] == 422
    member.put(f"{project.path}/members", username=admin.username, role="reviewer")
    assert accept(admin, proposal)["status"] == "accepted"
    assert refusal(member, proposal)["status"] == 409
    assert [event["actor"] for event in project.events(type="task.cancelled")] == [admin.username]
    assert project.task("A1", "in_review")["requirements"] == ["R1"]
    project.land("A1", "A2", "B")
    assert project.stage(5, "in_review")
    assert "Out of credit" in model.asked("document", 5)[-1].text.partition("A had failed before it was cancelled")[2]
    reason = f"- A (cancelled): {admin.username} cancelled it: It is too much for one task."
    assert all(reason in text for text in (model.asked("document", 5)[-1].text, project.documents(5)[0]["markdown"]))


def test_the_leader_is_told_what_is_wrong_with_its_actions(member, model):
    reassign, retry = {"action": "reassign", "task": "A", "role": "frontend"}, {"action": "retry", "task": "A"}
    wrong = {
        "Action 2 (retry Z): There is no task Z.": [retry, {"action": "retry", "task": "Z"}],
        "B for A": [{"action": "cancel", "task": "A"}],
        "cycle": [{"action": "set_dependencies", "task": "A", "depends_on": ["B"]}, retry],
        "reopen needs stage": [{"action": "reopen", "text": "Less."}],
        "would stay failed": [reassign],
        "actions.0.action": [{"action": "approve", "task": "A"}],
    }
    look = tool("list_files")
    tries = [does(look, *proposes(*actions).calls) for actions in wrong.values()]
    project, proposal = diagnosed(member, model, *tries, proposes(reassign, retry))
    for cause, asked in zip(wrong, model.asked("diagnosis")[1:], strict=True):
        assert cause in asked.last
    assert project.task("A")["role"] == "backend"
    accept(member, proposal)
    assert project.task("A", "in_review")["role"] == "frontend"


def test_a_proposal_that_no_longer_applies_does_nothing(member, model):
    project, proposal = diagnosed(member, model, proposes(*SPLIT))
    member.patch(project.task_path("B"), description="My own words.")
    before = project.tasks()
    assert "B has changed since it was proposed" in refusal(member, proposal)["detail"]
    assert project.tasks() == before

    member.post("/api/tasks", project_id=project.id, key="A2", title="Mine", depends_on=["A"])
    problem = refusal(member, proposal)
    assert (problem["code"], "The key A2 is taken" in problem["detail"]) == ("outdated_proposal", True)
    assert "A1" not in project.tasks()
    assert diagnoses(project)[0]["status"] == "open"


def test_a_document_is_reopened_and_an_iteration_opened_without_passing_a_gate(member, model):
    actions = [
        {"action": "reopen", "stage": 1, "text": "Also support CSV."},
        {"action": "pause"},
        {"action": "resume"},
        {"action": "new_iteration", "text": "Say goodbye."},
    ]
    project, proposal = diagnosed(member, model, proposes(*actions))
    assert (project.stage(1)["status"], len(member.items("/api/iterations", project_id=project.id))) == ("approved", 1)
    started = accept(member, proposal)["started_id"]
    assert project.stage(1, "in_review")["version"] == 2
    assert "Also support CSV." in model.asked("document", 1)[-1].text
    project.iteration_id = started
    assert project.stage(0, "in_review")
    assert project.clone().is_dir()


def test_a_burst_gets_one_diagnosis_which_goes_when_its_tasks_are_dealt_with(member, model):
    model.plan = [planned("A"), planned("B")]
    model.on("task", "A", FAILS)
    model.on("task", "B", FAILS)
    project = member.new_change().coding()
    [proposal] = diagnoses(project)
    assert (proposal["title"], proposal["diff"]) == ("Diagnosis of A, B", None)
    assert proposal["text"] == "The cause of A lies outside the plan."
    assert project.task("A")["diagnosis_id"] == proposal["id"]
    assert inbox(member) == ["task_failed", "task_failed"]
    assert "no action" in refusal(member, proposal)["detail"]

    member.post(project.task_path("A", "retry"))
    assert diagnoses(project)[0]["status"] == "open"
    member.post(project.task_path("B", "cancel"))
    assert diagnoses(project)[0]["status"] == "withdrawn"
    assert len(diagnosis_jobs(project)) == 1


def test_a_retry_stops_the_diagnosis_and_a_failed_diagnosis_starts_no_other(member, model):
    model.on("task", "T1", FAILS, FAILS)
    model.on("diagnosis", "T1", Answer("Looking", hold=model.hold()), FAILS)
    project = hurry(member.new_change().coding())
    eventually(lambda: model.asked("diagnosis"))
    member.post(project.task_path("T1", "retry"))
    hurry(project, 2)
    eventually(lambda: sorted(job["status"] for job in diagnosis_jobs(project)) == ["cancelled", "failed"])
    assert (diagnoses(project, 0), inbox(member)) == ([], ["task_failed"])
    assert project.stage(5)["status"] == "working"


def test_a_diagnosis_asks_for_no_budget_and_holds_up_no_deletion(member, model):
    model.on("task", "T1", FAILS, FAILS)
    looks = does(tool("list_files"), hold=(held := model.hold()))
    model.on("diagnosis", "T1", looks, Answer("Looking", hold=model.hold()))
    project = hurry(member.new_change().coding())
    budget = {"scope": "iteration", "iteration_id": project.iteration_id, "max_cost": None}
    eventually(lambda: model.asked("diagnosis"))
    member.put("/api/budgets", **budget, max_tokens=10)
    held.set()
    eventually(lambda: diagnosis_jobs(project)[0]["status"] == "failed")
    assert "budget is reached" in diagnosis_jobs(project)[0]["error"]
    assert inbox(member) == ["task_failed"]

    member.put("/api/budgets", **budget, max_tokens=None)
    member.post(project.task_path("T1", "retry"))
    eventually(lambda: len(diagnosis_jobs(project)) == 2)
    member.delete(project.path, confirm="Greeter")
    assert member.items("/api/projects") == []
