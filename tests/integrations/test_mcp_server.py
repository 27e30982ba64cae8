import asyncio
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from gatecrew.addresses import public_trust
from support.people import Person, Project


@asynccontextmanager
async def connected(server, token, **options):
    async with (
        httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {token}"}, trust_env=False, verify=public_trust(), timeout=60
        ) as http,
        Client(streamable_http_client(f"{server.url}/mcp", http_client=http), **options) as client,
    ):
        yield client


class Assistant:
    """Each call is a connection of its own, as the server keeps no session."""

    def __init__(self, person, **token):
        self.server, self.token = person.server, person.post("/api/tokens", name="editor", **token)["token"]

    def ask(self, request, **options):
        async def run():
            async with connected(self.server, self.token, **options) as client:
                return await request(client)

        return asyncio.run(run())

    def call(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert not result.is_error, result.content
        return result.structured_content

    def refused(self, tool, **arguments):
        result = self.ask(lambda client: client.call_tool(tool, arguments))
        assert result.is_error
        return result.content[0].text


def test_an_assistant_starts_work_and_reads_it_while_a_person_decides(member, model):
    first, other = member.new_project(), member.new_project(name="Other")
    assistant = Assistant(member, integration=True, project_id=first.id)
    assert [each["name"] for each in assistant.call("list_projects")["items"]] == ["Greeter"]
    assert "no such iteration" in assistant.refused("get_status", iteration_id=other.iteration_id)

    started = assistant.call("start_iteration", brief="\ufeff说再见。\r\n")["iteration"]
    assert started["brief"] == "说再见。"
    project, which = Project(member, first.id, started["id"]), {"iteration_id": started["id"]}
    project.stage(0, "in_review")
    [wait] = assistant.call("get_status", **which)["waiting"]
    assert wait["url"] == f"{member.server.url}/projects/{first.id}/stages/0?iteration={started['id']}"
    markdown = project.documents(0)[0]["markdown"]
    assert assistant.call("read_document", stage=0, **which)["result"] == markdown
    assert assistant.call("read_document", stage=0, offset=5, **which)["result"] == markdown[5:]
    assert "no document yet" in assistant.refused("read_document", stage=1, **which)

    project.coding().task("T1", "in_review")
    task = assistant.call("list_tasks", **which)["items"][0]
    assert "+++ b/T1.txt" in assistant.call("read_diff", task_id=task["id"])["result"]
    assert assistant.call("abandon_iteration", **which)["iteration"]["status"] == "abandoned"
    assert [each["status"] for each in assistant.call("list_iterations")["items"]] == ["abandoned", "open"]


def test_even_an_ordinary_token_waives_nothing_over_mcp(member, model):
    project, assistant = member.new_project(), Assistant(member)
    for mode in ("auto", "legacy"):
        tools = assistant.ask(lambda client: client.list_tools(), mode=mode).tools
        writing = {tool.name for tool in tools if not tool.annotations.read_only_hint}
        assert writing == {"start_iteration", "propose_small_change", "abandon_iteration"}
    assert "did not open" in assistant.refused("abandon_iteration", iteration_id=project.iteration_id)
    assert "can only read" in Assistant(member, read_only=True).refused("start_iteration", brief="More.")

    proposed = assistant.call("propose_small_change", brief="Fix the typo\n\nIn the README.")
    assert assistant.call("propose_small_change", brief="Fix the typo\n\nIn the README.") == proposed
    assert len(member.items("/api/iterations", project_id=project.id)) == 1
    member.post(f"/api/proposals/{proposed['id']}/accept", version=1)
    opened = assistant.call("get_proposal", proposal_id=proposed["id"])["iteration_id"]
    iteration = member.get(f"/api/iterations/{opened}")
    assert (iteration["track"], iteration["brief"]) == ("short", "Fix the typo\n\nIn the README.")

    member.new_project(name="Other")
    assert "several projects" in assistant.refused("list_iterations")
    assert len(assistant.call("list_iterations", project="Other")["items"]) == 1


def test_the_protocols_take_an_api_token_and_no_other_sites_page(member):
    program = Person(member.server, token=Assistant(member, integration=True).token)
    for path in ("/mcp", "/a2a"):
        assert httpx2.post(member.server.url + path, json={}, trust_env=False).status_code == 401
        assert member.refused("POST", path)["code"] == "needs_api_token"
        assert program.http.post(path, json={}, headers={"Origin": "http://site.test"}).json()["code"] == "wrong_origin"
    assert program.http.get("/mcp", headers={"Origin": member.server.url}).status_code == 405


def test_over_rest_an_integration_opens_starts_and_abandons_only_its_own(member, model):
    first = member.new_project()
    program = Person(member.server, token=Assistant(member, integration=True).token)
    short = program.refused("POST", "/api/iterations", project_id=first.id, brief="Quick.", track="short")
    assert short["code"] == "integration_token"
    assert len(member.items("/api/iterations", project_id=first.id)) == 1

    own = Project(program, first.id, first.iteration_id).next_iteration()
    own.start(0)
    Project(member, first.id, own.iteration_id).approve(0)
    assert program.refused("POST", own.stage_path(1, "start"))["code"] == "integration_token"
    assert program.post(f"/api/iterations/{own.iteration_id}/abandon")["status"] == "abandoned"
    assert member.refused("POST", "/api/tokens", name="tied", project_id=first.id)["field"] == "project_id"
