from support.model import Answer, does, tool
from support.people import Person
from support.server import eventually


def job_of(project, key):
    return project.person.items("/api/jobs", task_id=project.task(key)["id"])[0]


def test_only_finished_jobs_lose_their_steps_and_say_so(start_server, model, terminal):
    server = start_server()
    person = Person(server)
    finished = person.new_change(name="Finished").coding()
    finished.finish(5)
    steps = f"/api/jobs/{job_of(finished, 'T1')['id']}/steps"
    assert person.items(steps)

    model.on("task", "T1", does(tool("write_file", path="a.txt", content="A")), Answer("Hm", hold=model.hold()))
    paused = person.new_change(name="Paused").coding()
    eventually(lambda: paused.task("T1", "running") and job_of(paused, "T1")["steps"])
    person.post(f"/api/iterations/{paused.iteration_id}/pause")
    server.kill()
    server.environment["GATECREW_STEP_RETENTION_DAYS"] = "0.000001"
    server.start()

    eventually(lambda: job_of(finished, "T1")["steps_expired"])
    assert person.refused("GET", steps)["status"] == 410
    assert "Its steps have expired." in terminal.act_as(person).run("steps", "T1", "--project", "Finished")
    assert finished.revisions("T1")
    assert len(person.items(f"/api/jobs/{job_of(paused, 'T1')['id']}/steps")) == 1

    person.post(f"/api/iterations/{paused.iteration_id}/resume")
    paused.task("T1", "in_review")
    assert "a.txt" in str(model.asked("task", "T1")[-1].body)
    eventually(lambda: job_of(paused, "T1")["steps_expired"])
