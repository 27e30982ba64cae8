from playwright.sync_api import expect

from console.tabs import visit
from support.people import Person


def test_a_program_gets_a_token_and_a_person_accepts_its_small_change(page, admin, screenshots):
    project, _ = admin.new_project(), admin.new_project(name="Other")
    visit(page, "/account")
    page.get_by_role("button", name="New token").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name", exact=True).fill("editor")
    dialog.get_by_role("checkbox", name="Integration").check()
    dialog.get_by_label("Project", exact=True).select_option(label="Greeter")
    dialog.get_by_role("button", name="Create token").click()
    expect(page.get_by_role("cell", name="editor Integration Greeter")).to_be_visible()
    expect(page.get_by_text(f"{admin.server.url}/mcp")).to_be_visible()
    screenshots(page, "integration-token")
    program = Person(admin.server, token=page.get_by_role("status").locator("code").inner_text())
    assert [each["id"] for each in program.items("/api/projects")] == [project.id]

    proposal = program.post("/api/proposals", project_id=project.id, brief="Fix the typo")
    visit(page, f"/projects/{project.id}/proposals/{proposal['id']}")
    expect(page.get_by_text(f"From a program that acts for {admin.username}.")).to_be_visible()
    screenshots(page, "requested-change")


def test_an_admin_connects_an_adviser(page, team, screenshots):
    team.add("counsel", purpose="Licences")
    visit(page, "/team")
    page.get_by_label("Go to a role").select_option(label="counsel")
    section, dialog = page.get_by_role("region", name="Outside adviser"), page.get_by_role("dialog")
    section.get_by_role("button", name="Connect an agent").click()
    dialog.get_by_label("Address").fill(team.admin.server.url)
    dialog.get_by_label("Token").fill("a-secret")
    dialog.get_by_role("button", name="Save").click()
    expect(section.get_by_text("With a token")).to_be_visible()
    expect(dialog).to_be_hidden()
    assert "a-secret" not in page.content()
    screenshots(page, "adviser")

    section.get_by_role("button", name="Change").click()
    dialog.get_by_role("button", name="Save").click()
    expect(dialog).to_be_hidden()
    assert team.roles()["counsel"]["has_adviser_token"]
    section.get_by_role("button", name="Disconnect").click()
    dialog.get_by_role("button", name="Disconnect").click()
    expect(section.get_by_role("button", name="Connect an agent")).to_be_visible()
    assert team.roles()["counsel"]["takes_tasks"]
