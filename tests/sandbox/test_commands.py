import secrets
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from gatecrew.errors import Stopped
from gatecrew_worker.sandbox import Command, SandboxError, choose_sandbox
from gatecrew_worker.sandbox.keeper import rules
from sandbox.bench import Bench, sleepers, write
from support.server import eventually

SERVER = """
import sys, threading
from pathlib import Path
from gatecrew_worker.sandbox import Command
from sandbox.bench import make_sandbox
make_sandbox(sys.argv[1]).run(Command(sys.argv[3], Path(sys.argv[2]), 60), threading.Event(), print)
"""


@pytest.fixture
def marker() -> str:
    if not shutil.which("setsid"):
        pytest.skip("needs setsid")
    return f"90.{secrets.randbelow(10**9)}"


def daemons(marker: str) -> str:
    return f"(setsid sh -c 'touch up; exec sleep {marker}' &); sleep {marker} & until [ -e up ]; do sleep 0.01; done"


def test_a_command_reports_its_code_and_both_streams(bench: Bench) -> None:
    (bench.workspace / "web").mkdir()
    result = bench.run("pwd; echo $GREETING >&2; echo x >made; exit 3", folder="web", variables={"GREETING": "你好"})
    assert (result.exit_code, result.timed_out) == (3, False)
    assert result.output == f"{bench.sandbox.view_of(bench.workspace)}/web\n你好\n"
    assert (bench.workspace / "web/made").exists()


def test_signals_act_as_in_an_ordinary_shell(bench: Bench) -> None:
    assert bench.run("kill -TERM $$; echo survived").exit_code == 143
    assert bench.run("yes | head -1", downloads=bench.workspace.parent / "downloads").output == "y\n"


def test_the_servers_environment_stays_outside(bench: Bench, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", "CANARY")
    output = bench.with_options().run("env").output
    assert "CANARY" not in output
    assert "CI=1\n" in output


def test_home_and_temporary_files_last_one_command(bench: Bench) -> None:
    assert bench.run('touch ~/a "$TMPDIR/b" && mkdir -p ~/c/d && chmod 0 ~/c').exit_code == 0
    assert bench.run('ls -A ~; test ! -e "$TMPDIR/b" && echo gone').output == "gone\n"


def test_a_command_has_no_terminal_and_no_input(bench: Bench) -> None:
    result = bench.run("test -t 0 || test -t 1 || read answer || (: </dev/tty) 2>/dev/null || echo unattended")
    assert result.output == "unattended\n"


def test_long_output_keeps_its_start_and_end(bench: Bench) -> None:
    live: list[str] = []
    command = Command(r"echo start; seq 1000000; printf '\0\377end'", bench.workspace, 60)
    output = bench.sandbox.run(command, Event(), live.append).output
    assert output.startswith("start\n") and output.endswith("\ufffd\ufffdend") and "bytes left out" in output
    assert len(output) < 65_000
    assert "".join(live).startswith("start\n") and len("".join(live)) < 300_000


def test_daemons_die_when_the_command_ends(bench: Bench, marker: str) -> None:
    assert bench.run(daemons(marker)).exit_code == 0
    assert not sleepers(marker)


def test_daemons_die_when_time_is_up(bench: Bench, marker: str) -> None:
    result = bench.run(f"{daemons(marker)}; wait", timeout=0.5)
    assert result.timed_out and result.exit_code != 0
    assert not sleepers(marker)


def test_daemons_die_when_the_command_is_stopped(bench: Bench, marker: str) -> None:
    stop = Event()
    with pytest.raises(Stopped):
        bench.sandbox.run(Command(f"{daemons(marker)}; echo; wait", bench.workspace, 60), stop, lambda _: stop.set())
    assert not sleepers(marker)


def test_daemons_die_when_the_server_is_killed(bench: Bench, marker: str) -> None:
    argv = [sys.executable, "-c", SERVER, bench.kind, str(bench.workspace), f"{daemons(marker)}; wait"]
    with subprocess.Popen(argv, cwd=Path(__file__).parents[1]) as server:
        try:
            eventually(lambda: sleepers(marker) == 2)
        finally:
            server.kill()
    eventually(lambda: not sleepers(marker))


def test_many_threads_share_a_sandbox_and_leak_nothing(bench: Bench) -> None:
    with ThreadPoolExecutor(12) as pool:
        results = list(pool.map(lambda number: bench.run(f"echo {number}; ls /dev/fd/ 2>&1 | wc -l"), range(24)))
    assert [result.output.split()[0] for result in results] == [str(number) for number in range(24)]
    assert max(int(result.output.split()[1]) for result in results) <= 4


@pytest.mark.parametrize("script", ["echo \0", "echo \ud800", "#" * 200_000], ids=["nul", "surrogate", "long"])
def test_a_script_that_cannot_be_run_fails_as_a_command(bench: Bench, script: str) -> None:
    assert bench.run(script).exit_code == 126


def test_a_missing_workspace_is_a_sandbox_error(bench: Bench) -> None:
    bench.workspace.rmdir()
    with pytest.raises(SandboxError):
        bench.run("true")


def test_auto_passes_over_a_bubblewrap_that_does_not_work(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    if rules.abi() < rules.TRUNCATION_ABI:
        pytest.skip("needs Landlock")
    monkeypatch.setenv("PATH", str(write(tmp_path / "bwrap", "#!/bin/sh\nexit 1", 0o755).parent))
    assert choose_sandbox("auto", private=[]).name == "landlock"


def test_auto_never_settles_for_no_sandbox(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(rules, "abi", lambda: 0)
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    with pytest.raises(SandboxError, match=r"Install bubblewrap.*Landlock.*Docker.*--unconfined"):
        choose_sandbox("auto", private=[])
