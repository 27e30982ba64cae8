import subprocess

import pytest

from support.server import eventually
from support.services import program
from support.workers import pairing_code, worker_named


@pytest.fixture
def display():
    pytest.importorskip("tkinter", reason="needs Tk")
    command = [program("Xvfb"), "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x480x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


def test_a_worker_joins_with_what_is_typed_into_its_window(display, owner, start_worker):
    def xdotool(*words):
        subprocess.run([program("xdotool"), *words], env={"DISPLAY": display}, check=True, timeout=60)

    worker = start_worker("desk", "--window", DISPLAY=display)
    xdotool("search", "--sync", "--onlyvisible", "--name", "Gatecrew worker", "mousemove", "--window", "%1", "9", "9")
    xdotool("type", f"{owner.server.url}\t{pairing_code(owner)}")
    xdotool("key", "Return")
    eventually(
        lambda: any(each["sandbox"] and "desk" in each["name"] for each in owner.items("/api/agents")),
        lambda: worker.log,
        30,
    )
    assert worker_named(owner, "desk")["health"] == "online"
    worker.process.terminate()
    assert worker.process.wait(60) == 0
    assert "Traceback" not in worker.log


def test_without_a_display_it_says_so(start_worker):
    pytest.importorskip("tkinter", reason="needs Tk")
    assert "Leave --window out" in start_worker("desk", "--window").refusal()
