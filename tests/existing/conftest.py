import pytest

from support.model import planned
from support.people import repository_with


@pytest.fixture
def origin(tmp_path):
    return tmp_path / "my repo"


@pytest.fixture
def small_change(admin, model, origin):
    """Imports a repository with the given files for a one-task change on the short track."""

    def start(files, check="true", branch="main", **fields):
        model.plan = [planned("T1", requirements=[])]
        repository_with(origin, files, branch)
        return admin.new_project(check, repository=str(origin), track="short", **fields)

    return start
