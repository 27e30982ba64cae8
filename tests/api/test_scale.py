import socket
from contextlib import contextmanager

from fastapi.testclient import TestClient
from sqlalchemy import event

from api.operations import readings
from gatecrew_dispatcher.app import create_app
from gatecrew_dispatcher.chats.replies import Replies
from gatecrew_dispatcher.operating.metrics import Metrics
from gatecrew_dispatcher.previews.service import Previews
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.settings import Settings
from support.growth import GrowingWorld
from support.people import Person


@contextmanager
def api_alone(home, database_url, token):
    """In this process and without the background threads, so that every query is a request's own."""
    app, runtime = create_app(), Runtime(Settings(home=home, database_url=database_url))
    app.state.replies = Replies(runtime, "alone")
    with socket.socket() as unused:
        app.state.runtime, app.state.metrics, app.state.previews = (
            runtime,
            Metrics(runtime),
            Previews(runtime, None, unused),
        )
    with TestClient(app, headers={"Authorization": f"Bearer {token}"}) as http:
        yield http, runtime.database.engine
    runtime.database.engine.dispose()


def test_no_route_needs_more_queries_for_more_rows(start_server, model):
    server = start_server()
    world, queries = GrowingWorld(Person(server), model), []
    token = world.owner.post("/api/tokens", name="counting")["token"]
    server.stop()

    def count(request):
        queries.clear()
        return http.request(**request).status_code, len(queries)

    def grow(copies):
        world.copy_task(world.landed, copies)
        world.copy_task(world.waiting, copies)
        world.copy_project(copies)
        return {name: count(request) for name, request in readings(world.ids).items()}

    with api_alone(server.home, server.database_url, token) as (http, engine):
        event.listen(engine, "before_cursor_execute", lambda *_: queries.append(1))
        small = grow(1)
        assert grow(12) == small
        assert len(http.get("/api/projects").json()["items"]) == 14
    assert {name for name, (status, _) in small.items() if status not in (200, 204)} == set()
    world.database.engine.dispose()
