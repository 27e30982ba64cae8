import pytest

from gatecrew.model.messages import Usage
from gatecrew_dispatcher.usage.prices import Tariff
from support.server import eventually


def test_cost_follows_the_price_at_the_time_of_each_call(admin, model):
    provider = admin.post("/api/providers", base_url=model.url)
    saved = admin.post("/api/models", provider_id=provider["id"], name="priced", input_price=2, output_price=10)
    admin.put("/api/assignments", model_id=saved["id"])
    project = admin.new_project()
    for number, change in enumerate([{}, {"cached_price": 0.5}, {"input_price": None}]):
        admin.patch(f"/api/models/{saved['id']}", **change)
        project.reach(number).finish(number)
        eventually(lambda: all(job["status"] == "done" for job in admin.items("/api/jobs", project_id=project.id)))

    stages = admin.items("/api/usage", by="stage", project_id=project.id)
    # Each call has 1,000 input tokens, 400 of them cached, and 100 output tokens.
    assert [row["cost"] and row["cost"] / row["calls"] for row in stages] == pytest.approx([0.003, 0.0024, None])
    [total], calls = admin.items("/api/usage"), len(model.requests)
    assert (total["label"], total["calls"], total["unpriced_calls"]) == ("Greeter", calls, stages[2]["calls"])
    assert [total[f"{kind}_tokens"] / calls for kind in ("input", "cached", "output")] == [1000, 400, 100]


def test_counts_that_do_not_add_up_never_give_a_negative_cost():
    prices = Tariff(base_url="", input_price=10, cached_price=1, output_price=10)
    assert prices.cost(Usage(model="odd", input_tokens=10, cached_tokens=1000)) == pytest.approx(0.001)


def test_every_grouping_adds_up(world):
    rows = {
        by: world.owner.items("/api/usage", by=by, days=2) for by in ("project", "iteration", "stage", "model", "day")
    }
    assert len({sum(row["calls"] for row in found) for found in rows.values()}) == 1
    assert [row["label"] for row in rows["iteration"]] == ["1", "2"]
    assert rows["day"][-1]["key"] == world.project.events(type="document.created")[-1]["created_at"][:10]
    assert [row["label"] for row in world.owner.items("/api/usage", by="task")] == ["T1", "TEST1", "RELEASE1"]
    assert world.owner.items("/api/usage", by="task", iteration_id=world.project.iteration_id) == []
