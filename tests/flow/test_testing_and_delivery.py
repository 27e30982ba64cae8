from support.checks import LISTS_TESTS
from support.model import Answer, does, planned, tool, writes
from support.people import git, repository_with
from support.server import eventually

PYTEST = "python -m pytest -q"
BUGGY, FIXED = "def greet(name):\n    return 'Hello'\n", "def greet(name):\n    return f'Hello, {name}'\n"
UNIT = "from greet import greet\n\n\ndef test_starts_politely():\n    assert greet('x').startswith('Hello')\n"
STRICT = "from greet import greet\n\n\ndef test_r1_names():\n    assert greet('Ada') == 'Hello, Ada'\n"
REPORT = does(
    tool("write_file", path="test_whole.py", content=STRICT),
    tool("report_defect", title="The name is dropped", description="greet('Ada') lacks Ada.", requirements=["R1"]),
)


def integration_test(member, model, *testers_replies):
    model.on("task", "T1", writes({"greet.py": BUGGY, "test_greet.py": UNIT}))
    model.on("task", "TEST1", *testers_replies)
    project = member.new_project(PYTEST).reach(6)
    project.start(6)
    return project


def test_a_defect_becomes_a_proposed_fix_and_the_test_stays_strict(member, model):
    model.on("task", "FIX1", writes({"greet.py": FIXED}))
    project = integration_test(member, model, REPORT, does(tool("finish", summary="It passes now.")))
    fix = project.task("FIX1", "waiting")
    assert (fix["proposed"], fix["requirements"], project.task("TEST1")["status"]) == (True, ["R1"], "blocked")
    assert not model.asked("task", "FIX1")

    member.post(project.task_path("FIX1", "accept"))
    project.finish(6)
    assert (project.clone() / "test_whole.py").read_text() == STRICT
    assert "| R1 Greets by name | proven | 1 (1) |" in project.documents(6)[0]["markdown"]


def test_a_skipped_test_is_shown_and_proves_nothing(member, model):
    skipped = f"import pytest\n{STRICT}".replace("def test", "@pytest.mark.skip(reason='declined')\ndef test")
    project = integration_test(member, model, REPORT, writes({"test_whole.py": skipped}))
    model.on("document", 6, Answer("# Report\n\nAll 99 tests pass."))
    project.task("FIX1", "waiting")
    member.post(project.task_path("FIX1", "cancel"))
    stage = project.finish(6)

    assert "A person declined your proposal" in model.asked("task", "TEST1")[1].text
    report = project.documents(6)[0]["markdown"]
    assert "| python -m pytest -q | **passed** | 1 | 0 | 1 |" in report
    assert "**skipped**: test_whole.test_r1_names — declined" in report
    assert member.items("/api/requirements", project_id=project.id)[0]["status"] == "unproven"
    forged = report.replace("**unproven**", "proven")
    assert member.post("/api/documents", stage_id=stage["id"], base_version=1, markdown=forged)["markdown"] == report


def test_red_checks_cannot_be_approved_and_a_rejection_becomes_tasks(member, model):
    project = member.new_project().reach(6)
    project.finish(6)
    member.patch(project.path, check_command="test -e FIX1.txt")
    assert project.stage(6, "in_review")["version"] == 2
    assert "**failed**" in project.documents(6)[1]["markdown"]
    assert member.refused("POST", project.stage_path(6, "approve"), version=2)["code"] == "checks_failed"
    member.post(project.stage_path(6, "recheck"))
    assert project.stage(6, "in_review")["version"] == 3
    assert len(project.events(type="checks.failed")) == 2

    project.reject(6, "- Add the file\n- Explain it", role="backend")
    assert [project.task(key)["title"] for key in ("FIX1", "FIX2")] == ["Add the file", "Explain it"]
    project.finish(6)
    project.approve(6)


def test_a_delivery_rebases_the_other_open_iterations_and_keeps_their_approvals(member, model):
    feature = member.new_project().reach(6)
    model.plan = [planned("HOT", requirements=["R2"])]
    model.on("document", 1, Answer("# Needs\n\n- R2: Fixed."))
    hotfix = feature.next_iteration().reach(8)
    assert "upwards from R2" in model.asked("document", 1)[1].text

    eventually(lambda: member.get(f"/api/iterations/{feature.iteration_id}")["branch"] == "gatecrew/1.2")
    feature.task("T1", "merged")
    order = git(feature.clone(), "log", "--reverse", "--format=%(trailers:key=Task,valueonly)").split()
    assert order == [*hotfix.tasks(), "T1"]
    assert (feature.clone("gatecrew/1") / "T1.txt").exists()
    assert len(model.asked("task", "T1")) == len(member.items(feature.task_path("T1", "decisions"))) == 1
    feature.reach(8)
    assert git(feature.clone("main"), "tag").split() == ["release-1", "release-2"]


def test_steps_to_reproduce_are_one_task(member):
    project = member.new_change().coding()
    project.finish(5)
    project.reject(5, "Login crashes. To reproduce:\n1. Open /login\n2. Press Enter")
    assert [task["title"] for task in project.tasks().values()] == ["Write T1", "Login crashes. To reproduce:"]


def test_a_fix_builds_on_what_its_reporter_builds_on(member, model):
    model.plan = [planned("T1"), planned("T2", "T1", role="tester")]
    model.on("task", "T2", REPORT)
    assert member.new_project().coding().task("FIX1", "waiting")["depends_on"] == ["T1"]


def test_a_test_that_was_there_before_proves_nothing(admin, tmp_path):
    origin = repository_with(tmp_path, {"test_old.py": "def test_r1_regulariser():\n    pass\n"})
    project = admin.new_project(LISTS_TESTS, repository=str(origin)).reach(6)
    run = admin.get(f"/api/checks/{project.revisions('T1')[0]['check_run_id']}")
    assert run["report"]["results"][0]["totals"]["passed"] == 1
    assert admin.items("/api/requirements", project_id=project.id)[0]["status"] == "unproven"


def test_a_conflict_after_a_rebase_costs_later_stages_no_approval(member, model):
    model.on("task", "T1", writes({"same": "feature"}), writes({"same": "both"}))
    model.on("task", "TEST1", writes({"needs-same": "x"}))
    feature = member.new_project("test ! -e needs-same || grep -qE 'feature|both' same").reach(7)
    model.plan = [planned("HOT")]
    model.on("task", "HOT", writes({"same": "hotfix"}))
    feature.next_iteration().reach(8)

    eventually(lambda: len(feature.revisions("T1")) == 2)
    assert feature.task("TEST1")["status"] == "approved"
    feature.land("T1")
    feature.task("TEST1", "merged")
