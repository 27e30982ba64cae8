from datetime import timedelta
from runpy import run_path

import pytest
from sqlalchemy import delete, select, text

from api.operations import on_databases
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.database import tables  # noqa: F401 - Saving a row needs the tables that it refers to.
from gatecrew_dispatcher.database.base import now
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.migrate import MIGRATIONS
from gatecrew_dispatcher.usage.models import ModelCall, UsageTotal
from gatecrew_dispatcher.usage.prices import Tariff
from support.people import Person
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


@on_databases("sqlite", "postgresql")
def test_every_grouping_adds_up(world):
    rows = {
        by: world.owner.items("/api/usage", by=by, days=2) for by in ("project", "iteration", "stage", "model", "day")
    }
    assert len({sum(row["calls"] for row in found) for found in rows.values()}) == 1
    assert [row["label"] for row in rows["iteration"]] == ["1", "2", "outside projects"]
    assert rows["day"][-1]["key"] == world.project.events(type="document.created")[-1]["created_at"][:10]
    assert [row["label"] for row in world.owner.items("/api/usage", by="task")] == ["T1", "TEST1", "RELEASE1"]
    assert world.owner.items("/api/usage", by="task", iteration_id=world.project.iteration_id) == []


def test_the_totals_agree_with_the_calls_after_a_migration_and_within_a_day(start_server, model):
    server = start_server()
    admin, database = Person(server), Database(server.database_url, server.home)
    project = admin.new_project().reach(3)
    eventually(lambda: all(job["status"] == "done" for job in admin.items("/api/jobs", project_id=project.id)))
    kept_as_they_came = admin.items("/api/usage", by="stage")
    with database.write() as session:
        older, newer, *recent = session.scalars(select(ModelCall)).all()
        edge = now() - timedelta(days=2)
        older.created_at, newer.created_at = edge - timedelta(minutes=1), edge + timedelta(minutes=10)
        session.flush()
        session.execute(delete(UsageTotal))
        session.execute(text(run_path(next(MIGRATIONS.glob("versions/*_usage_totals*")))["_TOTALS_OF_EARLIER_CALLS"]))
    database.engine.dispose()

    assert admin.items("/api/usage", by="stage") == kept_as_they_came
    calls = [sum(row["calls"] for row in admin.items("/api/usage", by="day", days=days)) for days in (1, 2, 3)]
    assert calls == [len(recent), len(recent) + 1, len(recent) + 2]
    assert admin.items("/api/usage", by="day")[0]["key"] == older.created_at.date().isoformat()
