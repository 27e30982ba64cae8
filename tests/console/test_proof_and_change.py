import re

from playwright.sync_api import expect

from console.tabs import look_away, visit
from support.checks import LISTS_TESTS
from support.model import Answer, planned, writes

ONE_SKIPPED = (
    '<testsuite><testcase classname="test_it" name="test_r1_greets"/>'
    '<testcase classname="test_it" name="test_r2_waves"><skipped/></testcase></testsuite>'
)
THREE = "# Requirements\n\n" + "\n\n".join(f"### R{n}: Feature {n}\n- It gives {n} dollars." for n in range(1, 4))


def test_one_of_three_requirements_is_changed_after_coding_and_only_its_task_is_redone(
    page, admin, model, screenshots, assert_accessible
):
    model.on("document", 1, Answer(THREE), Answer(THREE.replace("3 dollars", "3 euros")))
    model.plan = [planned(f"T{n}", requirements=[f"R{n}"]) for n in range(1, 4)]
    for n in range(1, 4):
        model.on("task", f"T{n}", writes({f"test_{n}.py": f"def test_r{n}_works(): pass\n"}))
    project = admin.new_project(LISTS_TESTS).reach(6)
    before = project.tasks()

    visit(page, f"/projects/{project.id}/stages/1")
    page.get_by_role("button", name="Reopen").click()
    page.get_by_label("What should change?").fill("R3 is in euros.")
    screenshots(page, "reopen")
    page.get_by_role("button", name="Reopen and revise").click()
    impact = page.get_by_role("region", name="Changes since approval")
    expect(impact.locator("summary")).to_have_text([re.compile("R3.*Changed.*1 task · 1 test")])
    expect(impact.get_by_role("insertion")).to_have_text("euros")
    expect(impact.get_by_role("link")).to_have_text([re.compile("Write T3")])
    expect(impact).to_contain_text("test_r3_works")
    expect(page.get_by_role("article")).to_contain_text("3 euros")
    expect(page.get_by_text(f"{admin.username} reopened version 1")).to_be_visible()
    assert_accessible(impact)
    screenshots(page, "impact", ("desktop", "phone"))
    page.get_by_role("button", name="Approve and start").click()
    expect(page).to_have_url(re.compile("/stages/2"))
    look_away(page)
    project.reach(5)

    visit(page, f"/projects/{project.id}/requirements")
    changed = page.get_by_role("region", name="R3")
    expect(changed).to_contain_text("Outdated")
    expect(page.get_by_text("2 of 3 proven")).to_be_visible()
    screenshots(page, "matrix-outdated", ("desktop", "tablet", "phone"))
    look_away(page)
    project.finish(5)
    page.go_back()
    expect(page.get_by_text("3 of 3 proven")).to_be_visible()
    after = project.tasks()
    assert after.keys() - before.keys() == {"CHANGE1"}
    expect(changed).to_contain_text(after["CHANGE1"]["commit"][:7])
    for n in range(1, 4):
        row = page.get_by_role("region", name=f"R{n}")
        expect(row).to_contain_text(re.compile(rf"{before[f'T{n}']['commit'][:7]}\s*approved by {admin.username}"))
        expect(row.get_by_role("link")).to_have_count(2 if n == 3 else 1)
        assert len(model.asked("task", f"T{n}")) == 1


def test_a_skipped_test_leaves_its_requirement_unproven_and_passing_the_gate_waives_it(
    page, admin, model, screenshots, assert_accessible
):
    tests = "import pytest\ndef test_r1_greets(): pass\n@pytest.mark.skip('No arms yet')\ndef test_r2_waves(): pass\n"
    model.on("document", 1, Answer("# Requirements\n\n### R1: Greets\n- Hello.\n\n### R2: Waves\n- A wave."))
    model.plan = [planned("T1", requirements=["R1", "R2"])]
    model.on("task", "T1", writes({"test_it.py": tests}, "R1 and R2 are proven."))
    project = admin.new_project(f"echo '{ONE_SKIPPED}' >$GATECREW_JUNIT").reach(6)
    project.finish(6)

    visit(page, f"/projects/{project.id}/stages/6")
    page.get_by_role("button", name="Approve", exact=True).click()
    dialog = page.get_by_role("dialog", name="Approve with 1 unproven requirement?")
    expect(dialog).to_contain_text(re.compile(r"R2 Waves\s*1 test was skipped"))
    screenshots(page, "waiver", ("desktop", "phone"))
    dialog.get_by_role("button", name="Cancel").click()
    expect(dialog).to_be_hidden()
    assert project.stage(6)["status"] == "in_review"
    page.get_by_role("button", name="Approve", exact=True).click()
    with page.expect_request("**/approve") as sent:
        dialog.get_by_role("button", name="Waive and approve").click()
    assert sent.value.post_data_json["waive"] == ["R2"]
    expect(page).to_have_url(re.compile("/stages/7"))
    page.go_back()
    expect(page.get_by_text("Waived as unproven: R2")).to_be_visible()

    visit(page, f"/projects/{project.id}/requirements")
    expect(page.get_by_role("region", name="R1")).to_contain_text("Proven")
    for evidence in ("Unproven", f"Waived by {admin.username}", "Skipped", "test_r2_waves"):
        expect(page.get_by_role("region", name="R2")).to_contain_text(evidence)
    assert_accessible(page)
    screenshots(page, "matrix-waived")
