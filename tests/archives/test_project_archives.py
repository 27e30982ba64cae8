import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from archives.installation import PROVIDER_KEY, contents, files_of, in_json, package_checksum, rewritten
from support.people import Project, git


@pytest.fixture(scope="module")
def exports(original, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    for name, project in (("delivered", original.delivered), ("open", original.open)):
        (folder / name).write_bytes(original.admin.http.get(f"{project.path}/export").raise_for_status().content)
    return folder


def send(person, file):
    return person.http.post("/api/projects/import", content=file.read_bytes())


def imported(person, file):
    response = send(person, file)
    assert response.status_code == 201, response.text
    return Project(person, response.json()["id"], response.json()["iteration_id"])


def test_a_delivered_project_arrives_whole_with_its_approvers_by_name(original, exports, member, admin, cli):
    users = admin.items("/api/users")
    created = cli.json("project", "import", exports / "delivered", "--name", "Copy")
    project = Project(member, created["id"], created["iteration_id"])
    assert (created["name"], created["role"], created["source"]) == ("Copy", "owner", None)
    assert project.id != original.delivered.id
    expected = json.dumps(contents(original.delivered)).replace('"admin"', '"admin (imported)"')
    assert json.dumps(contents(project)) == expected
    assert package_checksum(project) == package_checksum(original.delivered)
    assert admin.items("/api/users") == users
    again = cli.json("project", "export", "again.zip")
    assert json.dumps(contents(imported(member, cli.folder / again["file"]))) == expected
    project.next_iteration().reach(1)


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
        task(role="nobody"),
    ):
        response = send(member, rewritten(exports / "open", tmp_path / "flawed", changes))
        assert response.status_code == 422, response.text
    assert member.items("/api/projects") == []
    assert set(member.server.home.glob("repositories/*")) == before


def test_an_archive_that_unpacks_to_too_much_is_refused(member, tmp_path):
    with ZipFile(tmp_path / "large", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("project.json", bytes(65 * 2**20))
    assert "over 64 MiB" in send(member, tmp_path / "large").json()["detail"]
