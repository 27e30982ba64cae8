from contextlib import ExitStack

from support.server import client, free_port
from support.services import postgresql, redis


def ask(server, path="readiness"):
    with client(server.url, timeout=90) as http:
        return http.get(f"/api/{path}")


def statuses(answer):
    return {part["name"]: part["status"] for part in answer.json()["parts"]}


def test_a_working_server_is_ready(server, terminal):
    report = terminal.json("readiness", "--url", server.url)
    assert (report["ready"], {part["status"] for part in report["parts"]}) == (True, {"ok"})


def test_too_little_space_is_named_while_health_stays(start_server, terminal):
    server = start_server(GATECREW_MIN_FREE_MIB=10**12)
    assert (ask(server).status_code, ask(server, "health").status_code) == (503, 200)
    assert terminal.refused("readiness", "--url", server.url)["failing"] == ["data"]
    assert str(server.home) not in ask(server).text


def test_a_lost_broker_and_database_are_named_but_not_located(start_server):
    port = free_port()
    with ExitStack() as database:
        with redis(port) as broker_url:
            server = start_server(
                "--slots=0",
                GATECREW_DATABASE_URL=database.enter_context(postgresql()),
                GATECREW_BROKER_URL=broker_url,
                GATECREW_WORKER_TOKEN="w" * 32,
            )
            assert ask(server).status_code == 200
            assert statuses(ask(server)) == {"database": "ok", "broker": "ok", "data": "ok", "workers": "warning"}
        assert ask(server).json()["failing"] == ["broker"]
        with redis(port):
            database.close()
            answer = ask(server)
    assert (answer.status_code, answer.json()["failing"]) == (503, ["database"])
    assert "127.0.0.1" not in answer.text
    assert "Not ready because of the database" in server.log
