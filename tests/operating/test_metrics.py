import re
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from support.model import Answer
from support.people import Person
from support.server import eventually


def scrape(person):
    return person.http.get("/api/metrics").raise_for_status().text


def value(person, name, **labels):
    samples = (each for family in text_string_to_metric_families(scrape(person)) for each in family.samples)
    return sum(
        each.value for each in samples if each.name == f"gatecrew_{name}" and labels.items() <= each.labels.items()
    )


def test_requests_are_counted_by_template_and_nothing_is_named(admin, member):
    scraper = Person(admin.server, token=admin.post("/api/tokens", name="Prometheus", read_only=True)["token"])
    labels = {"method": "GET", "route": "/api/projects/{project_id}", "status": "200"}
    before, project = value(scraper, "http_requests_total", **labels), member.new_project(name="Confidential")
    member.get(project.path)
    member.http.get("/api/Confidential")
    member.http.get("/Confidential")
    assert value(scraper, "http_requests_total", **labels) == before + 1
    assert [word for word in ("Confidential", project.id, member.username) if word in scrape(scraper)] == []


def test_the_manual_lists_exactly_the_metrics_there_are(admin):
    manual = (Path(__file__).parents[2] / "docs/operating.md").read_text()
    served = {name for name in re.findall(r"# TYPE (gatecrew_\w+)", scrape(admin)) if not name.endswith("_created")}
    assert set(re.findall(r"`(gatecrew_\w+)`", manual)) == served


def test_work_streams_and_lost_attempts_are_measured(start_server, model):
    model.on("document", 0, Answer("Thinking", hold=model.hold()))
    server = start_server(GATECREW_LEADER_SLOTS=1)
    admin = Person(server)
    projects = [admin.new_project(name=name) for name in ("First", "Second")]
    for project in projects:
        project.start(0)
    eventually(lambda: model.asked("document"))
    assert [value(admin, "jobs", queue="leader", status=status) for status in ("running", "ready")] == [1, 1]
    assert value(admin, "slots", queue="leader") == 1
    assert value(admin, "oldest_waiting_job_seconds", queue="leader") > 0
    with admin.http.stream("GET", "/api/events/stream"):
        assert value(admin, "open_streams") == 1
    eventually(lambda: value(admin, "open_streams") == 0)

    server.kill()
    server.start()
    for project in projects:
        project.stage(0, "in_review")
    assert value(admin, "ended_attempts", end="lost") == 1
    assert re.search(rf"Attempt ended: lost .* project_id={projects[0].id} attempt_id=\w+", server.log)
    assert value(admin, "oldest_waiting_job_seconds") == 0
    usage = admin.items("/api/usage", by="project")
    assert value(admin, "model_tokens", kind="output") == sum(each["output_tokens"] for each in usage) > 0
    assert value(admin, "unpriced_model_calls") == sum(each["unpriced_calls"] for each in usage)
