"""Git under a time limit. This process keeps the time, so git and its helpers must not outlive it."""

import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from gatecrew.git.command import GitError, failure_of, git_program

# Nobody writes to the script's input, which ends when this process does, however that comes about.
_TETHER = """
exec 3<&0 </dev/null
{ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 &
"$@" 3<&-
code=$?
{ kill -s KILL $!; wait; } 2>/dev/null
exit $code
"""


@contextmanager
def tethered_git(
    arguments: Sequence[str], environment: Mapping[str, str], output: IO[bytes] | int = subprocess.PIPE
) -> Iterator[subprocess.Popen[bytes]]:
    """It ends with the context, or with this process if that is killed."""
    reading, writing = os.pipe()
    command = ["/bin/sh", "-c", _TETHER, "sh", git_program(), *arguments]
    with (
        os.fdopen(reading, "rb") as tether,
        os.fdopen(writing, "wb"),
        subprocess.Popen(
            command, env=environment, stdin=tether, stdout=output, stderr=output, start_new_session=True
        ) as process,
    ):
        try:
            yield process
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)


def run_git_within(
    seconds: float, arguments: Sequence[str], environment: Mapping[str, str], *, exit_codes: Sequence[int] = (0,)
) -> bytes:
    with tethered_git(arguments, environment) as process:
        try:
            stdout, stderr = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise timed_out(arguments, seconds) from None
    if process.returncode not in exit_codes:
        raise failure_of(arguments, stderr, environment)
    return stdout


def timed_out(arguments: Sequence[str], seconds: float) -> GitError:
    return GitError(f"git {arguments[0]} took over {seconds:.0f} seconds.")
