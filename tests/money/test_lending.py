"""What a tenant can spend and run of the operator's, and that it stops when told to."""

import pytest

from gatecrew.model.messages import Usage
from previews.shop import is_closed, started
from support.chats import Chat
from support.model import Answer
from support.people import Person
from support.server import eventually


def monthly(person):
    return next(each for each in person.items("/api/budgets") if each["scope"] == "month")


def test_a_lent_model_has_a_budget_that_the_tenant_cannot_raise(start_server, model):
    operator = Person(start_server(GATECREW_LENT_BUDGET_TOKENS=1000))
    tenant = operator.new_tenant()
    tenant.put("/api/budgets", scope="month", max_cost=None, max_tokens=None)
    operator.patch(tenant.organisation, borrows_model=True)
    assert (monthly(tenant)["max_cost"], monthly(tenant)["max_tokens"]) == (100, 1000)
    for limits in ({"max_cost": 101, "max_tokens": 1000}, {"max_cost": 100, "max_tokens": None}):
        assert tenant.refused("PUT", "/api/budgets", scope="month", **limits)["code"] == "lent_budget"
    tenant.put("/api/budgets", scope="month", max_cost=5, max_tokens=1000)
    assert monthly(tenant)["max_cost"] == 5

    assert "whoever runs the server" in Chat(tenant, "Hello").reply()["error"]
    (project := tenant.new_project()).start(0)
    eventually(lambda: project.events(type="budget.reached"))
    assert not model.requests

    # Another organisation's budgets neither hold nor wake it.
    operator.put("/api/budgets", scope="month", max_cost=None, max_tokens=None)
    operator.new_project().reach(1)
    assert len(project.events(type="budget.reached")) == 1


def test_a_provider_cannot_hand_spending_back():
    usage = Usage(model="theirs", input_tokens=-(10**9), output_tokens=-1)
    assert (usage.input_tokens, usage.output_tokens) == (0, 0)


@pytest.mark.parametrize("change", [{"suspended": True}, {"borrows_model": False}], ids=str)
def test_running_jobs_and_chats_stop_using_the_model(admin, model, change):
    tenant = admin.new_tenant(borrows_model=True)
    model.on("chat", "outside", Answer("Half", hold=model.hold()))
    model.on("document", 0, Answer("# Half", hold=model.hold()))
    chat, project = Chat(tenant, "Hello"), tenant.new_project()
    project.start(0)
    chat.has_written("Half")
    eventually(lambda: model.asked("document"))

    admin.patch(tenant.organisation, **change)
    admin.patch(tenant.organisation, borrows_model=False, suspended=False)
    assert chat.turns()[0]["status"] == "stopped"
    assert "No model" in project.stage(0, "failed")["error"]


@pytest.mark.parametrize("change", [{"suspended": True}, {"borrows_workers": False}], ids=str)
def test_a_preview_leaves_the_servers_machine(admin, change):
    tenant = admin.new_tenant(borrows_workers=True, borrows_model=True)
    project = tenant.new_change(run={"command": "python3 -m http.server --bind 127.0.0.1 $PORT"}).coding()
    preview = started(project, commit=project.task("T1", "in_review")["commit"])
    assert preview["status"] == "running"
    admin.patch(tenant.organisation, **change)
    eventually(lambda: is_closed(preview))
