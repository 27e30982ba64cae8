from console.tabs import visit
from support.server import eventually


def test_an_owner_lowers_the_projects_ceiling(page, admin):
    project = admin.new_project()
    visit(page, f"/projects/{project.id}/settings")
    page.get_by_label("Highest tier").select_option("2")
    page.get_by_role("button", name="Set the limit").click()
    eventually(lambda: admin.get(project.path)["max_tier"] == 2)
