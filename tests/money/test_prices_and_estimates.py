import pytest

from gatecrew.model.endpoint import PRESETS
from gatecrew.model.messages import Usage
from gatecrew_dispatcher.usage.estimates import cost_in_calls
from gatecrew_dispatcher.usage.prices import Tariff, published_prices
from support.model import planned

OPENAI = "https://api.openai.com/v1"


def test_published_prices_apply_at_the_providers_own_address_until_a_person_enters_one():
    usage = Usage(model="gpt-4o", input_tokens=1_000_000, cached_tokens=400_000, output_tokens=100_000)
    listed = published_prices("gpt-4o", OPENAI)

    def cost(base_url, **prices):
        return Tariff(base_url=base_url, **prices).cost(usage)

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
    assert guess == {"tasks": 5, "basis": 0, "tokens": 200_000, "cost": 3.125, "seconds": 4 * 180}

    project.reach(8)
    forecast = admin.get("/api/usage/estimate", project_id=project.id)
    calls = admin.items("/api/usage/calls", project_id=project.id)
    assert forecast["estimate"] == guess
    assert forecast["actual"]["tokens"] == 1100 * (len(calls) - 5)
    assert {round(call["cost"], 4) for call in calls} == {0.02}
    assert "| Estimated | 200,000 | $3.12 | 12.0 |\n| Actual |" in project.documents(7)[0]["markdown"]
    assert [(each["label"], each["calls"]) for each in admin.items("/api/usage", by="user")] == [
        (admin.username, len(calls))
    ]

    project.next_iteration().reach(5)
    learnt = admin.get("/api/usage/estimate", project_id=project.id)["estimate"]
    assert learnt["basis"] == 5
    assert 5 * 1100 <= learnt["tokens"] <= 5 * 2200


def test_an_unknown_price_is_unknown_and_not_zero(member):
    project = member.new_change().reach(6)
    forecast = member.get("/api/usage/estimate", project_id=project.id)
    assert forecast["estimate"]["cost"] is forecast["actual"]["cost"] is None


@pytest.mark.parametrize("entered", ["input_price", "cached_price", "output_price"])
def test_entering_one_price_leaves_the_other_published_ones(entered):
    name, url = "claude-sonnet-4-5", PRESETS["anthropic"].base_url
    usage = Usage(model=name, input_tokens=100_000, cached_tokens=60_000, cache_write_tokens=30_000, output_tokens=500)
    same = Tariff(base_url=url, **{entered: getattr(published_prices(name, url), entered)})
    assert same.cost(usage) == pytest.approx(Tariff(base_url=url).cost(usage))
    assert Tariff(base_url=url, input_price=0, output_price=0).cost(usage) == 0


def test_a_gemini_model_has_its_price_under_the_name_that_gemini_lists():
    url = PRESETS["gemini"].base_url
    assert published_prices("models/gemini-2.5-pro", url) == published_prices("gemini-2.5-pro", url) is not None


def test_an_estimate_is_not_priced_at_the_rates_for_long_contexts():
    task, tariff = (
        Usage(model="gemini-3-pro-preview", input_tokens=1_000_000),
        Tariff(base_url=PRESETS["gemini"].base_url),
    )
    usual = published_prices(task.model, tariff.base_url).input_price
    assert tariff.cost(task) > cost_in_calls(task, 20, tariff) == pytest.approx(usual)
