import json
import subprocess
import sys

from support.people import Person
from support.server import eventually, free_port
from support.services import redis
from support.workers import WorkerProcess


def records(text):
    return [json.loads(line) for line in text.splitlines() if line.startswith("{")]


def story(text, **ids):
    return [each["message"].partition(":")[0] for each in records(text) if ids.items() <= each.items()]


def test_the_server_and_a_worker_log_each_attempt_with_its_ids(start_server, tmp_path):
    with redis(free_port()) as broker_url:
        common = {"GATECREW_BROKER_URL": broker_url, "GATECREW_WORKER_TOKEN": "w" * 32, "GATECREW_LOG_FORMAT": "json"}
        server = start_server("--slots=0", **common)
        worker = WorkerProcess(tmp_path / "far", "--dispatcher", server.url, **common)
        try:
            project = Person(server).new_change().coding()
            task = project.task("T1", "in_review")
            eventually(lambda: "Attempt ended" in story(worker.log, task_id=task["id"]))
        finally:
            worker.kill()
    first = next(each for each in records(worker.log) if each.get("task_id") == task["id"])
    assert first.keys() == {"time", "level", "logger", "message", "project_id", "task_id", "attempt_id"}
    assert (first["level"], first["project_id"]) == ("INFO", project.id)
    assert story(worker.log, attempt_id=first["attempt_id"]) == ["Attempt started", "Attempt ended"]
    assert story(server.log, project_id=project.id)[:2] == ["Attempt started", "Attempt ended"]


def test_a_librarys_line_and_a_failure_logged_further_out_have_the_ids_and_later_lines_do_not():
    program = """
import logging
from gatecrew.logs import attempt_ids, logging_about, start_logging

start_logging("json", logging.INFO)
try:
    with logging_about(attempt_ids("p", "t", "a")):
        logging.getLogger("library").warning("two\\nlines")
        raise ValueError("broken")
except ValueError:
    logging.exception("failed")
logging.warning("later")
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stderr
    inside, failure, later = map(json.loads, printed.splitlines())
    assert [each.get("attempt_id") for each in (inside, failure, later)] == ["a", "a", None]
    assert "ValueError: broken" in failure["exception"]
