import io
import json
import tarfile

from support.model import Answer, planned, writes

REPORT = """<testsuite>
<testcase classname="test_it" name="test_r1_greets"/>
<testcase classname="test_it" name="test_r2_waves"><skipped/></testcase>
</testsuite>"""


def test_the_matrix_comes_from_the_run_and_an_unproven_requirement_is_waived_on_record(member, model):
    model.on("document", 1, Answer("# Requirements\n\n### R1: Greets\n- Hello.\n\n### R2: Waves | <b>\n- A wave."))
    model.plan = [planned("T1", requirements=["R1", "R2"])]
    model.on("task", "T1", writes({"report.xml": REPORT}, "R1 and R2 are proven."))
    project = member.new_project("test ! -e report.xml || cp report.xml $GATECREW_JUNIT").reach(6)
    version = project.finish(6)["version"]
    refusal = member.refused("POST", project.stage_path(6, "approve"), version=version, waive=[])
    assert (refusal["code"], refusal["detail"]) == ("unproven", "No passing test proves R2.")
    project.reach(8)

    first, second = matrix = member.items("/api/requirements", project_id=project.id)
    assert (first["status"], first["waived_by"], first["approved_by"]) == ("proven", None, member.username)
    assert (second["status"], second["waived_by"]) == ("unproven", member.username)
    assert [test["status"] for test in second["tests"]] == ["skipped"]
    assert [(each["key"], each["commit"], each["approved_by"]) for each in first["work"]] == [
        (key, project.task(key)["commit"], member.username) for key in ("T1", "TEST1")
    ]
    with tarfile.open(fileobj=io.BytesIO(member.http.get(f"{project.path}/package").content)) as package:
        packed, text = (
            package.extractfile(f"greeter-release-1/documents/traceability.{kind}").read() for kind in ("json", "md")
        )
    assert json.loads(packed) == matrix
    assert f"## R2 Waves\n\n**unproven** · waived by {member.username}" in text.decode()
