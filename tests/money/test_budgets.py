from support.model import does, planned, tool
from support.people import Person
from support.server import eventually

# The scripted model reports 1,000 input tokens, 400 of them cached, and 100 output tokens for every call.
PRICES = {"input_price": 100, "cached_price": 100, "output_price": 1000, "max_output_tokens": 100}


def budget(person, scope, **holder):
    return next(each for each in person.items("/api/budgets", **holder) if each["scope"] == scope)


def test_sixteen_agents_stop_inside_one_budget_and_finish_when_it_is_raised(admin, model, save_model):
    def write_one_more(asked):
        if lifted.is_set() and asked.results:
            return does(tool("finish", summary="Done."))
        return does(tool("write_file", path=f"{asked.subject}-{len(asked.results)}", content="x"))

    def set_limit(**limit):
        admin.put("/api/budgets", scope="iteration", **holder, **{"max_cost": None, "max_tokens": None} | limit)

    def spent(unit):
        return budget(admin, "iteration", **holder)[f"spent_{unit}"]

    def stop_within(unit, room):
        set_limit(**{f"max_{unit}": (limit := spent(unit) + room)})
        if project.stage(5)["status"] == "ready":
            project.start(5)
        eventually(lambda: spent(unit) > limit - room / 4 and statuses() == {"waiting"}, lambda: (spent(unit), limit))
        assert spent(unit) <= limit
        assert "iteration's budget is reached" in project.task("T3")["note"]
        assert [item["kind"] for item in admin.items("/api/inbox")] == ["budget_reached"]

    def statuses():
        return {task["status"] for task in project.tasks().values()}

    save_model(**PRICES)
    model.plan, lifted = [planned(f"T{number}") for number in range(16)], model.hold()
    for task in model.plan:
        model.on("task", task["key"], *[write_one_more] * 50)
    project = admin.new_project().reach(5)
    holder = {"iteration_id": project.iteration_id}
    stop_within("tokens", 20_000)
    stop_within("cost", 3.5)

    lifted.set()
    set_limit()
    eventually(lambda: statuses() == {"in_review"})
    for key in project.tasks():
        [revision] = project.revisions(key)
        files = admin.get(f"/api/revisions/{revision['id']}/diff")["files"]
        assert len(files) == len(model.asked("task", key)) - 1, f"{key} lost or repeated a step"


def test_budgets_are_on_by_default_and_the_nearest_one_applies(admin, member):
    project = member.new_change().reach(5)
    task = {"task_id": project.task("T1")["id"]}
    assert [(each["scope"], each["max_cost"], each["can_change"]) for each in member.items("/api/budgets", **task)] == [
        ("task", 20, True),
        ("iteration", 100, True),
        ("user", 500, False),
    ]
    member.put("/api/budgets", scope="task", project_id=project.id, max_cost=1, max_tokens=10)
    project.start(5)
    assert "task's budget is reached: 0 of 10 tokens" in project.task("T1", "waiting")["note"]
    member.put("/api/budgets", scope="task", **task, max_cost=None, max_tokens=10**6)
    project.task("T1", "in_review")
    member.delete("/api/budgets", scope="task", **task)
    assert budget(member, "task", **task)["max_tokens"] == 10


def test_a_users_month_is_an_admins_to_raise_and_outlives_their_projects(admin, member):
    first = member.new_project()
    first.finish(0)
    member.delete(first.path, confirm="Greeter")
    assert budget(member, "user")["spent_tokens"] == 1100
    mine = {"scope": "user", "user_id": member.id, "max_cost": None}
    assert member.refused("PUT", "/api/budgets", **mine, max_tokens=None)["status"] == 403
    admin.put("/api/budgets", **mine, max_tokens=1200)

    second = member.new_project()
    second.start(0)
    assert "owner's monthly budget" in eventually(lambda: second.stage(0)["note"])
    admin.put("/api/budgets", **mine, max_tokens=None)
    second.stage(0, "in_review")


def test_raising_the_default_for_the_month_takes_effect_on_restart(start_server):
    server = start_server(GATECREW_MONTH_BUDGET_TOKENS=1)
    project = Person(server).new_project()
    project.start(0)
    assert "organisation's monthly budget" in eventually(lambda: project.stage(0)["note"])
    server.stop()
    del server.environment["GATECREW_MONTH_BUDGET_TOKENS"]
    server.start()
    project.stage(0, "in_review")
