"""Runs the commands of docs/deployment.md as they are printed, on a terminal."""

import os
import pty
import re
import subprocess
from contextlib import suppress
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/deployment.md"


def follow(heading, folder, environment, passphrase):
    """The first block under the heading. It stops at a command that fails, and gives all that the terminal showed."""
    commands = re.search(rf"^#+ {heading}$.*?^```sh$(.*?)^```", PAGE.read_text(), re.DOTALL | re.MULTILINE)[1]
    ours, theirs = pty.openpty()
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    shown = b""
    with subprocess.Popen(["sh", "-ec", commands], cwd=folder, env=environment, **terminal) as shell:
        os.close(theirs)
        with suppress(OSError):  # How Linux says that the shell has ended.
            while chunk := os.read(ours, 65536):
                shown += chunk
                # The space comes once the prompt has discarded what was typed ahead.
                if shown.endswith((b"Passphrase: ", b"confirmation: ")):
                    os.write(ours, f"{passphrase}\n".encode())
    os.close(ours)
    return subprocess.CompletedProcess(commands, shell.returncode, shown.decode())
