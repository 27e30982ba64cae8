"""Failing tasks, and what the leader proposes about them."""

from sqlalchemy import text

from gatecrew_dispatcher.database.engine import Database
from support.model import does, planned, refuses, tool
from support.server import eventually

FAILS = refuses(402, "Out of credit")
SPLIT = [
    {"action": "add_task", "task": "A1", "title": "Parse", "text": "Only parse.", "requirements": ["R1"]},
    {"action": "add_task", "task": "A2", "title": "Print", "text": "Only print.", "depends_on": "A1", "role": None},
    {"action": "set_dependencies", "task": "B", "depends_on": ["A2"]},
    {"action": "reword", "task": "B", "text": "Details of <b>the rest</b>."},
    {"action": "cancel", "task": "A"},
]


def proposes(*actions, title="Split A"):
    return does(tool("propose", title=title, reason="It is too much for one task.", actions=actions))


def diagnosis_jobs(project):
    return [job for job in project.person.items("/api/jobs", project_id=project.id) if job["kind"] == "diagnosis"]


def hurry(project, count=1):
    """Waits until that many diagnoses were queued, and spares the last the seconds in which it gathers failures."""
    eventually(lambda: len(diagnosis_jobs(project)) == count, project.tasks)
    database = Database(project.person.server.database_url, project.person.server.home)
    with database.write() as session:
        due = "UPDATE jobs SET not_before = '2000-01-01 00:00:00' WHERE kind = 'diagnosis' AND project_id = :id"
        session.execute(text(due), {"id": project.id})
    database.engine.dispose()
    return project


def diagnoses(project, count=1):
    def read():
        return project.person.items("/api/proposals", project_id=project.id)

    eventually(lambda: len(read()) == count, lambda: f"{count} proposals in {read()} {project.tasks()}")
    return read()


def diagnosed(person, model, *answers):
    """A project whose task A has failed under B, and its diagnosis."""
    model.plan = [planned("A"), planned("B", "A")]
    model.on("task", "A", does(tool("write_file", path="half.py", content="half = 'done'\n")), FAILS)
    model.on("diagnosis", "A", *answers)
    project = person.new_project().coding()
    return project, diagnoses(hurry(project))[0]
