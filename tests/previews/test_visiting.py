import os
import socket

import httpx2
import pytest

from previews.shop import RUN, shop, started, visit
from sandbox.bench import make_sandbox
from support.people import Person
from support.services import program


def test_a_member_sees_a_task_in_review_with_its_set_ups_variables_and_services(admin, project):
    program("redis-server")
    run = RUN | {"command": "redis-cli -u $REDIS_URL ping >redis.txt; python3 app.py"}
    admin.patch(project.path, services=["redis"], run=run)
    preview = started(project, commit=project.task("T1")["commit"])
    link = admin.post(f"/api/previews/{preview['id']}/open")["url"]
    page = httpx2.get(link, follow_redirects=True, trust_env=False).json()
    assert page["path"] == "/welcome" and page["variables"]["GREETING"] == "hello"
    assert set(page["files"]) == {"T1.txt", "run.installed", "check.installed", "redis.txt"}
    assert page["files"]["redis.txt"] == "PONG\n"
    assert preview["url"] != admin.server.url and admin.token not in link + str(page)
    assert httpx2.get(link, trust_env=False).status_code == 401
    body = os.urandom(20_000_000)
    assert visit(admin, preview).post("/", content=body).content == body


@pytest.mark.parametrize("kind", ["bubblewrap", "landlock"])
def test_the_app_is_reached_and_cannot_reach_the_server(start_server, kind):
    make_sandbox(kind)
    admin = Person(start_server("--slots", "1", GATECREW_SANDBOX=kind))
    command = f"(: </dev/tcp/127.0.0.1/{admin.server.port}) 2>reach.txt; python3 app.py"
    browser = visit(admin, started(shop(admin, {"command": command})))
    assert "Connection refused" in browser.get("/").json()["files"]["reach.txt"]


def test_a_cookie_opens_one_preview_and_never_reaches_an_app(admin, project):
    first, second = started(project), started(project)
    browser = visit(admin, first)
    assert browser.get("/").headers.get_list("Set-Cookie") == ["theme=dark"]
    assert browser.get(second["url"]).status_code == 401
    entrance = browser.get(admin.post(f"/api/previews/{second['id']}/open")["url"])
    assert "HttpOnly" in entrance.headers["Set-Cookie"]
    assert browser.get(second["url"]).json()["headers"]["Cookie"] == "theme=dark"
    assert browser.post("/", content="a", headers={"Origin": first["url"]}).status_code == 200
    assert browser.post("/", headers={"Origin": second["url"]}).status_code == 403
    assert browser.get("/worker.js", headers={"Service-Worker": "script"}).status_code == 403


def test_a_viewer_visits_and_keeps_a_websocket_until_removed(admin, member, project):
    preview = started(project)
    path = f"/api/previews/{preview['id']}"
    assert member.refused("POST", f"{path}/open")["status"] == 404
    admin.put(f"{project.path}/members", username=member.username, role="viewer")
    assert member.refused("POST", f"{path}/stop")["status"] == 403
    assert member.refused("POST", "/api/previews", project_id=project.id)["status"] == 403
    browser = visit(member, preview)
    [cookie] = map("=".join, browser.cookies.items())
    with socket.create_connection(("127.0.0.1", browser.base_url.port), 60) as line, line.makefile("rb") as answers:
        line.sendall(
            f"GET / HTTP/1.1\r\nUpgrade: websocket\r\nSec-WebSocket-Key: a\r\nCookie: {cookie}\r\n\r\n".encode()
        )
        assert b" 101 " in b"".join(iter(answers.readline, b"\r\n"))
        for frame in (b"\x81\x03one", b"\x81\x03two"):
            line.sendall(frame)
            assert answers.read(5) == frame
        admin.delete(f"{project.path}/members/{member.id}")
        assert answers.read() == b""
    assert browser.get("/").status_code == 403
