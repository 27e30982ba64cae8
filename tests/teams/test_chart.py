from support.model import does, planned, tool


def test_an_admins_instructions_reach_the_roles_requests(team, model):
    assert list(team.roles()) == ["leader", "challenger", "backend", "frontend", "tester", "devops"]
    team.change("leader", instructions="Use British spelling.")
    team.admin.new_project().finish(0)
    assert "Use British spelling." in model.asked("document")[0].text


def test_the_leader_plans_for_its_own_team_and_a_role_keeps_its_trade(team, model):
    team.add(" Data  Lead ", purpose="Reports and exports", instructions="Quote every cell.", trade="tester")
    team.add("analyst", under="data-lead", purpose="Spreadsheets")
    model.on("plan", 4, does(tool("submit_plan", tasks=[planned("T1", role="analyst")])))
    model.plan = [planned("T1", role="data-lead")]
    team.admin.new_project().coding().task("T1", "in_review")

    first, second = model.asked("plan")
    assert "Reports and exports" in first.text
    assert "Spreadsheets" not in first.text
    assert "analyst" in second.last
    [task] = model.asked("task")
    assert "Reports and exports\n\nQuote every cell." in task.text
    assert "report_defect" in [each["function"]["name"] for each in task.body["tools"]]


def test_the_chart_stays_a_tree_of_bounded_depth(team):
    for level in range(2, 9):
        team.add(f"level-{level}", under=f"level-{level - 1}" if level > 2 else "leader")
    team.add("other")

    def refusal(role, **change):
        return team.admin.refused("PATCH", team.path(role), **change)["code"]

    assert refusal("level-2", parent_id=team.id("level-5")) == "cycle"
    assert refusal("level-2", parent_id=team.id("level-2")) == "cycle"
    assert refusal("level-2", parent_id=team.id("other")) == "too_deep"
    assert refusal("other", parent_id=team.id("challenger")) == "wrong_state"
    assert refusal("other", name="Level 3") == "name_taken"
    assert refusal("other", name="../x") == "invalid_input"
    assert refusal("other", fallback_id=team.id("level-3")) == "invalid_input"
    assert refusal("tester", name="qa") == refusal("leader", parent_id=team.id("other")) == "built_in"
    team.change("level-3", parent_id=team.id("other"))
    assert team.leads()["level-3"] == "other"


def test_templates_copies_and_layout(team):
    for template in team.admin.items("/api/roles/templates"):
        added = team.admin.post("/api/roles/from-template", template=template["name"])["roles"]
        assert len(added) == 1 + len(template["members"])
        team.admin.delete(f"/api/roles/{added[0]['id']}")

    team.add("web", x=10, y=20)
    team.admin.post(team.path("web", "expand"), template="feature-team")
    team.admin.put("/api/roles/layout", positions=[{"id": team.id("api"), "x": 15, "y": 120}])
    team.change("api", fallback_id=team.id("database"), tier=3, hosts=["example.test"])
    team.change("web", collapsed=True)
    team.admin.post(team.path("web", "duplicate"), x=510, y=20)
    team.admin.post(team.path("web", "expand"))

    roles = team.roles()
    members = {name + copy: f"web{copy}" for name in ("database", "api", "interface") for copy in ("", "-2")}
    assert team.leads() == {"web": "leader", "web-2": "leader", **members}
    assert (roles["web"]["collapsed"], roles["web-2"]["collapsed"]) == (False, True)
    copy = roles["api-2"]
    assert (copy["x"], copy["y"], copy["hosts"]) == (515, 120, ["example.test"])
    assert copy["fallback_id"] == roles["database-2"]["id"]


def test_deleting_says_what_goes_and_keeps_tasks_and_history(team, model):
    team.add("web")
    team.add("pages", under="web")
    team.change("frontend", parent_id=team.id("web"))
    model.plan = [planned("T1", role="web"), planned("T2", role="web")]
    project = team.admin.new_project().coding()
    project.land("T1")
    project.task("T2", "in_review")

    assert team.admin.get(team.path("web", "removal")) == {
        "roles": ["web", "pages"],
        "kept": ["frontend"],
        "assignments": 0,
        "open_tasks": 1,
        "heir": "backend",
    }
    old = team.id("web")
    team.admin.delete(team.path("web"))
    assert team.leads() == {}
    assert team.roles()["frontend"]["parent_id"] == team.id("leader")
    assert [task["role"] for task in project.tasks().values()] == ["web", "backend"]
    project.land("T2")
    assert team.add("web")["id"] != old
    assert team.admin.refused("DELETE", team.path("tester"))["code"] == "built_in"


def test_activity_counts_only_the_callers_projects(team, member, model):
    model.plan = [planned("T1"), planned("T2", role="frontend")]
    model.on("task", "T2", does(tool("give_up", reason="Never."), hold=model.hold()))
    project = member.new_project().coding()
    project.task("T1", "in_review")
    project.task("T2", "running")

    def activity(person, role):
        return next(each for each in person.items("/api/roles/activity") if each["id"] == team.id(role))

    frontend, backend = activity(member, "frontend"), activity(member, "backend")
    assert (frontend["status"], [task["key"] for task in frontend["tasks"]]) == ("working", ["T2"])
    assert (backend["status"], backend["tokens"], backend["model"]) == ("idle", 1100, "scripted")
    assert activity(member, "leader")["tokens"] >= 5500
    assert activity(team.admin, "frontend")["tasks"] == []
    assert activity(team.admin, "backend")["tokens"] == 0
