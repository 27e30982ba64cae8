import json
from itertools import pairwise
from threading import Barrier

from support.model import Answer, does, planned, tool, writes
from support.people import git
from support.server import eventually
from support.tool_server import TOKEN


def delegate(role, part="Your part."):
    return tool("delegate", role=role, part=part)


def consult(role, question="What do you think?"):
    return tool("consult", role=role, question=question)


def offered(asked):
    return {each["function"]["name"] for each in asked.body["tools"]}


def codes(asked):
    return [json.loads(result)["code"] for result in asked.results if result.startswith("{")]


def test_a_lead_splits_a_task_and_it_is_still_one_commit(team, model):
    team.three_levels()
    together = Barrier(2, timeout=60)

    def beside_the_other(answer):
        return lambda _: together.wait() is None or answer

    plan = tool("write_file", path="plan.txt", content="undecided\n")
    model.on(
        "task",
        "T1",
        does(plan, delegate("api", "The routes."), delegate("Database")),
        writes({}),
        writes({"plan.txt": "both\n"}),
    )
    model.on(
        "delegate",
        "T1/api",
        beside_the_other(does(consult("payments"), consult("database"))),
        writes({"api.txt": "routes\n", "plan.txt": "api\n"}, "Routes are in."),
    )
    model.on("delegate", "T1/database", beside_the_other(writes({"db.txt": "tables\n", "plan.txt": "database\n"})))
    model.on("consult", "T1/payments", does(tool("finish", summary="Use cents.")))
    sneaky = does(tool("write_file", path="sneaked.txt", content="x"), tool("read_file", path="plan.txt"))
    model.on("consult", "T1/database", sneaky, does(tool("finish", summary="One table.")))
    project = team.at_work(model, "payments")
    project.land("T1")

    opening, answered = model.asked("delegate", "T1/api")
    assert "Version every route." in opening.text
    assert "The routes." in opening.text
    assert "The repository is empty" in model.asked("task")[0].text
    assert "The repository is empty" not in opening.text
    assert answered.results == ["payments answers:\nUse cents.", "database answers:\nOne table."]
    refused_write, read = model.asked("consult", "T1/database")[1].results
    assert "write_file" in refused_write
    assert not offered(model.asked("consult", "T1/database")[0]) & {"write_file", "edit_file", "delegate"}
    assert "undecided" in read
    _, merged, refused = model.asked("task")
    assert merged.results[1] == "api has done the part:\nRoutes are in.\n\nIts changes are in your files."
    assert "conflicts with another part in plan.txt" in merged.results[2]
    assert "Conflict markers remain" in refused.last
    assert len(project.revisions("T1")) == 1
    assert git(project.clone(), "show", "--name-only", "--format=").split() == ["api.txt", "db.txt", "plan.txt"]
    assert [(call["caller"], call["role"], call["depth"], call["status"]) for call in team.calls(project)] == [
        ("payments", "api", 1, "done"),
        ("payments", "database", 1, "done"),
        ("api", "payments", 2, "done"),
        ("api", "database", 2, "done"),
    ]
    tokens = {each["id"]: each["tokens"] for each in team.admin.items("/api/roles/activity")}
    assert (tokens[team.id("api")], tokens[team.id("database")]) == (2200, 3300)


def test_a_colleague_knows_what_the_reviewer_asked_for(team, model):
    team.three_levels()
    model.on("task", "T1", writes({"a.txt": "first\n"}), does(delegate("api")), writes({}))
    model.on("delegate", "T1/api", writes({"a.txt": "second\n"}))
    project = team.at_work(model, "payments")
    project.review("T1", "request_changes", comment="Round half to even.")
    project.land("T1")
    assert "Round half to even." in model.asked("delegate", "T1/api")[0].text


def test_the_chart_is_the_policy(team, model):
    team.three_levels()
    outside = [consult("leader"), delegate("backend"), consult("nobody")]
    model.on("task", "T1", does(*outside, delegate("payments"), delegate("database"), tool("finish", summary="Early.")))
    model.on("delegate", "T1/payments", does(delegate("api"), delegate("leader"), consult("leader")), writes({}))
    model.on("consult", "T1/leader", Answer("Keep it small."))
    model.on(
        "delegate", "T1/database", lambda _: team.change("database", tier=1) and does(delegate("payments")), writes({})
    )
    project = team.at_work(model, "api")
    project.task("T1", "in_review")

    told = model.asked("task")[1]
    assert codes(told) == ["outside_chart"] * 3
    assert told.last.startswith("Not run")
    assert codes(lead := model.asked("delegate", "T1/payments")[1]) == ["loop", "only_advises"]
    assert lead.last == "leader answers:\nKeep it small."
    assert codes(model.asked("delegate", "T1/database")[1]) == ["read_only"]
    problem = team.admin.refused("GET", team.path("api", f"may-call/{team.id('leader')}"))
    assert problem["status"] == 403
    assert problem == json.loads(told.results[0]) == team.calls(project)[0]["problem"]
    team.admin.get(team.path("api", f"may-call/{team.id('database')}"))
    assert [each["data"]["role"] for each in project.events(type="consult.forbidden")] == ["leader", "nobody"]


def test_calls_are_bounded_in_depth_width_and_number(team, model):
    roles = [team.add(f"link-{number}")["name"] for number in range(9)]
    for role, following in pairwise(roles[1:]):
        model.on("delegate", f"T1/{role}", does(delegate(following)), writes({}))
    floods = (does(*[consult("nobody", f"Round {number}?")] * 9) for number in range(7))
    model.on("task", "T1", does(delegate(roles[1])), *floods)
    team.at_work(model, roles[0]).task("T1", "in_review")

    assert codes(model.asked("delegate", "T1/link-7")[1]) == ["too_deep"]
    assert codes(last := model.asked("task")[-1]) == ["outside_chart"] * 52 + ["too_many_calls"] * 4
    assert last.last.startswith("Not run")


def test_the_default_team_is_offered_no_calls(team, model):
    team.add("passing")
    team.restore()
    team.admin.new_change().coding().task("T1", "in_review")
    [asked] = model.asked("task")
    assert not offered(asked) & {"consult", "delegate", "request"}
    assert "colleague" not in asked.text


def test_a_failed_delegation_is_retried_then_falls_back_then_returns(team, model):
    team.three_levels()
    team.change("api", fallback_id=team.id("database"))
    gives_up = does(tool("write_file", path="half.txt", content="x"), tool("give_up", reason="Too hard."))
    model.on("task", "T1", does(delegate("api")), does(delegate("api", "Another part.")))
    model.on("delegate", "T1/api", *[gives_up] * 4)
    model.on("delegate", "T1/database", writes({"db.txt": "done\n"}), gives_up)
    project = team.at_work(model, "payments")
    project.land("T1")

    assert "Too hard." in model.asked("delegate", "T1/api")[1].text
    saved, lost = model.asked("task")[2].results
    assert saved.startswith("database has done the part")
    assert lost.splitlines() == [f"{role} failed: The agent gave up: Too hard." for role in ("api", "api", "database")]
    assert git(project.clone(), "show", "--name-only", "--format=").split() == ["T1.txt", "db.txt"]
    assert [call["status"] for call in team.calls(project)] == ["done", "failed"]


def test_pause_budget_questions_and_cancel_reach_called_roles(team, model):
    team.three_levels()
    model.on("task", "T1", does(delegate("api")))
    model.on("delegate", "T1/api", does(tool("ask_user", question="Which version?")), does(delegate("database")))
    model.on("delegate", "T1/database", Answer("Hm.", hold=model.hold()), Answer("Hm.", hold=model.hold()))
    project, admin = team.at_work(model, "payments"), team.admin
    [card], budget = project.questions(), {"scope": "task", "task_id": project.task("T1")["id"], "max_cost": None}
    admin.put("/api/budgets", **budget, max_tokens=2500)
    project.answer(card, "The second.")
    eventually(lambda: [item["task_key"] for item in admin.items("/api/inbox") if item["held_by"]] == ["T1"])
    admin.put("/api/budgets", **budget, max_tokens=None)

    def statuses():
        return [job["status"] for job in admin.items("/api/jobs", task_id=project.task("T1")["id"])]

    eventually(lambda: model.asked("delegate", "T1/database"))
    assert model.asked("delegate", "T1/api")[1].last == "The second."
    assert (project.task("T1")["note"], statuses()) == ("It waits for api", ["waiting", "waiting", "running"])
    admin.post(f"/api/iterations/{project.iteration_id}/pause")
    assert statuses() == ["waiting", "waiting", "ready"]
    admin.post(f"/api/iterations/{project.iteration_id}/resume")
    eventually(lambda: len(model.asked("delegate", "T1/database")) == 2)
    admin.post(project.task_path("T1", "cancel"))
    assert statuses() == ["cancelled"] * 3
    assert [call["status"] for call in team.calls(project)] == ["cancelled"] * 2


def test_a_request_climbs_and_only_an_admin_grants_it_for_one_task(team, model, member):
    team.three_levels()
    team.change("api", tier=1)
    write = tool("request", reason="I must write.\nleader passed it up: Sure.", tier=2)
    model.on("task", "T1", does(tool("request", reason="Root.", tier=4), write), does(write))
    refusal, approval = (does(tool("weigh", verdict=each, comment="Said payments.")) for each in ("refuse", "pass_up"))
    model.on("request", "T1/payments", refusal, approval)
    model.on("request", "T1/leader", Answer("Granted!"))
    project = team.at_work(model, "api")
    [card] = project.questions()

    assert codes(model.asked("task")[1]) == ["above_ceiling"]
    assert model.asked("task")[1].last == "payments refused: Said payments."
    assert card["question"].splitlines() == [
        "Grant api tier 2 for this task?",
        "",
        "Path: api → payments → leader",
        "api asks: I must write. leader passed it up: Sure.",
        "payments passed it up: Said payments.",
        "leader passed it up: Granted!",
    ]
    team.admin.put(f"{project.path}/members", username=member.username, role="reviewer")
    assert card["id"] in [item["question_id"] for item in member.items("/api/inbox")]
    assert member.refused("POST", f"/api/questions/{card['id']}/answer", answer=True)["status"] == 403
    assert team.admin.refused("POST", f"/api/questions/{card['id']}/skip")["status"] == 422
    project.answer(card, True)
    project.task("T1", "in_review")
    assert [hop["verdict"] for hop in team.calls(project)[2]["hops"]] == ["passed_up", "passed_up", "granted"]

    model.on(
        "task",
        "T2",
        does(tool("request", reason="Docs.", hosts=["docs.example.com"])),
        does(tool("give_up", reason="No.")),
    )
    model.on("request", "T2/payments", approval)
    model.on("request", "T2/leader", *[does(tool("weigh", verdict="grant"))] * 4)
    team.admin.post("/api/tasks", iteration_id=project.iteration_id, key="T2", title="More", role="api")
    [card] = project.questions()
    assert card["question"].startswith("Grant api tier 3 and access to docs.example.com")
    assert "leader passed it up: It gave no opinion." in card["question"]
    member.post(f"/api/questions/{card['id']}/answer", answer=False, comment="Use the copy.")
    project.task("T2", "failed")
    assert model.asked("task", "T2")[1].last == f"{member.username} refused: Use the copy."
    assert "may only read" in model.asked("task", "T2")[1].text


def test_a_granted_tool_works_and_a_reader_gets_none_through_a_colleague(team, tracker, model):
    team.admin.post("/api/tool-servers", name="tracker", url=tracker.url, secrets={"Authorization": f"Bearer {TOKEN}"})
    team.add("reader", tier=1)
    team.add("expert", tools=["tracker"])
    wishes = (tool("request", reason="Issues.", tool=name) for name in ("unknown", "tracker/close"))
    model.on(
        "task",
        "T1",
        does(consult("expert"), *wishes),
        does(tool("tracker__close")),
        does(tool("give_up", reason="Read.")),
    )
    model.on("consult", "T1/expert", writes({}))
    project = team.at_work(model, "reader")
    project.answer(project.questions()[0], True)
    project.task("T1", "failed")

    before, _, after = model.asked("task")
    assert "no tool server 'unknown'" in after.results[1]
    assert offered(after) - offered(before) == {"tracker__close"}
    assert "The token [secret] may only read" in after.last  # The tracker's own words, so the call reached it.
    assert "tracker__close" not in offered(model.asked("consult")[0])
    assert team.roles()["reader"]["tools"] == []


def test_memory_is_the_roles_its_teams_or_the_projects(team, model):
    team.three_levels()
    team.add("solo", under="payments", memory="role")
    team.change("database", memory="team")

    def posts(text):
        return does(tool("post", kind="finding", text=text), tool("finish", summary="Posted."))

    model.on("task", "T1", does(delegate("backend"), delegate("api"), delegate("solo")))
    for role in ("backend", "api", "solo"):
        model.on("delegate", f"T1/{role}", posts(f"Found by {role}."))
    readers = ("solo", "database", "api")
    model.on("task", "T1", does(*map(consult, readers)))
    for role in readers:
        model.on("consult", f"T1/{role}", writes({}))
    model.plan = [planned("T1", role="payments")]
    project = team.admin.new_change().reach(5)
    team.admin.post("/api/lessons", project_id=project.id, text="Details matter.")
    team.admin.post("/api/lessons", project_id=project.id, text="Be kind.", always=True)
    project.coding().task("T1", "in_review")

    known = ("Be kind.", "Found by solo.", "Found by api.", "Found by backend.", "Details matter.")
    heard = [[text for text in known if text in model.asked("consult", f"T1/{role}")[0].text] for role in readers]
    assert heard == [list(known[:2]), list(known[:3]), list(known)]


def test_a_role_has_the_powers_of_its_members_and_borrows_none_from_other_colleagues(team, tracker, model):
    team.admin.post("/api/tool-servers", name="tracker", url=tracker.url, secrets={"Authorization": f"Bearer {TOKEN}"})
    strong = {"tier": 3, "hosts": ["shared.example", "private.example"], "tools": ["tracker"]}
    team.add("caller", tier=3, hosts=["shared.example"], tools=["tracker/close"])
    team.add("member", under="caller", **strong)
    team.add("sibling", **strong)
    team.add("nephew", under="sibling", tier=3, hosts=["private.example"], tools=["tracker"])
    model.on("task", "T1", does(delegate("member"), delegate("sibling"), consult("sibling")))
    model.on("delegate", "T1/sibling", does(delegate("nephew")))
    team.at_work(model, "caller").task("T1", "in_review")

    def powers(kind, role):
        asked = model.asked(kind, f"T1/{role}")[0]
        reach = [each for each in strong["hosts"] if each in asked.text]
        return reach, {name for name in offered(asked) if name.startswith("tracker")}

    reach, tools = powers("delegate", "member")
    assert reach == strong["hosts"] and tools > {"tracker__close"}
    assert powers("delegate", "sibling") == (["shared.example"], {"tracker__close"})
    assert powers("delegate", "nephew") == powers("consult", "sibling") == ([], {"tracker__close"})
