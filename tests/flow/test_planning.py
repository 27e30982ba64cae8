import json

from support.model import Answer, does, planned, tool


def test_an_invalid_plan_goes_back_to_the_model_with_the_reasons(member, model):
    tasks = [planned("A", "B", requirements=[]), planned("B", "A", role="wizard", requirements=[])]
    model.on("plan", 4, does(tool("submit_plan", tasks=tasks)))
    project = member.new_project().reach(5)

    told = model.asked("plan")[1].last
    assert all(reason in told for reason in ("cycle", "unknown role 'wizard'", "No task covers R1"))
    assert list(project.tasks()) == ["T1"]


def test_a_plan_in_a_code_fence_is_read(member, model):
    model.on("plan", 4, Answer(f"Here it is:\n```json\n{json.dumps({'tasks': [planned('F1')]})}\n```\nEnjoy."))
    assert list(member.new_project().reach(5).tasks()) == ["F1"]


def test_a_model_that_cannot_plan_fails_the_stage_within_a_few_rounds(member, model):
    model.on("plan", 4, *[Answer("I would begin with the basics.")] * 10)
    project = member.new_project().reach(4)
    project.start(4)
    assert "Answer by calling submit_plan" in project.stage(4, "failed")["error"]
    assert len(model.asked("plan")) == 3


def test_only_the_approved_version_creates_tasks(member, model):
    project = member.new_project().reach(4)
    stage = project.finish(4)
    assert project.tasks() == {}
    draft = project.documents(4)[0]

    edit = {"stage_id": stage["id"], "base_version": 1}
    broken = member.refused("POST", "/api/documents", **edit, markdown=draft["markdown"].replace("R1", "R9"))
    assert "R9, which is no requirement" in broken["detail"]
    member.post("/api/documents", **edit, markdown=draft["markdown"].replace("T1", "MINE"))
    plan = project.documents(4)[1]["plan"]
    plan["tasks"].append(planned("MORE", "MINE"))
    member.post("/api/documents", stage_id=stage["id"], base_version=2, plan=plan)
    project.approve(4)

    assert {key: task["depends_on"] for key, task in project.tasks().items()} == {"MINE": [], "MORE": ["MINE"]}
    assert {task["status"] for task in project.tasks().values()} == {"blocked"}
    assert len(project.documents(4)) == 3


def test_the_plan_brings_the_check_where_the_person_gave_none(member, model):
    with_check = does(tool("submit_plan", tasks=model.plan, check_command="test -e T1.txt"))
    model.on("plan", 4, does(tool("submit_plan", tasks=model.plan)), with_check)
    project = member.new_project(check=None).reach(4)
    stage = project.finish(4)
    assert "`check_command` is needed" in model.asked("plan")[1].last

    member.post("/api/documents", stage_id=stage["id"], base_version=1, plan={"tasks": model.plan})
    assert member.refused("POST", project.stage_path(4, "approve"), version=2)["code"] == "no_check"
    member.post("/api/documents", stage_id=stage["id"], base_version=2, markdown=project.documents(4)[0]["markdown"])
    project.approve(4)
    assert member.get(project.path)["checks"][0]["command"] == "test -e T1.txt"


def test_the_model_cannot_replace_a_persons_check(member, model):
    model.on("plan", 4, does(tool("submit_plan", tasks=model.plan, check_command="true")))
    project = member.new_project("make test").reach(5)
    assert [check["command"] for check in member.get(project.path)["checks"]] == ["make test"]
