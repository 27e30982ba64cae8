"""A host that never answers. Its connection closes only when git's helper is gone."""

import socket
import subprocess
import sys

import pytest

from gatecrew.git.command import GitError, git_environment
from gatecrew.git.limited import run_git_within

WAITING = """
import sys
from gatecrew.git.command import git_environment
from gatecrew.git.limited import run_git_within
run_git_within(60, ["ls-remote", sys.argv[1]], git_environment() | {"GIT_ALLOW_PROTOCOL": "http"})
"""


def test_git_and_its_helpers_end_with_a_killed_caller():
    with socket.create_server(("127.0.0.1", 0)) as host:
        host.settimeout(30)
        with subprocess.Popen([sys.executable, "-c", WAITING, f"http://127.0.0.1:{host.getsockname()[1]}/"]) as caller:
            connection, _ = host.accept()
            connection.settimeout(30)
            with connection, connection.makefile("rb") as request:
                assert request.readline().startswith(b"GET /info/refs")
                caller.kill()
                assert request.read().endswith(b"\r\n\r\n")


def test_git_is_given_up_at_its_time_limit():
    with socket.create_server(("127.0.0.1", 0)) as host, pytest.raises(GitError, match="git ls-remote took over"):
        url = f"http://127.0.0.1:{host.getsockname()[1]}/"
        run_git_within(0.05, ["ls-remote", url], git_environment() | {"GIT_ALLOW_PROTOCOL": "http"})
