import pytest

from archives.installation import populate
from cli.conftest import cli, terminal  # noqa: F401
from support.model import ScriptedModel
from support.server import Server


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A server at work. Its model is its own, since one reply is held for as long as it runs."""
    model = ScriptedModel()
    server = Server(tmp_path_factory.mktemp("original"), model)
    try:
        yield populate(server, model)
    finally:
        server.kill()
        model.close()
