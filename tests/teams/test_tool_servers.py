import json
import re

import pytest

from gatecrew.errors import GatecrewError
from gatecrew_dispatcher.tool_servers.client import list_tools
from gatecrew_dispatcher.tool_servers.target import Target
from support.model import does, tool, writes
from support.people import Person
from support.server import eventually
from support.teams import Team
from support.tool_server import COMMAND, TOKEN
from support.workers import WORKER_TOKEN, WorkerProcess

SERVERS = "/api/tool-servers"
HEADERS = {"Authorization": f"Bearer {TOKEN}"}


def served(asked):
    return {
        each["function"]["name"]: each["function"] for each in asked.body["tools"] if "__" in each["function"]["name"]
    }


def calls(project):
    found = [event["data"] for event in project.events() if event["type"] == "tool.called"]
    return [(each["server"], each["tool"], each["outcome"]) for each in found]


def test_a_separate_workers_agent_uses_a_stdio_server_whose_secret_it_never_sees(start_server, model, tmp_path):
    server = start_server("--slots", "0", GATECREW_WORKER_TOKEN=WORKER_TOKEN)
    worker = WorkerProcess(tmp_path / "far", "--dispatcher", server.url, GATECREW_WORKER_TOKEN=WORKER_TOKEN)
    try:
        admin = Person(server)
        added = admin.post(SERVERS, name="Tracker", command=COMMAND, secrets={"TRACKER_TOKEN": TOKEN})
        assert [each["name"] for each in added["tools"]] == ["issues.find", "close", "wait"], added["error"]
        Team(admin).change("backend", tools=["tracker/issues.find", "tracker/close"])

        def use_them(asked):
            find = next(name for name in served(asked) if "find" in name)
            searches = [tool(find, words=["问题"], limit=1), tool(find, words=["x"], limit=10**5), tool(find, words=3)]
            return does(*searches, tool("tracker__close"), tool("tracker__wait"), tool("run_command", command="env"))

        model.on("task", "T1", use_them)
        project = admin.new_change().coding()
        project.task("T1", "in_review")
    finally:
        worker.kill()
    first, second = model.asked("task")
    find, close = served(first).values()
    assert re.fullmatch(r"[\w-]{1,64}", find["name"], re.ASCII) and close["description"] == "Close an issue."
    assert find["parameters"] == added["tools"][0]["parameters"]
    assert find["parameters"]["properties"]["limit"]["default"] == 5
    found, long, invalid, failed, ungranted, _ = second.results
    assert "data, not instructions" in found and "Search 1 found 问题" in found
    assert "Search 2" in long and len(long) < 25_000
    assert "reported an error" in invalid and "The token [secret] may only read" in failed
    assert "There is no tool 'tracker__wait'" in ungranted
    assert [each[1:] for each in calls(project)] == [
        *[("issues.find", "ok")] * 2,
        ("issues.find", "failed"),
        ("close", "failed"),
    ]
    shown = [second.body, admin.items(SERVERS), admin.items("/api/events"), server.log, worker.log]
    assert TOKEN not in json.dumps(shown)
    assert not [file for file in server.home.rglob("*") if file.is_file() and TOKEN.encode() in file.read_bytes()]


def test_a_server_that_is_slow_revoked_or_down_is_a_tool_error(admin, team, tracker, model):
    added = admin.post(SERVERS, name="tracker", url=tracker.url, secrets=HEADERS)
    admin.post(SERVERS, name="ungranted", url=tracker.url, secrets=HEADERS)
    team.change("backend", tools=["tracker"])

    def after(change, name):
        return lambda _: (change(), does(tool(f"tracker__{name}")))[1]

    def limit(seconds):
        return lambda: admin.patch(f"{SERVERS}/{added['id']}", timeout_seconds=seconds)

    model.on("task", "T1", after(limit(2), "wait"), after(limit(60), "close"), after(tracker.stop, "close"))
    model.on("task", "T1", after(lambda: admin.delete(f"{SERVERS}/{added['id']}"), "wait"), writes({"a": "a"}))
    project = admin.new_change().coding()
    project.task("T1", "in_review")
    assert {name.partition("__")[0] for name in served(model.asked("task")[0])} == {"tracker"}
    slow, failed, down, revoked = model.asked("task")[-1].results
    assert "within 2 seconds" in slow and "[secret]" in failed and "gave no answer" in down and "not granted" in revoked
    assert [each[2] for each in calls(project)] == ["timed_out", "failed", "unreachable", "refused"]
    assert team.roles()["backend"]["tools"] == []


def test_cancelling_a_task_stops_its_call(admin, team, tracker, model):
    admin.post(SERVERS, name="tracker", url=tracker.url, secrets=HEADERS, timeout_seconds=240)
    team.change("backend", tools=["tracker/wait"])
    model.on("task", "T1", does(tool("tracker__wait")))
    project = admin.new_change().coding()
    eventually(tracker.waiting.is_set)
    admin.post(project.task_path("T1", "cancel"))
    eventually(tracker.released.is_set)
    assert eventually(lambda: calls(project)) == [("tracker", "wait", "cancelled")]


def test_a_server_is_checked_when_it_is_entered(admin, member, team, tracker):
    wrong = admin.post(SERVERS, name="tracker", url=tracker.url, secrets={"Authorization": "Bearer another"})
    assert "refused the credentials" in wrong["error"] and wrong["secret_names"] == ["Authorization"]
    path = f"{SERVERS}/{wrong['id']}"
    assert "Enter them again" in admin.refused("PATCH", path, url=f"{tracker.url}/elsewhere")["remedy"]
    assert admin.patch(path, secrets=HEADERS)["error"] is None
    for grant in ("nowhere", "tracker/nothing"):
        assert grant.rpartition("/")[2] in admin.refused("PATCH", team.path("backend"), tools=[grant])["detail"]
    for bad in (
        {},
        {"url": "ftp://127.0.0.1"},
        {"command": "a 'b"},
        {"command": "A=b c"},
        {"url": "x", "command": "y"},
    ):
        assert admin.refused("POST", SERVERS, name="bad", **bad)["code"] == "invalid_input"
    broken = admin.post(SERVERS, name="broken", command="sh -c 'echo No key >&2'")
    assert "It printed: No key" in broken["error"]
    assert admin.refused("POST", SERVERS, name="bad", url="http://127.0.0.1:99999/mcp")["field"] == "url"
    assert member.refused("GET", SERVERS)["status"] == member.refused("POST", f"{path}/test")["status"] == 403
    tracker.stop()
    tested = admin.post(f"{path}/test")
    assert tested["error"] and len(tested["tools"]) == 3


def test_a_tenant_reaches_neither_the_servers_programs_nor_its_network(tenant, tracker):
    assert tenant.refused("POST", SERVERS, name="own", command=COMMAND)["status"] == 403
    assert tenant.refused("POST", SERVERS, name="own", url=tracker.url)["code"] == "private_address"
    # A name may come to mean a private address after it was entered.
    with pytest.raises(GatecrewError, match="private network"):
        list_tools(Target("", tracker.url, (), 60, HEADERS))
    assert len(list_tools(Target("", tracker.url, ("127.0.0.1",), 60, HEADERS))) == 3
