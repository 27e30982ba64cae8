from playwright.sync_api import expect

from support.server import eventually


def test_an_admin_lists_hosts_for_a_role(page, admin):
    path = next(f"/api/roles/{role['id']}" for role in admin.items("/api/roles") if role["name"] == "backend")
    page.goto("/models")
    try:
        page.get_by_role("button", name="Set the tier of Backend").click()
        dialog = page.get_by_role("dialog")
        dialog.get_by_label("Tier").select_option("3")
        dialog.get_by_label("Hosts").fill("API.example.com\n*.example.org")
        dialog.get_by_role("button", name="Save").click()
        expect(page.get_by_text("api.example.com, *.example.org")).to_be_visible()
    finally:
        admin.patch(path, tier=2, hosts=[])


def test_an_owner_lowers_the_projects_ceiling(page, admin):
    project = admin.new_project()
    page.goto(f"/projects/{project.id}/settings")
    page.get_by_label("Highest tier").select_option("2")
    page.get_by_role("button", name="Set the limit").click()
    eventually(lambda: admin.get(project.path)["max_tier"] == 2)
