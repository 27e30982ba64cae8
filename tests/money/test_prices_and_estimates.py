import pytest

from gatecrew.model.messages import Usage
from gatecrew_dispatcher.providers.models import Model, Provider
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.usage.prices import cost_of, published_prices
from support.model import planned

OPENAI = "https://api.openai.com/v1"


def test_published_prices_apply_at_the_providers_own_address_until_a_person_enters_one():
    usage = Usage(model="gpt-4o", input_tokens=1_000_000, cached_tokens=400_000, output_tokens=100_000)
    listed = published_prices("gpt-4o", OPENAI)

    def cost(base_url, **prices):
        return cost_of(usage, Model(name="gpt-4o", provider=Provider(base_url=base_url), **prices), Settings())

    assert 0 < listed.cached_price < listed.input_price < listed.output_price
    assert cost(OPENAI) == pytest.approx(
        0.6 * listed.input_price + 0.4 * listed.cached_price + 0.1 * listed.output_price
    )
    assert cost(OPENAI, input_price=1, cached_price=0) == pytest.approx(0.6 + 0.1 * listed.output_price)
    assert cost("https://gateway.example/v1") is cost("http://127.0.0.1:11434/v1") is None
    assert published_prices("no-such-model", OPENAI) is None


def test_the_plans_gate_has_an_estimate_and_delivery_shows_it_beside_the_actual(admin, model, save_model):
    save_model(input_price=10, output_price=100)
    model.plan = [planned("A"), planned("B", "A"), planned("C")]
    project = admin.new_project().reach(4)
    assert admin.get("/api/usage/estimate", project_id=project.id)["estimate"] is None
    project.finish(4)
    guess = admin.get("/api/usage/estimate", project_id=project.id)["estimate"]
    assert guess == {"tasks": 5, "basis": 0, "tokens": 800_000, "cost": 12.5, "seconds": 4 * 180}

    project.reach(8)
    forecast = admin.get("/api/usage/estimate", project_id=project.id)
    calls = admin.items("/api/usage/calls", project_id=project.id)
    assert forecast["estimate"] == guess
    assert forecast["actual"]["tokens"] == 1100 * (len(calls) - 5)
    assert {round(call["cost"], 4) for call in calls} == {0.02}
    assert "| Estimated | 800,000 | $12.50 | 12.0 |\n| Actual |" in project.documents(7)[0]["markdown"]
    assert [(each["label"], each["calls"]) for each in admin.items("/api/usage", by="user")] == [
        (admin.username, len(calls))
    ]

    project.next_iteration().reach(5)
    learnt = admin.get("/api/usage/estimate", project_id=project.id)["estimate"]
    assert learnt["basis"] == 5
    assert 5 * 1100 <= learnt["tokens"] <= 5 * 2200


def test_an_unknown_price_is_unknown_and_not_zero(member):
    project = member.new_project().reach(6)
    forecast = member.get("/api/usage/estimate", project_id=project.id)
    assert forecast["estimate"]["cost"] is forecast["actual"]["cost"] is None
