from playwright.sync_api import expect

from console.tabs import visit
from previews.shop import is_closed, shop
from support.server import eventually


def test_a_revision_is_previewed_in_a_tab_of_its_own_and_stopped(page, admin, assert_accessible, screenshots):
    project = shop(admin)
    task = project.task("T1")
    visit(page, f"/projects/{project.id}/tasks/{task['id']}")
    page.get_by_role("button", name="Preview", exact=True).click()
    panel = page.get_by_role("dialog", name="Preview")
    expect(panel.get_by_role("status")).to_have_text("Running")
    with page.context.expect_page() as opened:
        panel.get_by_role("button", name="Open").click()
    tab = opened.value
    expect(tab.locator("body")).to_contain_text("T1.txt")
    assert tab.evaluate("[window.opener, localStorage.length, location.pathname]") == [None, 0, "/welcome"]
    tab.close()
    expect(panel.get_by_role("group", name="Output")).to_contain_text("GET /welcome")
    assert_accessible(panel)
    screenshots(page, "preview", sizes=("desktop",))

    [preview] = admin.items("/api/previews", project_id=project.id)
    visit(page, f"/projects/{project.id}")
    page.get_by_role("button", name="Preview", exact=True).click()
    expect(panel).to_contain_text("Other previews of this project")
    screenshots(page, "preview-other", sizes=("desktop",))
    panel.get_by_role("button", name="Stop").click()
    expect(panel).not_to_contain_text("Other previews of this project")
    eventually(lambda: is_closed(preview))
    visit(page, f"/projects/{project.id}/activity")
    expect(page.get_by_role("main")).to_contain_text(f"The preview of {preview['commit'][:7]} stopped")


def test_without_a_run_command_the_panel_points_to_the_settings(page, admin):
    visit(page, f"/projects/{admin.new_project().id}")
    page.get_by_role("button", name="Preview", exact=True).click()
    page.get_by_role("link", name="Go to settings").click()
    expect(page.get_by_text("Run command").first).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
