import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from gatecrew_cli.client import profile
from gatecrew_cli.main import app
from gatecrew_cli.views import screen
from support.forking import Forked, can_fork
from support.server import GATECREW, end_process, plain_environment, run_gatecrew


class Terminal:
    """Runs the real command as a process, with a home folder of its own."""

    def __init__(self, folder):
        self.folder, self.environment = folder, plain_environment(folder)

    def spawn(self, *words, **options):
        # Tests that a script starts in the background ignore SIGINT, and the command would inherit that.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        command = [GATECREW, *map(str, words)]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, preexec_fn=heed, **options)

    def outcome(self, *words, stdin=""):
        """The exit code, the output and the errors."""
        return run_gatecrew(words, self.environment, self.folder, stdin)

    def run(self, *words, stdin="", exit_code=0):
        code, output, errors = self.outcome(*words, stdin=stdin)
        assert code == exit_code, output + errors
        assert "Traceback" not in errors
        return errors if exit_code and "--json" not in words else output

    def json(self, *words, **options):
        return json.loads(self.run(*words, "--json", **options))

    def refused(self, *words, **options):
        return self.json(*words, exit_code=1, **options)

    def typing(self, keys, *words):
        """Everything that appears on a real terminal."""
        ours, theirs = pty.openpty()
        streams, shown = ("stdin", "stdout", "stderr"), b""
        if can_fork(self.environment):
            process = Forked(words, self.environment, self.folder, **dict.fromkeys(streams, os.ttyname(theirs)))
        else:
            process = self.spawn(*words, **dict.fromkeys(streams, theirs))
        (closing := Thread(target=lambda: (process.wait(), os.close(theirs)), daemon=True)).start()
        try:
            os.write(ours, keys.encode())
            with suppress(OSError):  # How Linux says that the command has ended.
                while chunk := os.read(ours, 65536):
                    shown += chunk
            closing.join()
        finally:
            end_process(process)
        os.close(ours)
        return shown.decode()

    def act_as(self, person):
        self.environment |= {"GATECREW_URL": person.server.url, "GATECREW_TOKEN": person.token}
        return self


class QuickTerminal(Terminal):
    """`run` calls the command in this process, at a third of the cost. For commands that only talk to a server."""

    def outcome(self, *words, stdin=""):
        if not can_fork(self.environment):
            return super().outcome(*words, stdin=stdin)
        words, config = list(map(str, words)), Path(self.environment["HOME"], ".config/gatecrew")
        with (
            chdir(self.folder),
            patch.dict(os.environ, self.environment, clear=True),
            patch.object(sys, "argv", ["gatecrew", *words]),
            patch.multiple(profile, FOLDER=config, _LOGIN=config / "login.json"),
            # These were made for whichever terminal this process had when they were imported.
            patch.multiple(screen.console, _color_system=None, _width=80),
            patch.multiple(screen._errors, _color_system=None, _width=80),
        ):
            result = CliRunner().invoke(app, words, stdin, prog_name="gatecrew", catch_exceptions=False)
        return result.exit_code, result.stdout, result.stderr


@pytest.fixture
def terminal(tmp_path):
    return QuickTerminal(tmp_path)


@pytest.fixture
def shell(tmp_path):
    """For commands that run a server themselves, and for what only a process shows."""
    return Terminal(tmp_path)


@pytest.fixture
def cli(terminal, member):
    return terminal.act_as(member)
