import os
from pathlib import Path
from threading import Event

import pytest

from gatecrew_worker.project_services import Services
from gatecrew_worker.sandbox import Command, SandboxError
from sandbox.bench import make_sandbox, write
from support.services import program

KINDS = ["bubblewrap", "landlock", "landlock-in-container"]
PAGE = """
import http.server, os, subprocess, threading
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.serve_forever, daemon=True).start()
subprocess.run([os.environ["CHROME_BIN"], "--dump-dom", f"http://127.0.0.1:{server.server_port}/"])
"""


@pytest.fixture
def run(tmp_path):
    def run(kind, service, script, **variables):
        (tmp_path / "files").mkdir(exist_ok=True)
        services = Services(make_sandbox(kind, private=[tmp_path / "cache"]), (service,), tmp_path / "cache")
        return services.run(Command(script, tmp_path / "files", 60, variables=variables), Event(), lambda _: None)

    return run


@pytest.fixture
def _postgresql():
    program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))


@pytest.mark.usefixtures("_postgresql")
@pytest.mark.parametrize("kind", KINDS)
def test_each_run_has_an_empty_postgresql_of_its_own(run, kind):
    script = "psql -qc 'create table notes as select 42' && psql $DATABASE_URL -Atc 'table notes'"
    if "container" in kind and os.getuid() == 0:
        with pytest.raises(SandboxError, match="a user other than root"):
            run(kind, "postgresql", script)
    else:
        assert [run(kind, "postgresql", script).output for _ in range(2)] == ["42\n", "42\n"]


@pytest.mark.parametrize("kind", [*KINDS, "none"])
def test_each_run_has_an_empty_redis_of_its_own(run, kind):
    program("redis-server")
    script = "redis-cli -u $REDIS_URL incr visits; wait; exit 3"
    results = [run(kind, "redis", script) for _ in range(2)]
    assert [(result.output, result.exit_code) for result in results] == [("1\n", 3)] * 2


@pytest.mark.usefixtures("_postgresql")
def test_a_projects_checks_get_its_services(admin):
    admin.new_change("psql -c 'create table notes ()'", services=["postgresql"]).coding().task("T1", "in_review")


def test_the_projects_own_variables_win(run):
    program("redis-server")
    script = "echo $REDIS_URL; redis-cli -p $REDIS_PORT ping"
    assert run("auto", "redis", script, REDIS_URL="mine").output == "mine\nPONG\n"


def test_the_browser_runs_a_page_from_the_commands_own_server(run, tmp_path):
    program("chromium")
    write(tmp_path / "files/index.html", "<body><script>document.body.append(6 * 7, ' rendered')</script>")
    write(tmp_path / "files/page.py", PAGE)
    assert "42 rendered" in run("bubblewrap", "browser", "python3 page.py").output


@pytest.mark.parametrize(("service", "name"), [("redis", "redis-server"), ("browser", "chromium")])
def test_a_service_that_cannot_start_is_no_verdict_on_the_work(run, tmp_path, monkeypatch, service, name):
    write(tmp_path / "tools" / name, "#!/bin/sh\necho broken library; exit 1", 0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'tools'}:{os.environ['PATH']}")
    with pytest.raises(SandboxError, match=f"{service} cannot start: broken library. The worker needs {name}"):
        run("auto", service, "true")


def test_a_service_that_is_not_installed_is_named(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match="redis cannot start: it is not installed"):
        run("none", "redis", "true")
