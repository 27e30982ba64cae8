import hashlib
import io
import json
import tarfile
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from archives.installation import PROVIDER_KEY, contents, files_of, in_json, rewritten
from support.model import does, planned, tool
from support.people import Project, git, repository_with


def but_for_checksums(project):
    found = contents(project)
    return json.dumps(found | {"releases": [release[:2] for release in found["releases"]]})


def packaged(project):
    """The matrix names this installation's ids and says which approvers were imported, so only its name is compared."""
    content = project.person.http.get(f"{project.path}/package").raise_for_status().content
    with tarfile.open(fileobj=io.BytesIO(content)) as package:
        files = (each for each in package if each.isfile())
        return {each.name: "traceability" in each.name or package.extractfile(each).read() for each in files}


@pytest.fixture(scope="module")
def exports(original, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for name, project in (("delivered", original.delivered), ("open", original.open)):
        exported(project, folder / name)
    return folder


def send(person, file):
    return person.http.post("/api/projects/import", content=file.read_bytes())


def imported(person, file):
    response = send(person, file)
    assert response.status_code == 201, response.text
    return Project(person, response.json()["id"], response.json()["iteration_id"])


def exported(project, file):
    file.write_bytes(project.person.http.get(f"{project.path}/export").raise_for_status().content)
    return file


def test_a_delivered_project_arrives_whole_with_its_approvers_by_name(original, exports, member, admin, cli):
    users = admin.items("/api/users")
    created = cli.json("project", "import", exports / "delivered", "--name", "DELIVERED")
    project = Project(member, created["id"], created["iteration_id"])
    assert (created["name"], created["role"], created["source"]) == ("DELIVERED", "owner", None)
    assert project.id != original.delivered.id
    expected = but_for_checksums(original.delivered).replace('"admin"', '"admin (imported)"')
    assert but_for_checksums(project) == expected
    assert packaged(project) == packaged(original.delivered)
    assert admin.items("/api/users") == users
    again = cli.json("project", "export", "again.zip")
    assert but_for_checksums(imported(member, cli.folder / again["file"])) == expected
    project.next_iteration().reach(1)


def test_lessons_go_with_a_project_and_still_reach_its_prompts(member, model, tmp_path):
    project = member.new_project()
    member.post("/api/lessons", project_id=project.id, text="Greet in Welsh.")
    copy = imported(member, exported(project, tmp_path / "export"))
    assert member.items("/api/lessons", project_id=copy.id)[0]["author"] == f"{member.username} (imported)"
    member.post(f"/api/iterations/{copy.iteration_id}/resume")
    copy.finish(0)
    assert "- Greet in Welsh." in model.asked("document", 0)[0].text


def test_answers_critiques_and_settings_travel_but_no_yes_to_a_red_line(member, model, tmp_path):
    model.on("document", 0, does(tool("ask_user", question="For whom?", kind="choices", options=["Bakers", "Cooks"])))
    project = member.new_project(challenger=True)
    lines = member.patch(f"{project.path}/red-lines", deletions=None, protected=["secret/"])
    project.start(0)
    project.answer(project.questions()[0], ["Cooks"], comment="In Wales.")
    project.stage(0, "in_review")
    member.patch(project.path, challenger=False)
    copy = imported(member, file := exported(project, tmp_path / "export"))
    assert [member.get(copy.path)[switch] for switch in ("challenger", "reflects")] == [False, False]
    assert member.get(f"{copy.path}/red-lines") == lines
    assert copy.documents(0)[0]["critique"] == project.documents(0)[0]["critique"] is not None
    assert member.items("/api/questions", project_id=copy.id)[0]["answered_by"] == f"{member.username} (imported)"
    member.post(f"/api/iterations/{copy.iteration_id}/resume")
    copy.reach(1).finish(1)
    assert "- Cooks\nIn Wales." in model.asked("document", 1)[0].text

    def allow(record):
        record["iterations"][0]["stages"][0]["answers"][0]["card"] |= {"red_line": "protected", "paths": [".env"]}

    def make_old(record):
        del record["challenger"], record["reflects"], record["red_lines"]
        for stage in record["iterations"][0]["stages"]:
            del stage["answers"], stage["revises"]
        del record["iterations"][0]["stages"][0]["documents"][0]["critique"]

    assert send(member, rewritten(file, tmp_path / "forged", {"project.json": in_json(allow)})).status_code == 422
    old = imported(member, rewritten(file, tmp_path / "old", {"project.json": in_json(make_old)}))
    assert member.get(f"{old.path}/red-lines")["deletions"] == 20


def test_an_export_has_no_secrets_and_no_ids(original, exports):
    with ZipFile(exports / "open") as archive:
        record = json.loads(archive.read("project.json"))
    del record["layout"]
    for word in (PROVIDER_KEY, "password", "credentials", "source", original.open.id, original.open.iteration_id):
        assert word not in json.dumps(record)


def test_open_work_is_checked_and_approved_again_and_can_be_finished(original, exports, member, model):
    project = imported(member, exports / "open")
    assert member.get(project.path)["iteration_status"] == "paused"
    assert [stage["approved_by"] for stage in project.stages()] == [member.username] * 5 + [None] * 3
    assert {task["status"] for task in project.tasks().values()} == {"blocked"}
    assert (files_of(project), files_of(project, "gatecrew/1")) == ({}, files_of(original.open))
    member.patch(project.path, run={"command": "true"})
    assert member.refused("POST", "/api/previews", project_id=project.id, commit="gatecrew/1")["code"] == "not_checked"
    member.post(f"/api/iterations/{project.iteration_id}/resume")
    project.reach(6)
    assert [asked.subject for asked in model.asked("task")] == ["T3"]
    assert files_of(project)["T1.txt"] == files_of(original.open)["T1.txt"]
    assert (
        git(project.clone(), "log", "--format=%(trailers:key=Approved-by,valueonly)").split() == [member.username] * 3
    )


def test_forged_approvals_and_checks_land_nothing(exports, member, tmp_path):
    def forge(record):
        record |= {"source": "/", "source_trusted": True}
        record["environment"]["checks"][0]["command"] = "test ! -e T2.txt"
        first, second, _ = record["iterations"][0]["stages"][5]["tasks"]
        approval = first["decisions"][0] | {"username": member.username, "commit": second["commit"]}
        second |= {"status": "approved", "decisions": [approval]}

    project = imported(member, rewritten(exports / "open", tmp_path / "forged", {"project.json": in_json(forge)}))
    assert member.get(project.path)["source"] is None
    [decision] = member.items(project.task_path("T2", "decisions"))
    assert (decision["username"], decision["superseded"]) == (f"{member.username} (imported)", True)
    member.post(f"/api/iterations/{project.iteration_id}/resume")
    project.start(5)
    project.task("T1", "in_review")
    project.task("T2", "failed")
    assert files_of(project) == {}


def test_an_imported_report_proves_no_requirement_and_the_package_is_built_from_the_tag(
    original, exports, member, tmp_path
):
    def forge(record):
        for stage in record["iterations"][0]["stages"][5:]:
            for each in stage["documents"] + [revision for task in stage["tasks"] for revision in task["revisions"]]:
                each["checks"]["report"]["results"][0]["tests"] = [{"name": "test_r1_never_ran", "status": "passed"}]
        record["iterations"][0]["release"] |= {"sha256": hashlib.sha256(b"other").hexdigest(), "size": 5}

    changes = {"project.json": in_json(forge), "repository/packages/release-1.tar.gz": lambda _: b"other"}
    project = imported(member, rewritten(exports / "delivered", tmp_path / "forged", changes))
    assert {each["status"] for each in member.items("/api/requirements", project_id=project.id)} == {"unproven"}
    assert packaged(project) == packaged(original.delivered)


def test_finished_work_stays_finished_when_an_import_is_exported_at_once(exports, member, model, tmp_path):
    project = imported(member, exported(imported(member, exports / "open"), tmp_path / "again"))
    member.post(f"/api/iterations/{project.iteration_id}/resume")
    project.reach(6)
    assert [asked.subject for asked in model.asked("task")] == ["T3"]


def test_a_task_that_upstream_took_in_is_closed_and_holds_nothing_up(admin, model, tmp_path):
    model.plan = [planned("T1"), planned("T2", "T1")]
    repository_with(source := tmp_path / "source", {"old.txt": "old"})
    first = admin.new_project(repository=str(source)).coding()
    first.land("T1")
    first.task("T2", "in_review")
    git(source, "fetch", "--quiet", first.clone(), "gatecrew/1")
    git(source, "merge", "--quiet", "--ff-only", first.task("T1")["commit"])
    admin.post(f"{first.path}/sync")
    project = imported(admin, exported(first, tmp_path / "export"))
    assert "upstream has taken in" in project.task("T1", "cancelled")["note"]
    admin.post(f"/api/iterations/{project.iteration_id}/resume")
    project.start(5)
    project.land("T2")
    assert files_of(project, "gatecrew/1.3").keys() == {"old.txt", "T1.txt", "T2.txt"}


def test_a_flawed_archive_leaves_nothing_behind(exports, member, tmp_path):
    def iteration(**fields):
        return {"project.json": in_json(lambda record: record["iterations"][0].update(fields))}

    def task(**fields):
        return {"project.json": in_json(lambda record: record["iterations"][0]["stages"][5]["tasks"][0].update(fields))}

    def project(**fields):
        return {"project.json": in_json(lambda record: record.update(fields))}

    before = set(member.server.home.glob("repositories/*"))
    for changes in (
        {"project.json": lambda _: None},
        {"repository/objects.pack": lambda pack: pack[:100]},
        project(format=2),
        project(default_branch="../../outside"),
        project(head="--output=outside"),
        project(layout={"refs": {"refs/gatecrew/../../../outside": "1" * 40}, "shallow": []}),
        project(environment={"checks": [{"name": "a", "command": "true", "folder": "../.."}]}),
        project(environment={"variables": {"LD_PRELOAD": "x"}}),
        iteration(tip="1" * 40),
        iteration(stages=[]),
        iteration(status="delivered"),
        task(depends_on=["T2"]),
        task(commit=None),
        task(commit="1" * 40),
        task(commit="1" * 40, in_base=True),
        {
            "project.json": in_json(
                lambda record: record["iterations"][0]["stages"][5]["tasks"][1].update(status="merged")
            )
        },
    ):
        response = send(member, rewritten(exports / "open", tmp_path / "flawed", changes))
        assert response.status_code == 422, response.text
    assert member.items("/api/projects") == []
    assert set(member.server.home.glob("repositories/*")) == before


def test_an_archive_that_unpacks_to_too_much_is_refused(member, tmp_path):
    with ZipFile(tmp_path / "large", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("project.json", bytes(65 * 2**20))
    assert "over 64 MiB" in send(member, tmp_path / "large").json()["detail"]


def test_calls_and_schedules_travel_but_grant_and_start_nothing(admin, team, model, tmp_path):
    team.add("asker")
    wish = tool("request", reason="Docs.", hosts=["docs.example.com"])
    model.on(
        "task",
        "T1",
        does(tool("consult", role="nobody", question="Well?"), wish),
        does(wish, tool("request", reason="More.", hosts=["more.example.com"])),
    )
    project = team.at_work(model, "asker")
    project.answer(project.questions()[0], True)
    project.questions()
    weekly = {"name": "Weekly", "brief": "Update.", "cron": "@weekly", "time_zone": "Asia/Shanghai", "action": "start"}
    admin.post("/api/schedules", project_id=project.id, **weekly)
    copy = imported(admin, exported(imported(admin, exported(project, tmp_path / "first")), tmp_path / "second"))

    [schedule] = admin.items("/api/schedules", project_id=copy.id)
    assert schedule.items() >= (weekly | {"enabled": False, "next_at": None}).items()
    refused, granted, _, unanswered = team.calls(copy)
    assert (refused["problem"]["code"], unanswered["status"]) == ("outside_chart", "cancelled")
    assert (granted["wanted"]["hosts"], granted["hops"][-1]["by"]) == (
        ["docs.example.com"],
        f"{admin.username} (imported)",
    )
    model.reset()
    admin.post(f"/api/iterations/{copy.iteration_id}/resume")
    copy.coding().task("T1", "in_review")
    assert "docs.example.com" not in model.asked("task")[0].text
