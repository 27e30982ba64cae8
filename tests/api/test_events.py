import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from functools import partial

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from gatecrew.jobs.dispatcher import Live
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.events.audience import audiences_of
from gatecrew_dispatcher.events.hub import Hub, Place
from gatecrew_dispatcher.events.stream import Stream
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.settings import Settings
from gatecrew_dispatcher.web.batching import Batcher
from support.model import Answer


def test_the_database_refuses_to_change_an_event(each_admin):
    database = Database(each_admin.server.database_url, each_admin.server.home)
    for statement in ("UPDATE events SET actor = 'other'", "DELETE FROM events"):
        with pytest.raises(DBAPIError, match="append-only"), database.write() as session:
            session.execute(text(statement))
    database.engine.dispose()


def test_the_audit_trail_shows_each_person_their_share(member, admin):
    project = member.new_project().reach(1)
    member.post("/api/tokens", name="ci")
    admin.post("/api/tokens", name="ci")
    assert [(e["type"], e["actor"]) for e in project.events(type="stage.approved")] == [
        ("stage.approved", member.username)
    ]
    assert {event["actor"] for event in member.items("/api/events") if not event["project_id"]} == {member.username}
    seen_by_admin = admin.items("/api/events", actor=member.username)
    assert [event["type"] for event in seen_by_admin] == ["token.created", "user.signed_in"]
    assert member.items("/api/events", type="%") == []


def test_resuming_while_events_pour_in_loses_and_doubles_nothing(each_admin, listen):
    person = each_admin.new_member()
    project, seen = person.new_project(), []

    def rename():
        with ThreadPoolExecutor(4) as writers:
            list(writers.map(lambda number: person.patch(project.path, name=f"Name {number}"), range(60)))
        person.patch(project.path, archived=True)

    with ThreadPoolExecutor(1) as background:
        renaming = background.submit(rename)
        for _ in range(8):
            # A browser repeats the first address, and adds the header.
            stream = listen(
                person, {"Last-Event-ID": str(seen[-1]["id"])} if seen else {}, project_id=project.id, after=0
            )
            for _ in range(5):
                seen += stream.events_until("project.renamed")
        seen += stream.events_until("project.archived")
        renaming.result()
    assert [event["id"] for event in seen] == [event["id"] for event in project.events()]


def test_a_stream_follows_membership(member, admin, listen):
    project, stream = member.new_project(), listen(admin)
    member.patch(project.path, name="Before")
    member.put(f"{project.path}/members", username=admin.username, role="viewer")
    member.patch(project.path, name="During")
    seen = stream.events_until("project.renamed")
    if seen[-1]["data"]["name"] == "Before":  # A member may read the project's past too.
        seen = stream.events_until("project.renamed")
    assert seen[-1]["data"]["name"] == "During"
    member.delete(f"{project.path}/members/{admin.id}")
    member.patch(project.path, name="After")
    admin.post("/api/tokens", name="end")
    assert [event["type"] for event in stream.events_until("token.created")] == ["token.created"]


def test_a_projects_stream_ends_with_the_project(member, listen):
    project = member.new_project()
    stream = listen(member, project_id=project.id)
    member.delete(project.path, confirm="Greeter")
    assert list(stream) == []


def test_text_is_live_for_members_even_if_they_come_late(member, admin, model, listen):
    draft, hold = "# Plan\n\n" + "Words as they come. " * 5 + "End", model.hold()
    model.on("document", 0, Answer(draft, hold=hold))
    project, early, strangers = member.new_project(), listen(member), listen(admin)
    project.start(0)

    def hears_the_draft(stream):
        said = ""
        for frame in stream:
            for piece in frame.get("pieces", ()):
                said = "" if piece["kind"] == "reset" else said + piece["text"]
            if said.endswith("End"):
                break
        return said == draft

    assert hears_the_draft(early)
    assert hears_the_draft(listen(member))
    assert project.stage(0)["status"] == "working"
    admin.post("/api/tokens", name="end")
    assert next(iter(strangers))["type"] == "token.created"


def test_other_peoples_traffic_does_not_starve_a_stream_of_keep_alives(server, member, monkeypatch):
    monkeypatch.setattr("gatecrew_dispatcher.events.stream.KEEP_ALIVE_SECONDS", 0.2)
    runtime = Runtime(Settings(home=server.home, database_url=server.database_url))
    hub = Hub(runtime)

    async def second_frame():
        look_up = partial(Batcher(partial(audiences_of, runtime)).ask, member.token)
        async with aclosing(Stream(runtime, hub, look_up, project_id=None, after=None).text()) as frames:
            await anext(frames)
            following = asyncio.ensure_future(anext(frames))
            async with asyncio.timeout(10):
                while not following.done():
                    hub.show(Place("job", "anothers", None, None, "document"), [Live(kind="reset")])
                    await asyncio.sleep(0.002)
            return following.result()

    assert asyncio.run(second_frame()) == ": keep-alive\n\n"
    runtime.database.engine.dispose()
