import pytest

from support.model import does, tool
from support.people import repository_with


@pytest.fixture
def coding(admin, model, tmp_path):
    """Sets the agent of T1 to work with the given replies, on a repository with the given files."""

    def start(*replies, files=None, check="true", **fields):
        model.on("task", "T1", *replies)
        origin = {"repository": str(repository_with(tmp_path, files))} if files else {}
        return admin.new_change(check, **origin, **fields).coding()

    return start


@pytest.fixture
def results_of(coding, model):
    """What the tools answer to the given calls, made in one reply."""

    def run(*calls, **project):
        coding(does(*calls), does(tool("give_up", reason="Seen enough.")), **project).task("T1", "failed")
        return model.asked("task", "T1")[1].results

    return run
