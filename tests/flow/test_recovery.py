import pytest

from support.interruptions import assert_resumed, interruptible_task
from support.people import Person
from support.server import eventually


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_task_resumes_from_its_last_step_after_a_restart(start_server, model, ending):
    interruptible_task(model)
    server = start_server()
    project = Person(server).new_change().coding()
    eventually(lambda: len(model.asked("task")) == 2)
    assert getattr(server, ending)() in (None, 0)
    server.start()
    assert_resumed(project, model)
    assert "Traceback" not in server.log
