from playwright.sync_api import expect

from console.tabs import visit


def test_a_schedule_proposes_a_short_iteration(page, admin, screenshots):
    project = admin.new_project()
    visit(page, f"/projects/{project.id}/settings")
    page.get_by_role("button", name="Add a schedule").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("Dependencies")
    dialog.get_by_label("What to do").fill("Update them.")
    dialog.get_by_role("button", name="Save").click()
    card = page.get_by_role("article", name="Dependencies")
    card.get_by_role("button", name="Run now").click()
    expect(card).to_contain_text("Proposed.")
    screenshots(page, "schedules")

    [proposal] = admin.items("/api/proposals", project_id=project.id)
    visit(page, f"/projects/{project.id}/proposals/{proposal['id']}")
    with page.expect_response("**/accept") as accepted:
        page.get_by_role("button", name="Accept and start").click()
    assert admin.get(f"/api/iterations/{accepted.value.json()['started_id']}")["track"] == "short"
