from previews.shop import is_closed, settled, shop, started
from support.people import Person
from support.server import eventually


def test_stop_ends_it_and_keeps_its_logs_and_events_and_another_ends_with_its_project(admin, project):
    preview = started(project)
    path = f"/api/previews/{preview['id']}"
    stopped = admin.post(f"{path}/stop")
    assert (stopped["status"], stopped["cause"], stopped["url"]) == ("stopped", f"Stopped by {admin.username}.", None)
    assert is_closed(preview) and "The app is up." in admin.get(f"{path}/logs")["text"]
    assert admin.refused("POST", f"{path}/open")["code"] == "preview_ended"
    types = [event["type"] for event in project.events() if event["type"].startswith("preview.")]
    assert types == ["preview.starting", "preview.running", "preview.stopped"]

    another = started(project)
    assert not is_closed(another)
    admin.post(f"/api/iterations/{project.iteration_id}/abandon")
    admin.delete(project.path, confirm="Greeter")
    eventually(lambda: is_closed(another))


def test_a_failure_has_its_cause_and_output(admin, project):
    for run, cause in (
        ({"command": "echo $((6 * 7)); exit 3"}, "ended with exit code 3"),
        ({"command": "true", "setup_command": "echo $((6 * 7)); false"}, "set-up of the run command failed"),
    ):
        admin.patch(project.path, run=run)
        preview = started(project)
        assert preview["status"] == "failed" and cause in preview["cause"]
        assert admin.get(f"/api/previews/{preview['id']}/logs")["text"].endswith("42\n")


def test_it_takes_a_run_command_and_a_checked_commit(admin):
    project = admin.new_project()
    assert admin.refused("POST", "/api/previews", project_id=project.id)["code"] == "no_run_command"
    admin.patch(project.path, run={"command": "true"})
    assert admin.refused("POST", "/api/previews", project_id=project.id)["code"] == "not_checked"
    assert admin.refused("POST", "/api/previews", project_id=project.id, commit="--all")["field"] == "commit"


def test_an_unused_one_stops_and_a_silent_one_fails(start_server):
    admin = Person(start_server(GATECREW_PREVIEW_IDLE_SECONDS=0.1, GATECREW_PREVIEW_START_SECONDS=5))
    project = shop(admin)
    assert settled(admin, started(project), "running")["cause"] == "Nobody used it for 0.1 seconds."
    admin.patch(project.path, run={"command": "sleep 600"})
    assert "did not answer within 5 seconds" in started(project)["cause"]


def test_they_are_limited_in_number_and_end_with_the_server(start_server):
    server = start_server(GATECREW_PREVIEW_SLOTS=1)
    project = shop(admin := Person(server))
    for end, cause in ((server.stop, "The server was shut down."), (server.kill, "The server was restarted.")):
        preview = started(project)
        assert admin.refused("POST", "/api/previews", project_id=project.id)["code"] == "too_many_previews"
        end()
        server.start()
        assert settled(admin, preview)["cause"] == cause and is_closed(preview)
    assert "Traceback" not in server.log
