from concurrent.futures import ThreadPoolExecutor

import pytest

from support.model import Answer, refuses
from support.people import Person


def test_stages_open_one_at_a_time_and_only_by_approval(member):
    project = member.new_project()
    assert [stage["status"] for stage in project.stages()] == ["ready"] + ["locked"] * 7
    assert member.refused("POST", project.stage_path(1, "start"))["remedy"] == "Approve the stages before it."
    assert member.refused("POST", project.stage_path(0, "approve"), version=0)["status"] == 409

    project.start(0)
    assert project.stage(0, "in_review")["actions"] == ["approve", "reject", "edit"]
    assert project.stage(1)["status"] == "locked"
    project.approve(0, start_next=True)
    assert project.stage(1, "in_review")["version"] == 1


def test_an_approval_names_one_version_and_counts_once(member):
    project = member.new_project()
    stage = project.finish(0)
    member.post("/api/documents", stage_id=stage["id"], base_version=1, markdown="\ufeff# Mine\r\n")
    path = project.stage_path(0, "approve")

    assert member.refused("POST", path, version=1)["code"] == "outdated_version"
    assert member.refused("POST", "/api/documents", stage_id=stage["id"], base_version=1, markdown="x")["status"] == 409
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda _: member.http.post(path, json={"version": 2}).status_code, range(8))
    assert sorted(answers) == [200] + [409] * 7
    [decision] = member.items(f"/api/stages/{stage['id']}/decisions")
    assert (decision["version"], decision["username"]) == (2, member.username)
    assert [(d["author"], d["markdown"]) for d in project.documents(0)][1] == (member.username, "# Mine")


def test_a_rejection_needs_a_comment_and_is_no_approval(member):
    project = member.new_project()
    project.finish(0)
    assert member.refused("POST", project.stage_path(0, "reject"), version=1, comment=" ")["field"] == "comment"
    project.reject(0, "Shorter.")
    assert project.stage(0, "in_review")["version"] == 2
    assert project.stage(1)["status"] == "locked"


def test_a_failed_stage_names_the_cause_and_can_be_started_again_or_written_by_hand(member, model):
    model.on("document", 0, refuses(401, "Incorrect API key"))
    model.on("document", 1, refuses(404, "No such model"))
    project = member.new_project()
    project.start(0)
    assert "Incorrect API key" in project.stage(0, "failed")["error"]
    assert project.documents(0) == []

    project.start(0)
    project.approve(0, start_next=True)
    stage = project.stage(1, "failed")
    member.post("/api/documents", stage_id=stage["id"], base_version=0, markdown="# Mine\n\n- R7: Works.")
    project.approve(1)
    assert [each["key"] for each in member.items("/api/requirements", project_id=project.id)] == ["R7"]


@pytest.mark.parametrize(("brief", "finding"), [("A tool.", "No requirement is numbered"), ("一个小工具", "没有以 R1")])
def test_what_a_draft_lacks_is_shown_in_the_briefs_language(member, model, brief, finding):
    model.on("document", 1, Answer("# Requirements\n\nIt should be good."))
    project = member.new_project(brief=brief).reach(1)
    project.finish(1)
    assert project.documents(1)[0]["findings"][0].startswith(finding)


def test_with_no_model_nothing_is_invented(start_server):
    person = Person(start_server(GATECREW_MODEL=None))
    project = person.new_project()
    assert person.refused("POST", project.stage_path(0, "start"))["code"] == "no_model"
    assert project.stage(0)["status"] == "ready"
