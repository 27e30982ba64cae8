"""The chart changes while its roles have work."""

from support.model import Answer, does, planned, tool, writes
from support.server import eventually


def test_work_that_comes_back_after_its_role_is_deleted_goes_to_the_heir(team, model):
    team.add("web", trade="frontend")
    model.plan = [planned("T1", role="web")]
    project = team.admin.new_project().reach(5)
    project.finish(5)
    team.admin.delete(team.path("web"))

    project.reject(5, "Add more.")
    assert {key: task["role"] for key, task in project.tasks().items()} == {"T1": "web", "FIX1": "frontend"}


def test_a_plan_outlives_the_names_of_its_roles(team, model):
    team.add("web")
    team.add("data", trade="devops")
    model.plan = [planned("T1", role="web"), planned("T2", role="data")]
    project = team.admin.new_project().reach(4)
    project.finish(4)
    team.change("web", name="pages")
    assert team.admin.get("/api/usage/estimate", iteration_id=project.iteration_id)["estimate"]
    assert "unknown role 'web'" in team.admin.refused("POST", project.stage_path(4, "approve"), version=1)["detail"]
    team.change("pages", name="web")
    project.coding().land("T2")
    team.change("web", name="pages")
    team.admin.delete(team.path("data"))

    team.admin.post(project.stage_path(4, "rollback"), comment="")
    assert [project.task(key)["role"] for key in ("T1", "T2")] == ["pages", "devops"]


def test_a_role_that_becomes_an_adviser_passes_its_work_on(team, model):
    team.three_levels()
    team.change("api", fallback_id=team.id("database"))
    model.on("task", "T1", does(tool("delegate", role="api", part="The routes.")))
    model.on("delegate", "T1/api", Answer("Hm.", hold=model.hold()))
    model.on("delegate", "T1/database", writes({"api.txt": "routes\n"}))
    project, admin = team.at_work(model, "payments"), team.admin
    eventually(lambda: model.asked("delegate"))
    admin.post(f"/api/iterations/{project.iteration_id}/pause")
    admin.post("/api/tasks", iteration_id=project.iteration_id, key="T2", title="More", role="api")
    team.change("api", adviser=admin.server.url)
    assert project.task("T2")["role"] == "payments"

    admin.post(f"/api/iterations/{project.iteration_id}/resume")
    project.task("T1", "in_review")
    [call] = team.calls(project)
    assert (call["role"], len(model.asked("delegate", "T1/api"))) == ("database", 1)
    assert [hop["comment"] for hop in call["hops"]] == ["api has become an adviser, and takes no work."] * 2


def test_a_fallback_that_is_no_sibling_any_more_is_dropped(team):
    team.three_levels()
    team.change("api", fallback_id=team.id("database"))
    team.change("database", parent_id=team.id("api"))
    assert len(team.admin.post(team.path("payments", "duplicate"))["roles"]) == 3
    assert team.roles()["api"]["fallback_id"] == ""
