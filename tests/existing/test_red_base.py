import pytest

from gatecrew.excuses import runs_to_the_end
from support.model import does, tool, writes
from support.server import eventually

TESTS = "from code_ import VALUE\n\n\ndef test_old():\n    assert VALUE == 2\n\n\ndef test_fine():\n    pass\n"
FILES = {"test_a.py": TESTS, "code_.py": "VALUE = 1\n"}
PYTEST = "python -m pytest -q"
# Fails as pytest would, without its interpreter.
FAILURE = '<testsuite><testcase name="test_old"><failure>assert 1 == 2</failure></testcase></testsuite>'
WANTS_2 = "grep -q 2 code_.py || { tee $GATECREW_JUNIT <failure.xml; false; }"


def test_a_red_base_is_reported_as_that_and_a_repair_goes_first(small_change, admin, model):
    model.on("task", "REPAIR1", writes({"code_.py": "VALUE = 2\n"}))
    project = small_change(FILES | {"failure.xml": FAILURE}, WANTS_2).coding()
    assert "no agent's doing" in project.stage(5, "failed")["error"]
    assert admin.get(f"/api/iterations/{project.iteration_id}/checks")["report"]["results"][0]["totals"]["failed"] == 1
    assert not model.asked("task")

    admin.post("/api/tasks/repair", iteration_id=project.iteration_id, comment="It should be 2.")
    project.task("REPAIR1", "in_review")
    assert project.task("T1")["status"] == "blocked"
    assert "assert 1 == 2" in model.asked("task", "REPAIR1")[0].text
    project.finish(5)
    assert admin.refused("POST", "/api/tasks/repair", iteration_id=project.iteration_id)["code"] == "not_red"


def test_the_planned_task_can_be_the_repair(small_change, admin, model):
    model.on("task", "T1", writes({"code_.py": "VALUE = 2\n"}))
    project = small_change(FILES | {"failure.xml": FAILURE}, WANTS_2).coding()
    project.stage(5, "failed")
    admin.post("/api/tasks/repair", iteration_id=project.iteration_id, key="T1")
    project.reach(8)


def test_a_quarantine_excuses_the_named_test_alone_and_is_on_record(small_change, admin, model):
    model.on("task", "T1", writes({"test_b.py": "def test_new():\n    assert False\n"}), writes({"test_b.py": ""}))
    project = small_change(FILES, PYTEST).coding()
    project.stage(5, "failed")
    path = f"{project.path}/quarantine"
    assert admin.refused("PUT", path, tests=["test_a.test_typo"], reason="x")["field"] == "tests"
    assert admin.refused("PUT", path, tests=["test_a.test_old"])["field"] == "reason"
    admin.put(path, tests=["test_a.test_old"], reason="Known, and not ours.")
    project.reach(8)

    assert "The checks failed" in model.asked("task")[1].last
    assert project.revisions("T1")[0]["flags"][0]["paths"] == ["test_a.test_old"]
    assert "**failed, in quarantine**: test_a.test_old" in project.documents(6)[0]["markdown"]
    [event] = project.events(type="project.quarantine_changed")
    assert (event["actor"], event["data"]["reason"]) == (admin.username, "Known, and not ours.")


@pytest.mark.parametrize(
    ("command", "excusable"),
    [
        (".venv/bin/python -m pytest -q tests", True),
        ("npm run unit -- --reporter=junit", True),
        ("pytest -xq", False),
        ("pytest && ruff check", False),
        ("npm test", False),
        ("make test", False),
    ],
)
def test_only_one_plain_call_of_a_runner_can_have_excuses(command, excusable):
    scripts = b'{"scripts": {"test": "vitest run && eslint .", "unit": "vitest run"}}'
    assert runs_to_the_end(command, scripts) == excusable


def test_a_check_waits_for_the_task_that_adds_its_folder_which_must_then_stay(small_change, admin, model):
    checks = [{"name": name, "command": "ls", "folder": name} for name in ("api", "web")]
    moved = does(tool("run_command", command="mv api web"), tool("finish", summary="Moved."))
    model.on(
        "task",
        "T1",
        moved,
        does(
            tool("run_command", command="mv web api"),
            tool("write_file", path="x", content="x"),
            tool("finish", summary="Back."),
        ),
    )
    project = small_change({"api/a": "a"}, None, checks=checks).reach(6)
    assert "that folder must stay" in model.asked("task")[1].last
    assert project.revisions("T1")[0]["flags"][0]["paths"] == ["web"]
    assert "| web: ls | **skipped** |" in project.documents(5)[0]["markdown"]


def test_no_quarantine_where_it_would_hide_the_rest_of_the_check(small_change, admin):
    project = small_change({**FILES, "check.sh": f"{PYTEST} && echo lint"}, "sh check.sh # pytest").coding()
    project.stage(5, "failed")
    refusal = admin.refused("PUT", f"{project.path}/quarantine", tests=["test_a.test_old"], reason="x")
    assert "would go unchecked" in refusal["detail"]


def test_test_variables_reach_the_checks(small_change, admin):
    project = small_change({"a": "a"}, 'test "$MODE" = "a b"', variables={"MODE": "a b"}).coding()
    project.task("T1", "in_review")
    assert admin.refused("PATCH", project.path, variables={"LD_PRELOAD": "x"})["status"] == 422


def test_a_delivery_must_start_and_answer(small_change, admin):
    serve = {"command": "python -m http.server --bind 127.0.0.1 $PORT", "path": "/missing.html"}
    project = small_change({"index.html": "Hi"}, run=serve).reach(7)
    project.finish(7)
    assert "GET /missing.html answered 404" in project.documents(7)[0]["markdown"]
    assert admin.refused("POST", project.stage_path(7, "approve"), version=1)["code"] == "checks_failed"

    admin.patch(project.path, run={"command": "exit 3"})
    assert "did not answer" in eventually(lambda: project.documents(7)[1:])[0]["markdown"]
    admin.patch(project.path, run={**serve, "path": "/"})
    project.approve(7)
    assert "started from the package's source and answered" in project.documents(7)[-1]["markdown"]
