import io
import json
import tarfile

import pytest

from gatecrew_worker.setup_inputs import inputs_of
from support.model import does, planned, tool, writes
from support.services import program

VENV = "python -m venv --without-pip .venv"
STAMP = "python -c \"import os; print(os.stat('.venv/pyvenv.cfg').st_mtime_ns)\"; ls .venv"


def check_results(person, project, key):
    project.task(key, "in_review")
    return person.get(f"/api/checks/{project.revisions(key)[-1]['check_run_id']}")["report"]["results"]


def test_a_written_file_that_git_ignores_is_not_lost_silently(coding, model):
    coding(writes({".gitignore": ".env*", ".env.example": "x"}), writes({".gitignore": ""})).task("T1", "in_review")
    assert "Git ignores .env.example" in model.asked("task")[1].last


def test_every_run_of_pytest_in_a_check_is_counted(admin, coding):
    files = {
        "test_a.py": "def test_a():\n    pass\n",
        "test_b.py": "import pytest\n\ndef test_b():\n    pytest.skip()\n",
    }
    project = coding(writes(files), check="python -m pytest test_b.py && python -m pytest test_a.py; exit")
    assert check_results(admin, project, "T1")[0]["totals"] == {"passed": 1, "failed": 0, "skipped": 1}


def test_what_an_install_script_builds_from_the_code_is_built_anew(admin, coding):
    program("npm")
    files = {"package.json": '{"name": "app", "scripts": {"prepare": "mkdir out && cp source out"}}', "source": "old"}
    project = coding(
        writes({"source": "new"}), files=files, check="cat out/source", setup_command="npm install --offline"
    )
    assert check_results(admin, project, "T1")[0]["output"] == "new"


def test_checks_see_no_ignored_file(coding, model):
    hidden = does(tool("run_command", command="echo data >.gitignore; touch data"), tool("finish", summary="Done."))
    project = coding(hidden, writes({".gitignore": "", "data": "x"}), check="cat data")
    project.task("T1", "in_review")
    assert "Ignored by git, so removed before the checks: data" in model.asked("task")[1].last


def test_what_the_checks_write_is_not_committed(coding):
    project = coding(writes({"a": "mine"}), check="echo theirs >a; touch stray")
    project.land("T1")
    assert {file.name: file.read_text() for file in project.clone().iterdir() if file.is_file()} == {"a": "mine"}


def test_failures_that_the_exit_code_hides_still_fail(coding, model):
    failing, passing = (writes({"test_a.py": f"def test_a():\n    assert {value}\n"}) for value in (0, 1))
    coding(failing, passing, check="python -m pytest -q | cat").task("T1", "in_review")
    assert "The checks failed" in model.asked("task")[1].last


def test_each_check_runs_in_its_own_folder(admin, coding):
    checks = [{"name": name, "command": "cat id", "folder": f"./apps/{name}/"} for name in ("api", "web")]
    project = coding(writes({"apps/api/id": "api", "apps/web/id": "web"}), check=None, checks=checks)
    assert [(each["name"], each["output"]) for each in check_results(admin, project, "T1")] == [
        ("api", "api"),
        ("web", "web"),
    ]


def test_set_up_is_cached_until_dependencies_change_and_agents_cannot_write_it(admin, coding, model):
    model.plan = [planned("T1"), planned("T2", "T1"), planned("T3", "T2")]
    tamper = does(tool("run_command", command="touch .venv/planted; touch a"), tool("finish", summary="Done."))
    model.on("task", "T3", writes({"requirements.txt": "# none yet\n"}))
    project = coding(tamper, files={"README": "x"}, check=STAMP, setup_command=VENV)
    first, second, third = (check_results(admin, project, key)[0]["output"] for key in ("T1", "T2", "T3"))

    assert "planted" not in first
    assert third != first
    # Landlock shows each workspace at its own path, so there each has its own set-up.
    assert second == first or admin.items("/api/agents")[0]["sandbox"] != "bubblewrap"
    assert [flag["kind"] for flag in project.revisions("T3")[0]["flags"]] == ["dependencies_changed"]


def test_a_new_dependency_is_installed_and_its_lock_file_committed(admin, coding):
    program("npm")
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in {
            "package.json": '{"name": "tiny", "version": "1.0.0"}',
            "index.js": "console.log(42)",
        }.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    lock = json.dumps({"name": "app", "lockfileVersion": 3, "packages": {"": {"name": "app"}}})
    files = {"package.json": '{"name": "app"}', "package-lock.json": lock, "tiny.tgz": packed.getvalue()}
    wanted = writes({"package.json": '{"name": "app", "dependencies": {"tiny": "file:tiny.tgz"}}'})
    project = coding(
        wanted,
        files=files,
        check="! grep -q tiny package.json || node -r tiny -e ''",
        setup_command="npm ci --offline --no-audit",
    )

    assert check_results(admin, project, "T1")[0]["output"] == "42\n"
    [flag] = project.revisions("T1")[0]["flags"]
    assert (flag["kind"], flag["paths"]) == ("dependencies_changed", ["package-lock.json", "package.json"])


@pytest.mark.parametrize(
    ("command", "reads_code"),
    [
        ("python3 -m venv .venv && .venv/bin/pip install -r requirements.txt", False),
        (".venv/bin/pip install -q -e '.[dev]'", False),
        ("uv sync --locked", False),
        ("cd web && npm ci", False),
        (".venv/bin/pip install .", True),
        ("pip install -r requirements.txt libs/mine", True),
        ("npm ci && npm run build", True),
        ("make deps", True),
    ],
)
def test_a_set_up_that_may_copy_the_code_is_not_reused_when_the_code_changes(command, reads_code):
    inputs = inputs_of(command, {"requirements.txt": "1", "src/app.py": "2"}, lambda _: [b"flask\n"])
    assert "requirements.txt" in inputs
    assert ("src/app.py" in inputs) == reads_code


def test_a_manifest_that_names_local_code_makes_set_up_depend_on_it():
    files = {"requirements.txt": "1", "libs/x/x.py": "2"}
    assert inputs_of("pip install -r requirements.txt", files, lambda _: [b"flask\n./libs/x\n"]) == files


@pytest.mark.parametrize("manifest", [b'{"scripts": {"postinstall": "generate"}}', b"-r base.txt"])
def test_install_scripts_and_included_files_are_inputs_of_set_up(manifest):
    assert "base.txt" in inputs_of("npm ci", {"package.json": "1", "base.txt": "2"}, lambda _: [manifest])
