from gatecrew_worker.workspace import remove_folder
from support.interruptions import assert_resumed, interruptible_task
from support.people import Person, git
from support.server import eventually


def test_a_restart_resumes_a_task_from_its_last_step_and_neither_loses_nor_approves_unmerged_work(start_server, model):
    person = Person(server := start_server())
    unmerged = person.new_change().coding()
    commit = unmerged.task("T1", "in_review")["commit"]

    for end in (server.kill, server.stop):
        model.reset()
        interruptible_task(model)
        project = person.new_change().coding()
        eventually(lambda: len(model.asked("task")) == 2)
        assert end() in (None, 0)
        if end == server.stop:
            remove_folder(server.home / "workspaces")
            git(server.home / "repositories" / f"{unmerged.id}.git", "gc", "--quiet", "--prune=now")
        server.start()
        assert_resumed(project, model)
        calls = person.items("/api/usage/calls", task_id=project.task("T1")["id"])
        [interrupted] = [call for call in calls if call["output_tokens"] != 100]
        assert interrupted["input_tokens"] > 100, "a call is charged its input even if it is lost with its worker"
        assert interrupted["output_tokens"] == 0 or end == server.stop

    assert (unmerged.task("T1")["status"], unmerged.task("T1")["commit"]) == ("in_review", commit)
    unmerged.land("T1")
    assert (unmerged.clone() / "T1.txt").exists()
    assert "Traceback" not in server.log
