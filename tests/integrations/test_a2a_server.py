import asyncio
import io
import tarfile
from contextlib import asynccontextmanager
from threading import Event

import httpx2
import pytest
from a2a import types
from a2a.client import ClientConfig, create_client
from a2a.types import TaskState
from a2a.utils import errors

from gatecrew.addresses import public_trust
from support.model import Answer
from support.people import Person, Project

WORKING, INPUT_REQUIRED = TaskState.TASK_STATE_WORKING, TaskState.TASK_STATE_INPUT_REQUIRED


@asynccontextmanager
async def connected(person, token, **config):
    headers = {"Authorization": f"Bearer {token['token']}"}
    async with httpx2.AsyncClient(headers=headers, trust_env=False, verify=public_trust(), timeout=120) as http:
        yield await create_client(person.server.url, ClientConfig(httpx_client=http, **config)), http


def request(text, message_id="m1", **fields):
    fields.setdefault("parts", [types.Part(text=text)])
    message = types.Message(message_id=message_id, role=types.Role.ROLE_USER, **fields)
    return types.SendMessageRequest(message=message)


async def send(client, *message, **fields):
    return [event async for event in client.send_message(request(*message, **fields))]


def test_a_task_streams_to_each_gate_and_ends_with_its_delivery(member, model):
    first = member.new_project()
    token = member.post("/api/tokens", name="agent", integration=True, project_id=first.id)
    may_answer = Event()
    model.on("document", 0, lambda _: may_answer.wait(60) and Answer("# Goodbye"))

    async def run():
        async with connected(member, token) as (client, http):
            stream = client.send_message(request("Say goodbye too."))
            begun = await anext(stream)
            may_answer.set()
            *_, document, gate = [update async for update in stream]
            project = Project(member, first.id, begun.task.id)
            assert (begun.task.context_id, begun.task.status.state) == (first.id, WORKING)
            assert document.artifact_update.artifact.parts[0].text == project.documents(0)[0]["markdown"]
            assert gate.status_update.status.state == INPUT_REQUIRED
            link = f"{member.server.url}/projects/{first.id}/stages/0?iteration={project.iteration_id}"
            assert link in gate.status_update.status.message.parts[0].text

            with pytest.raises(errors.UnsupportedOperationError, match="only a person"):
                await send(client, "Approve.", "m2", task_id=project.iteration_id)
            updates = client.subscribe(types.SubscribeToTaskRequest(id=project.iteration_id))
            assert (await anext(updates)).task.status.state == INPUT_REQUIRED
            await asyncio.to_thread(project.reach, 8)
            *earlier, last = [update async for update in updates]
            assert last.status_update.status.state == TaskState.TASK_STATE_COMPLETED

            task = await client.get_task(types.GetTaskRequest(id=project.iteration_id))
            assert [each.artifact_id for each in task.artifacts] == [*(f"stage-{n}" for n in range(8)), "delivery"]
            assert task.artifacts[-1] in [each.artifact_update.artifact for each in earlier]
            package = await http.get(task.artifacts[-1].parts[0].url)
            with tarfile.open(fileobj=io.BytesIO(package.content)) as files:
                assert any(name.endswith("T1.txt") for name in files.getnames())
            with pytest.raises(errors.TaskNotCancelableError):
                await client.cancel_task(types.CancelTaskRequest(id=task.id))

    asyncio.run(run())


def test_tasks_are_sent_once_listed_and_cancelled_within_the_tokens_rights(member, admin, model):
    first, strangers = member.new_project(name="Private name"), admin.new_project()
    token = member.post("/api/tokens", name="ordinary")
    card = httpx2.get(f"{member.server.url}/.well-known/agent-card.json", trust_env=False)
    assert card.json()["capabilities"]["streaming"] and "Private name" not in card.text

    async def run():
        async with connected(member, token, streaming=False) as (client, _):
            extended = await client.get_extended_agent_card(types.GetExtendedAgentCardRequest())
            assert [skill.name for skill in extended.skills[2:]] == ["Private name"]
            [sent] = await send(client, "More.", metadata={"project": "Private name"})
            assert sent.task.status.state == INPUT_REQUIRED
            assert await send(client, "More.") == [sent]

            [proposed] = await send(client, "A typo.", "m2", metadata={"track": "short"})
            [proposal] = member.items("/api/proposals", project_id=first.id)
            assert f"/proposals/{proposal['id']}" in proposed.message.parts[0].text
            for fault, fields in (
                (errors.InvalidParamsError, {"context_id": strangers.id}),
                (errors.InvalidParamsError, {"metadata": {"track": "fast"}}),
                (errors.InvalidParamsError, {"parts": [types.Part(text=" ")]}),
                (errors.ContentTypeNotSupportedError, {"parts": [types.Part(raw=b"x")]}),
                (errors.TaskNotFoundError, {"task_id": strangers.iteration_id}),
            ):
                with pytest.raises(fault):
                    await send(client, "More.", "m3", **fields)

            with pytest.raises(errors.TaskNotCancelableError, match="did not open"):
                await client.cancel_task(types.CancelTaskRequest(id=first.iteration_id))
            cancelled = await client.cancel_task(types.CancelTaskRequest(id=sent.task.id))
            assert cancelled.status.state == TaskState.TASK_STATE_CANCELED
            page = await client.list_tasks(types.ListTasksRequest(page_size=1))
            rest = await client.list_tasks(types.ListTasksRequest(page_token=page.next_page_token))
            assert [task.id for task in (*page.tasks, *rest.tasks)] == [sent.task.id, first.iteration_id]
            assert (page.total_size, rest.next_page_token) == (2, "")
            for state, ids in ((INPUT_REQUIRED, [first.iteration_id]), (WORKING, [])):
                assert [
                    task.id for task in (await client.list_tasks(types.ListTasksRequest(status=state))).tasks
                ] == ids

        async with connected(member, token) as (client, _):
            updates = client.subscribe(types.SubscribeToTaskRequest(id=first.iteration_id))
            await anext(updates)
            member.delete(f"/api/tokens/{token['id']}")
            first.start(0)
            with pytest.raises(errors.A2AError, match="not valid"):
                await anext(updates)

    asyncio.run(run())


def test_a_task_is_followed_on_another_dispatcher_and_outlasts_its_own(
    start_server, postgresql_server, model, tmp_path
):
    shared = {"GATECREW_HOME": tmp_path / "data", "GATECREW_DATABASE_URL": postgresql_server.new_database()}
    here, there = (Person(start_server(**shared)) for _ in range(2))
    first, token = here.new_project(), here.post("/api/tokens", name="agent", integration=True)

    async def run():
        async with connected(here, token, streaming=False) as (sender, _), connected(there, token) as (follower, _):
            [sent] = await send(sender, "More.")
            updates = follower.subscribe(types.SubscribeToTaskRequest(id=sent.task.id))
            assert (await anext(updates)).task.artifacts == sent.task.artifacts
            await sender.cancel_task(types.CancelTaskRequest(id=sent.task.id))
            here.server.kill()
            assert [update.status_update.status.state async for update in updates] == [TaskState.TASK_STATE_CANCELED]
            waiting = await follower.list_tasks(types.ListTasksRequest(status=INPUT_REQUIRED, include_artifacts=True))
            assert [task.id for task in waiting.tasks] == [first.iteration_id]

    asyncio.run(run())


def test_a_malformed_request_is_answered_and_not_logged(member):
    token, logged = member.post("/api/tokens", name="agent", integration=True), len(member.server.log)
    headers = {"Authorization": f"Bearer {token['token']}", "A2A-Version": "1.0"}
    for code, body in ((-32600, {"id": 1}), (-32602, {"jsonrpc": "2.0", "method": "GetTask", "params": {"id": 5}})):
        assert member.http.post("/a2a", json={"id": 1} | body, headers=headers).json()["error"]["code"] == code
    assert "jsonrpc_dispatcher" not in member.server.log[logged:]
    assert "A2A tracing is deprecated" not in member.server.log
