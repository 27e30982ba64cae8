from datetime import datetime, timedelta
from threading import Event
from typing import get_args

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from gatecrew_dispatcher.iterations.models import IterationStatus
from gatecrew_dispatcher.notifications.event_types import matching
from support.people import Person
from support.server import eventually


def verified(channel, request):
    return Webhook(channel.secret).verify(request.body, dict(request.headers))


def pause_and_resume(project):
    for action in ("pause", "resume"):
        project.person.post(f"/api/iterations/{project.iteration_id}/{action}")


def test_the_chosen_events_of_the_project_arrive_signed(owner, hooks, add_channel):
    project, other = owner.new_project(), owner.new_project()
    channel = add_channel(project, hooks.url, event_types=["stage.in_review", "iteration.*"])
    pause_and_resume(other)
    project.finish(0)
    pause_and_resume(project)
    bodies = [verified(channel, request) for request in hooks.wait_for(3)]
    assert [body["type"] for body in bodies] == ["stage.in_review", "iteration.paused", "iteration.resumed"]
    page = f"https://crew.example/projects/{project.id}/stages/0?iteration={project.iteration_id}"
    assert {"version": 1, "project_id": project.id, "console_url": page}.items() <= bodies[0]["data"].items()
    assert bodies[1]["data"]["actor"] == owner.username
    channel.newest(status="sent")
    assert [each["id"] for each in channel.log()][::-1] == [request.headers["webhook-id"] for request in hooks.got]
    with pytest.raises(WebhookVerificationError):
        verified(add_channel(other, hooks.url), hooks.got[0])


def test_a_failure_is_retried_and_a_redelivery_keeps_the_id(owner, hooks, add_channel):
    hooks.answers.append({"status": 500})
    channel = add_channel(project := owner.new_project(), hooks.url, event_types=["iteration.paused"])
    pause_and_resume(project)
    channel.redeliver(channel.newest(status="sent", tries=2))
    channel.newest(status="sent", tries=3)
    assert len({(request.headers["webhook-id"], str(verified(channel, request))) for request in hooks.got}) == 1
    health = [event["type"] for event in project.events(type="channel.")]
    assert health == ["channel.created", "channel.failing", "channel.recovered", "channel.redelivered"]


def test_a_busy_receiver_gets_the_pause_that_it_asks_for(owner, hooks, add_channel):
    hooks.answers.append({"status": 429, "headers": {"Retry-After": 7200}})
    channel = add_channel(project := owner.new_project(), hooks.url, event_types=["iteration.paused"])
    pause_and_resume(project)
    held = eventually(lambda: next((each for each in channel.log() if "429" in each["outcome"]), None))
    assert datetime.fromisoformat(held["due_at"]) - datetime.fromisoformat(held["tried_at"]) >= timedelta(hours=2)
    pause_and_resume(project)
    later = channel.newest(tries=0)
    assert datetime.fromisoformat(later["due_at"]) - datetime.fromisoformat(held["tried_at"]) >= timedelta(hours=2)
    channel.redeliver(held)
    assert [each["id"] for each in eventually(lambda: channel.log(status="sent"))] == [held["id"]]


def test_410_turns_it_off_and_nothing_of_the_meantime_follows(owner, hooks, add_channel):
    hooks.answers.append({"status": 410})
    channel = add_channel(project := owner.new_project(), hooks.url)
    assert channel.test()["status"] == "failed"
    [shown] = owner.items("/api/channels", project_id=project.id)
    assert not shown["enabled"] and "410" in shown["error"]
    assert owner.refused("POST", f"{channel.path}/test")["status"] == 409
    owner.post(f"/api/iterations/{project.iteration_id}/pause")
    owner.patch(channel.path, enabled=True)
    owner.post(f"/api/iterations/{project.iteration_id}/resume")
    assert [request.json["type"] for request in hooks.wait_for(2)] == ["test", "iteration.resumed"]


def test_a_redirect_is_not_followed(owner, hooks, add_channel):
    hooks.answers.append({"status": 307, "headers": {"Location": f"{hooks.url}/elsewhere"}})
    assert "Redirects are not followed" in add_channel(owner.new_project(), hooks.url).test()["outcome"]
    assert len(hooks.got) == 1


@pytest.mark.parametrize("types", [["task.mreged"], ["channel.*"], []])
def test_an_event_type_that_never_comes_is_refused(owner, hooks, types):
    body = {"project_id": owner.new_project().id, "name": "A", "address": hooks.url, "event_types": types}
    assert owner.refused("POST", "/api/channels", **body)["field"].startswith("event_types")


def test_each_way_that_an_iteration_stops_can_be_asked_for():
    ends = set(get_args(IterationStatus)) - {"open"}
    assert {f"iteration.{end}" for end in ends} <= set(matching(["*"]))


def test_a_crash_loses_nothing(start_server, hooks, add_channel):
    server = start_server(GATECREW_LEASE_SECONDS=1)
    hooks.answers.append({"hold": (hold := Event())})
    channel = add_channel(project := Person(server).new_project(), hooks.url, event_types=["iteration.*"])
    pause_and_resume(project)
    hooks.wait_for(1)
    pause_and_resume(project)
    server.kill()
    hold.set()
    server.start()
    eventually(lambda: len(channel.log(status="sent")) == 4)
    ids = [request.headers["webhook-id"] for request in hooks.got]
    assert (len(ids), len(set(ids)), ids[0]) == (5, 4, ids[1])
    assert hooks.got[0].json["data"]["console_url"].startswith(server.url)


def test_the_log_forgets_what_is_old_but_not_what_is_pending(start_server, hooks, add_channel):
    project = Person(start_server(GATECREW_NOTIFICATION_RETENTION_DAYS=1e-6)).new_project()
    hooks.answers.append({"status": 503, "headers": {"Retry-After": 7200}})
    channel = add_channel(project, hooks.url, event_types=["iteration.paused"])
    pause_and_resume(project)
    hooks.wait_for(1)
    project.person.post(f"{channel.path}/test")
    hooks.wait_for(2)
    eventually(lambda: [each["type"] for each in channel.log()] == ["iteration.paused"])
