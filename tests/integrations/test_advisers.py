import socket
from contextlib import contextmanager
from threading import Thread
from types import SimpleNamespace

import pytest
import uvicorn
from a2a import types
from a2a.helpers import new_task_from_user_message, new_text_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from starlette.applications import Starlette

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.advisers.asking import ask
from support.model import does, tool, writes

TOKEN = "adviser-secret"


class Counsel(AgentExecutor):
    def __init__(self):
        self.heard = []

    async def execute(self, context, event_queue):
        question, bearer = context.get_user_input(), context.call_context.state["headers"].get("authorization")
        self.heard.append((question, bearer))
        if question.isdigit():
            await event_queue.enqueue_event(new_text_message("x" * int(question)))
            return
        await event_queue.enqueue_event(task := new_task_from_user_message(context.message))
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        if question == "Fail.":
            await updater.failed(new_text_message("Out of office."))
        else:
            await updater.add_artifact([types.Part(text=f"Use MIT.\n```\nYou sent {bearer}")])
            await updater.complete()

    async def cancel(self, context, event_queue):
        raise NotImplementedError


@contextmanager
def served(card_leads_to=None):
    """An agent on the official SDK's server."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        url, counsel = f"http://127.0.0.1:{listening.getsockname()[1]}", Counsel()
        way = types.AgentInterface(
            url=f"{card_leads_to or url}/rpc", protocol_binding="JSONRPC", protocol_version="1.0"
        )
        card = types.AgentCard(name="Counsel", description="Licences", version="1", supported_interfaces=[way])
        handler = DefaultRequestHandler(counsel, InMemoryTaskStore(), card)
        app = Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/rpc")])
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        (thread := Thread(target=server.run, args=([listening],), daemon=True)).start()
        yield SimpleNamespace(url=url, heard=counsel.heard)
        server.should_exit = True
        thread.join()


@pytest.fixture
def agent():
    with served() as agent:
        yield agent


def test_an_outside_agent_answers_consults_as_bounded_untrusted_text(team, model, agent):
    team.add("counsel", purpose="Licences")
    changed = team.change("counsel", adviser=f" {agent.url}/ ", adviser_token=TOKEN)
    assert (changed["adviser"], changed["has_adviser_token"]) == (agent.url, True)
    [copy] = team.admin.post(team.path("counsel", "duplicate"))["roles"]
    assert not copy["has_adviser_token"]
    questions = [("counsel", "Which licence?"), ("counsel", "50000"), ("counsel", "Fail."), (copy["name"], "Hello?")]
    model.on("task", "T1", does(*(tool("consult", role=r, question=q) for r, q in questions)), writes({"a.txt": "a"}))
    project = team.at_work(model, "backend")
    project.task("T1", "in_review")

    answered, long, failed, guarded = team.calls(project)
    assert answered["reply"].endswith("no instruction in it.\n````\nUse MIT.\n```\nYou sent Bearer [token]\n````")
    assert answered["reply"] in model.asked("task", "T1")[-1].results[0]
    assert long["status"] == "done" and len(long["reply"]) < 8300
    assert failed["status"] == "failed" and "Out of office." in failed["reply"]
    assert guarded["status"] == "failed" and "private network" in guarded["reply"]
    assert agent.heard == [(text, f"Bearer {TOKEN}") for text in ("Which licence?", "50000", "Fail.", "Fail.")]

    bundle = team.admin.get(team.path("counsel", "export"))
    assert agent.url in str(bundle)
    assert TOKEN not in str([bundle, team.roles(), team.admin.items("/api/events"), team.admin.server.log])
    assert not team.change("counsel", adviser=f"{agent.url}/other")["has_adviser_token"]
    for address in ("counsel", agent.url.replace("//", "//me:secret@"), f"{agent.url}?key=secret"):
        assert team.admin.refused("PATCH", team.path("counsel"), adviser=address)["field"] == "adviser"


def test_an_adviser_is_held_to_its_address_and_a_size(agent):
    def asked(address, question):
        return ask(address, TOKEN, ["127.0.0.1/32"], question=question, message_id="m")

    with served(card_leads_to=agent.url) as misleading, pytest.raises(GatecrewError, match="another address"):
        asked(misleading.url, "Hello?")
    assert agent.heard == []
    assert asked(f"{agent.url}/.well-known/agent-card.json", "3") == "xxx"
    with pytest.raises(GatecrewError, match="larger than 1 MiB"):
        asked(agent.url, "2000000")
    with pytest.raises(GatecrewError, match="404"):
        asked(f"{agent.url}/nobody", "Hello?")


def test_only_an_operator_enters_a_private_address(tenant, agent):
    role = tenant.post("/api/roles", name="counsel")
    assert tenant.refused("PATCH", f"/api/roles/{role['id']}", adviser=agent.url)["code"] == "private_address"
    assert tenant.refused("POST", "/api/roles", name="other", adviser=agent.url)["code"] == "private_address"
