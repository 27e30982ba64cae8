import hashlib
import io
import tarfile

from support.model import Answer, planned, writes
from support.people import git

GREET = 'def greet(name):\n    return f"Hello, {name}"\n'
TEST = 'from greet import greet\n\n\ndef test_r1_greets():\n    assert greet("Ada") == "Hello, Ada"\n'


def test_a_brief_becomes_tested_commits_a_tag_a_package_and_the_start_of_the_next_iteration(member, model):
    model.plan = [planned("T1"), planned("T2", "T1", role="frontend")]
    model.on("task", "T1", writes({"greet.py": GREET, "test_greet.py": TEST}, "Greets.", subject="feat: greet"))
    project = member.new_project("python -m pytest -q").reach(7)
    project.finish(7)
    assert member.refused("GET", f"{project.path}/package")["code"] == "no_package"
    unreleased = project.clone("main")
    assert (git(unreleased, "log", "--format=%s"), git(unreleased, "tag")) == ("chore: start", "")
    project.approve(7)

    assert [stage["approved_by"] for stage in project.stages()] == [member.username] * 8
    assert {key: task["role"] for key, task in project.tasks().items()} == {
        "T1": "backend",
        "T2": "frontend",
        "TEST1": "tester",
        "RELEASE1": "devops",
    }
    clone = project.clone("main")
    assert git(clone, "log", "--format=%(trailers:key=Task,valueonly)").split() == ["RELEASE1", "TEST1", "T2", "T1"]
    assert git(clone, "rev-parse", "release-1") == git(clone, "rev-parse", "HEAD") == project.task("RELEASE1")["commit"]
    assert git(clone, "log", "-1", "--format=%B", project.task("T1")["commit"]) == (
        f"feat: greet\n\nGreets.\n\nTask: T1\nRequirements: R1\nModel: scripted\nApproved-by: {member.username}"
    )

    package = member.http.get(f"{project.path}/package").content
    assert hashlib.sha256(package).hexdigest() == member.items(f"{project.path}/releases")[0]["sha256"]
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        assert archive.extractfile("greeter-release-1/source/greet.py").read().decode() == GREET
        assert len([name for name in archive.getnames() if "/documents/" in name]) == 10
    [requirement] = member.items("/api/requirements", project_id=project.id)
    assert (requirement["status"], requirement["title"]) == ("proven", "Greets by name")

    project.next_iteration().finish(0)
    told = model.asked("document", 0)[1].text
    assert all(part in told for part in ("R1: Greets by name", "Draft 1 of stage 3", "greet.py"))


def test_each_stage_is_written_from_the_brief_and_the_approved_versions(member, model):
    model.on("document", 0, Answer("# First try"), Answer("# Second try"))
    project = member.new_project()
    project.start(0)
    project.reject(0, "Name the risks.", remarks=[{"quote": "First try", "text": "Too short."}])
    project.reach(2)

    rewrite = model.asked("document", 0)[1].text
    assert all(part in rewrite for part in ("# First try", "Name the risks.", "> First try\nToo short."))
    following = model.asked("document", 1)[0].text
    assert "A library that greets people." in following
    assert "# Second try" in following
    assert "# First try" not in following
    assert [document["markdown"] for document in project.documents(0)] == ["# First try", "# Second try"]


def test_a_deleted_projects_code_leaves_the_workers_caches_too(member, model, server):
    model.on("task", "T1", writes({"a-name-of-its-own": "x"}))
    project = member.new_project(setup_command="mkdir node_modules").reach(6)
    member.post(f"/api/iterations/{project.iteration_id}/abandon")
    assert list(server.home.glob("workspaces/*/*/files/a-name-of-its-own"))
    member.delete(project.path, confirm="Greeter")
    assert not list(server.home.glob("workspaces/*/*/files/a-name-of-its-own"))
    assert not (server.home / "setup" / project.id).exists()
