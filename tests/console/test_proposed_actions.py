from playwright.sync_api import expect

from console.tabs import look_away, visit
from support.diagnoses import SPLIT, diagnosed, proposes


def test_a_failed_task_is_split_with_one_click(admin, member, model, tabs, assert_accessible, screenshots):
    project, proposal = diagnosed(admin, model, proposes(*SPLIT))
    admin.put(f"{project.path}/members", username=member.username, role="viewer")
    viewer = tabs.of(member)
    visit(viewer, f"/projects/{project.id}/tasks/{project.task('A')['id']}")
    viewer.get_by_label("Language").select_option("zh")
    expect(viewer.get_by_text("负责人的诊断：It is too much for one task.")).to_be_visible()
    screenshots(viewer, "diagnosed-task", sizes=("desktop",))
    viewer.get_by_role("link", name="查看提议").click()
    expect(viewer.get_by_role("list", name="对计划的改动")).to_be_visible()
    expect(viewer.get_by_role("button", name="接受")).to_have_count(0)
    screenshots(viewer, "leaders-proposal", sizes=("phone",))
    look_away(viewer)

    page = tabs.of(admin)
    visit(page, "/")
    preview = page.get_by_role("region", name="Selected item")
    expect(preview).to_contain_text("The leader's diagnosis: It is too much for one task.")
    page.keyboard.press("j")
    edits = preview.get_by_role("list", name="Changes to the plan").get_by_role("listitem")
    expect(edits).to_contain_text(["AddA1 Parse", "AddA2 Print", "Change dependencies", "<b>the rest</b>", "CancelA"])
    expect(edits.nth(2).get_by_role("deletion")).to_have_text("A")
    expect(edits.nth(2).get_by_role("insertion")).to_have_text("A2")
    assert_accessible(preview)
    screenshots(page, "inbox-leaders-proposal", sizes=("desktop",))

    admin.patch(project.task_path("B"), description="My own words.")
    preview.get_by_role("button", name="Accept").click()
    expect(preview.get_by_role("alert")).to_contain_text("B has changed since it was proposed.")
    admin.patch(project.task_path("B"), description="Details of B.")
    preview.get_by_role("button", name="Accept").click()
    project.task("A1", "in_review")
    expect(preview).to_contain_text("Change to review")
    assert admin.get(f"/api/proposals/{proposal['id']}")["status"] == "accepted"
