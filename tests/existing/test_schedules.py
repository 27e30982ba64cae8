import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from gatecrew.errors import InvalidInput
from gatecrew_dispatcher.schedules.times import next_time
from support.model import planned
from support.people import Person, Project
from support.server import eventually

WEEKLY = {"name": "Dependencies", "brief": "Update them.", "cron": "0 6 * * MON"}


def test_times_follow_the_zones_clock():
    saturday = datetime(2027, 3, 27, tzinfo=UTC)
    assert next_time("0 6 * * *", "Europe/Berlin", saturday) == datetime(2027, 3, 27, 5, tzinfo=UTC)
    assert next_time(" 0  6 * * mon", "Europe/Berlin", saturday) == datetime(2027, 3, 29, 4, tzinfo=UTC)
    assert next_time("@Weekly", "UTC", saturday) == datetime(2027, 3, 28, tzinfo=UTC)
    second_ten_past_two = datetime(2027, 10, 31, 1, 10, tzinfo=UTC)
    assert next_time("30 2 * * *", "Europe/Berlin", second_ten_past_two) == datetime(2027, 11, 1, 1, 30, tzinfo=UTC)
    for cron, zone in (("* * * * * *", "UTC"), ("61 * * * *", "UTC"), ("0 0 30 2 *", "UTC"), ("@daily", "../x")):
        with pytest.raises(InvalidInput):
            next_time(cron, zone, saturday)


def test_missed_turns_become_one_iteration_and_broken_schedules_hold_up_no_other(start_server, model):
    model.plan = [planned("T1", requirements=())]
    server = start_server(GATECREW_DATABASE_URL=None)
    project = (admin := Person(server)).new_project()
    for name in ("Zone gone", "Corrupt", "Sound"):
        admin.post("/api/schedules", project_id=project.id, action="start", **WEEKLY | {"name": name})
    with closing(sqlite3.connect(server.home / "gatecrew.db", timeout=30)) as database, database:
        database.execute("UPDATE schedules SET next_at = '2020-01-01 00:00:00'")
        database.execute("UPDATE schedules SET time_zone = 'Atlantis/City' WHERE name = 'Zone gone'")
        database.execute("UPDATE schedules SET user_id = 'nobody' WHERE name = 'Corrupt'")

    eventually(lambda: all(each["last_at"] for each in admin.items("/api/schedules", project_id=project.id)))
    zoneless, corrupt, schedule = admin.items("/api/schedules", project_id=project.id)
    assert (zoneless["enabled"], zoneless["last_result"]) == (False, "Turned off: There is no time zone Atlantis/City.")
    assert "unexpectedly" in corrupt["last_result"] and corrupt["next_at"] > corrupt["last_at"]
    assert schedule["last_result"] == "Started iteration 2."
    assert schedule["next_at"] > schedule["last_at"]
    started = Project(admin, project.id, admin.get(project.path)["iteration_id"])
    started.stage(4, "in_review")
    assert [stage["status"] for stage in started.stages()[:6]] == [*["waived"] * 4, "in_review", "locked"]
    assert admin.post(f"/api/schedules/{schedule['id']}/run")["last_result"] == "Skipped: iteration 2 is still open."


def test_a_former_owners_schedule_only_proposes(member, admin, model):
    project = member.new_project()
    schedule = member.post("/api/schedules", project_id=project.id, action="start", **WEEKLY)
    member.put(f"{project.path}/members", username=admin.username, role="reviewer")
    member.post(f"{project.path}/transfer", username=admin.username)

    assert admin.post(f"/api/schedules/{schedule['id']}/run")["last_result"].startswith("Only proposed")
    assert "still open" in admin.post(f"/api/schedules/{schedule['id']}/run")["last_result"]
    [proposal] = admin.items("/api/proposals", project_id=project.id)
    assert not model.requests
    accepted = admin.post(f"/api/proposals/{proposal['id']}/accept", version=1)
    assert admin.get(f"/api/iterations/{accepted['started_id']}")["track"] == "short"


def test_a_turn_that_cannot_start_leaves_a_proposal_and_no_iteration(tenant):
    project = tenant.new_project()
    schedule = tenant.post("/api/schedules", project_id=project.id, action="start", **WEEKLY)
    result = tenant.post(f"/api/schedules/{schedule['id']}/run")["last_result"]
    assert len(tenant.items("/api/iterations", project_id=project.id)) == 1
    assert len(project.events(type="iteration.opened")) == 1
    assert result == "Only proposed: No model is configured for the role leader."
    assert [each["status"] for each in tenant.items("/api/proposals", project_id=project.id)] == ["open"]
