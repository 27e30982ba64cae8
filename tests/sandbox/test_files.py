import os
import subprocess
import sys
from pathlib import Path

import pytest

from gatecrew_worker.sandbox import SandboxError
from sandbox.bench import Bench, write


def contents(folder: Path) -> list[str]:
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


@pytest.fixture
def cache(tmp_path: Path) -> Path:
    return write(tmp_path / "data/cache/tool", "original").parent


def test_files_outside_the_workspace_are_out_of_reach(confined: Bench, tmp_path: Path) -> None:
    secret = write(tmp_path / "secret", "CANARY")
    output = confined.run(f"cat {secret}; ln -s {secret} a; ln {secret} b; cat a b; : >a; touch {tmp_path}/new").output
    assert "CANARY" not in output
    assert secret.read_text() == "CANARY" and not (tmp_path / "new").exists()


def test_other_processes_cannot_be_inspected(confined: Bench) -> None:
    with subprocess.Popen(["/bin/sh", "-c", "read line", "CANARY"], stdin=subprocess.PIPE, env={"A": "CANARY"}) as own:
        assert "CANARY" not in confined.run(f"cat /proc/{own.pid}/environ /proc/{own.pid}/cmdline").output


def test_even_root_has_no_capabilities(confined: Bench) -> None:
    assert "Permission denied" in confined.run("touch locked; chmod 0 locked; cat locked").output


def test_private_folders_are_hidden_inside_readable_ones(confined: Bench, tmp_path: Path, cache: Path) -> None:
    public = write(tmp_path / "public", "open\n")
    write(tmp_path / "data/CANARY", "CANARY")
    (tmp_path / "shortcut").symlink_to(tmp_path / "data")
    bench = confined.with_options(private=[tmp_path / "data"], readable=[tmp_path])
    script = f"cat {public} deps/tool {tmp_path}/*/*; ls {tmp_path}/data; echo changed >{public}; touch made"
    output = bench.run(script, installed={"deps": cache}).output
    assert output.startswith("open\noriginal") and "CANARY" not in output
    assert public.read_text() == "open\n" and (bench.workspace / "made").exists()


def test_a_toolchain_is_exposed_whole_without_its_home(
    confined: Bench, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    home = tmp_path / "someone"
    shim = write(home / ".pyenv/shims/tool", '#!/bin/sh\ncat "$PYENV_ROOT/versions/1/library"', 0o755)
    write(home / ".pyenv/versions/1/library", "whole\n")
    folders = [shim.parent, *(write(home / name / "other", "").parent for name in (".cargo/bin", ".local/bin", "bin"))]
    names = ("notes", ".cargo/credentials.toml", ".pyenv/.npmrc", ".local/share/keys")
    secrets = " ".join(str(write(home / name, "CANARY")) for name in names)
    monkeypatch.delenv("PYENV_ROOT", raising=False)
    monkeypatch.setenv("PATH", os.pathsep.join([*map(str, folders), os.defpath]))
    output = confined.with_options().run(f"tool; cat {secrets}; rm {shim}").output
    assert output.startswith("whole\n") and "CANARY" not in output
    assert shim.exists()


def test_a_virtual_environment_on_path_brings_its_interpreter(
    confined: Bench, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (tmp_path / "unseen").mkdir()
    monkeypatch.setenv("PATH", f"{tmp_path}/unseen/../venv/bin:{os.defpath}")
    result = confined.with_options().run("python3 -c 'import sys, ssl; print(sys.prefix, sys.base_prefix)'")
    assert result.output == f"{tmp_path}/venv {sys.base_prefix}\n"


def test_installed_things_appear_and_leave_nothing(bench: Bench, cache: Path) -> None:
    installed = {".venv": cache, "web/app/node_modules": cache, "lock": cache / "tool"}
    result = bench.run("cat .venv/tool web/app/node_modules/tool lock", installed=installed)
    assert result.output == "original" * 3
    assert contents(bench.workspace) == []


def test_installed_originals_cannot_be_changed(confined: Bench, cache: Path) -> None:
    script = "echo x >deps/tool; echo x >lock; touch deps/new; rm -rf deps/tool deps; mkdir -p deps/mine"
    confined.run(script, installed={"deps": cache, "lock": cache / "tool"})
    assert contents(cache) == ["tool"] and (cache / "tool").read_text() == "original"
    assert contents(confined.workspace) == []


def test_namespaces_keep_the_modes_of_originals(confined: Bench, cache: Path) -> None:
    confined.run("chmod 600 deps/tool", installed={"deps": cache})
    assert (cache / "tool").stat().st_mode & 0o777 == 0o644 or "change the modes" in confined.sandbox.limits


def test_the_cache_hides_what_was_committed_at_its_place(bench: Bench, cache: Path) -> None:
    committed = write(bench.workspace / "deps/tool", "committed")
    assert bench.run("cat deps/tool", installed={"deps": cache}).output == "original"
    assert committed.read_text() == "committed" and contents(bench.workspace) == ["deps", "deps/tool"]


def test_planted_symlinks_do_not_move_a_place_outside(bench: Bench, cache: Path, tmp_path: Path) -> None:
    outside = write(tmp_path / "outside/node_modules/keep", "").parents[1]
    for name in ("web", ".venv"):
        (bench.workspace / name).symlink_to(outside)
    result = bench.run("cat .venv/tool", installed={"web/node_modules": cache, "web/new": cache, ".venv": cache})
    assert "web/node_modules from set-up is missing" in result.output and result.output.endswith("original")
    assert contents(outside) == ["node_modules", "node_modules/keep"]
    assert (bench.workspace / ".venv").readlink() == outside


def test_a_symlink_planted_meanwhile_does_not_mislead_the_clean_up(bench: Bench, cache: Path, tmp_path: Path) -> None:
    kept = write(tmp_path / "outside/node_modules/keep", "")
    bench.run(f"mv web moved && ln -s {kept.parents[1]} web", installed={"web/node_modules": cache})
    assert kept.exists() and not os.path.lexists(bench.workspace / "moved/node_modules")


@pytest.mark.parametrize("folder", ["link", "..", "/", "missing", "loop"])
def test_a_command_starts_only_inside_its_workspace(bench: Bench, tmp_path: Path, folder: str) -> None:
    (bench.workspace / "link").symlink_to(tmp_path)
    (bench.workspace / "loop").symlink_to("loop")
    result = bench.run("true", folder=folder)
    assert result.exit_code == 126 and "not a folder inside the workspace" in result.output


def test_a_place_outside_the_workspace_is_refused(bench: Bench, cache: Path) -> None:
    with pytest.raises(SandboxError, match="not a place"):
        bench.run("true", installed={"../deps": cache})
