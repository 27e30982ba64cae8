import hashlib
import json

import pytest

from support.model import does, planned, tool, writes
from support.people import Person
from support.plugins import path_with_example
from support.skills import skill_md
from support.web import QuietHandler, WebServer
from support.workers import WORKER_TOKEN, WorkerProcess


class _Ollama(QuietHandler):
    def do_GET(self):
        self._send({"models": [{"name": "qwen"}]})

    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        write = {"name": "write_file", "arguments": {"path": "local.txt", "content": "Hi\n"}}
        call = write if len(self.server.asked) == 1 else {"name": "finish", "arguments": {"summary": "Done locally."}}
        self._send({"message": {"content": "", "tool_calls": [{"function": call}]}, "eval_count": 7})

    def _send(self, answer):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


@pytest.fixture
def ollama():
    with WebServer(_Ollama) as server:
        server.asked = []
        yield server


def test_a_skill_and_a_plugin_of_each_kind_work_on_a_separate_worker(
    start_server, terminal, model, ollama, tmp_path, request
):
    broken = {"broken": "no_such_module:Role"}
    on_server = path_with_example(tmp_path / "server", roles=broken | {"absent": "gatecrew_example:Nothing"})
    admin = Person(start_server("--slots", "0", PYTHONPATH=on_server, GATECREW_WORKER_TOKEN=WORKER_TOKEN))
    variables = {
        "PYTHONPATH": path_with_example(tmp_path / "site", roles=broken),
        "GATECREW_WORKER_TOKEN": WORKER_TOKEN,
    }
    worker = WorkerProcess(tmp_path / "worker", "--dispatcher", admin.server.url, **variables)
    request.addfinalizer(worker.kill)
    cli, roles = (
        terminal.act_as(admin),
        {role["name"]: f"/api/roles/{role['id']}" for role in admin.items("/api/roles")},
    )

    listed = {each["name"]: each for each in cli.json("plugin", "list")}
    assert [name for name, each in listed.items() if not each["fault"]] == ["changelog", "ollama-native", "checksums"]
    assert "no_such_module" in listed["broken"]["fault"]
    (folder := tmp_path / "greet").mkdir()
    (folder / "SKILL.md").write_text(skill_md("greet"))
    (folder / "hello").write_text("#!/bin/sh\nprintf Hello > hello.txt\n")
    cli.run("skill", "add", folder)
    cli.run("skill", "give", "greet", "backend")
    cli.run("plugin", "choose", "changelog", "backend")
    cli.run("plugin", "grant", "checksums", "backend")
    assert "'typo'" in admin.refused("PATCH", roles["backend"], tools=["plugin:typo"])["detail"]
    admin.patch(roles["frontend"], plugin="broken")
    admin.patch(roles["tester"], plugin="absent")
    local = {"kind": "plugin:ollama-native", "base_url": f"http://127.0.0.1:{ollama.server_port}"}
    assert admin.new_member().refused("POST", "/api/providers", **local)["status"] == 403
    provider = admin.post("/api/providers", **local)
    assert admin.items(f"/api/providers/{provider['id']}/catalogue") == ["qwen"]
    qwen = admin.post("/api/models", provider_id=provider["id"], name="qwen", context_window=64_000)
    admin.put("/api/assignments", model_id=qwen["id"], role="devops")

    model.plan = [planned(f"T{n}", role=role) for n, role in enumerate(("backend", "devops", "frontend", "tester"), 1)]
    sums = [tool("checksum", path=path) for path in ("hello.txt", "../hello.txt")]
    run = tool("run_command", command='"$SKILLS/greet/hello"')
    model.on("task", "T1", does(run, *sums), writes({}), writes({"CHANGELOG.md": "- Greets.\n"}))
    project = admin.new_project().coding()

    assert project.task("T1", "in_review", "failed")["status"] == "in_review"
    first, _, last = model.asked("task", "T1")
    assert "Add a line to CHANGELOG.md" in first.text
    assert last.results[1] == hashlib.sha256(b"Hello").hexdigest()
    assert "CHANGELOG.md has no new line." in last.last
    calls = [(each["data"]["server"], each["data"]["outcome"]) for each in project.events(type="tool.called")]
    assert calls == [("plugin:checksums", "ok"), ("plugin:checksums", "failed")]

    assert project.task("T2", "in_review", "failed")["status"] == "in_review"
    assert ollama.asked[1]["options"]["num_ctx"] == 64_000
    assert [each["role"] for each in ollama.asked[1]["messages"]] == ["system", "user", "assistant", "tool"]
    assert not {"checksum", "use_skill"} & {each["function"]["name"] for each in ollama.asked[0]["tools"]}

    assert "No module named 'no_such_module'" in project.task("T3", "failed")["error"]
    assert "absent is not installed" in project.task("T4", "failed")["error"]
