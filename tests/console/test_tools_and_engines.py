from playwright.sync_api import expect

from console.tabs import visit
from support.server import eventually
from support.tool_server import TOKEN


def test_a_tool_server_is_added_mended_and_granted_and_an_engine_is_set(
    page, team, tracker, assert_accessible, screenshots
):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    visit(page, f"/team?role={team.id('tester')}")
    press("Tool servers")
    listed = page.get_by_role("dialog", name="Tool servers").get_by_role("listitem").filter(has_text="tracker")
    press("Add a server")
    form = page.get_by_role("dialog", name="Add a server")
    form.get_by_label("Name").fill("tracker")
    form.get_by_label("URL").fill(tracker.url)
    press("Save and test")
    expect(listed).to_contain_text("refused the credentials")
    press("Edit tracker")
    press("Add a secret")
    page.get_by_label("Header").fill("Authorization")
    page.get_by_label("Value").fill(f"Bearer {TOKEN}")
    screenshots(page, "tool-server", ["desktop"])
    press("Save and test")
    listed.get_by_text("3 tools").click()
    expect(listed).to_contain_text("Find issues.")
    assert_accessible(page.get_by_role("dialog", name="Tool servers"))
    screenshots(page, "tool-servers", ["desktop"])
    press("Done")

    page.get_by_role("checkbox", name="tracker/close").check()
    page.get_by_label("Command line").fill("agent --yes")
    screenshots(page, "role-tools", ["desktop"])
    press("Save the engine")
    eventually(
        lambda: [team.roles()["tester"][part] for part in ("tools", "engine")] == [["tracker/close"], "agent --yes"]
    )

    press("Tool servers")
    press("Delete tracker")
    press("Delete")
    eventually(lambda: team.roles()["tester"]["tools"] == [])
