from playwright.sync_api import expect

from console.tabs import visit
from support.people import Person
from support.plugins import path_with_example
from support.server import eventually
from support.skills import skill_md
from support.teams import Team


def test_a_skill_is_uploaded_replaced_given_and_deleted(page, team, assert_accessible, screenshots):
    def upload(text):
        with page.expect_file_chooser() as chooser:
            dialog.get_by_role("button", name="Upload").click()
        chooser.value.set_files({"name": "SKILL.md", "mimeType": "text/markdown", "buffer": text.encode()})

    visit(page, f"/team?role={team.id('tester')}")
    page.get_by_role("button", name="Skills", exact=True).click()
    dialog = page.get_by_role("dialog", name="Skills")
    upload("No front matter.")
    expect(dialog).to_contain_text("does not begin with front matter")
    upload(skill_md("notes"))
    expect(dialog).to_contain_text("Use it for release notes.")
    upload(skill_md("notes", "For <b>notes</b>.", more="metadata: {requires-programs: jq}\n"))
    dialog.get_by_role("button", name="Replace it").click()
    dialog.get_by_text("Requires jq.").click()
    expect(dialog).to_contain_text("Write one line a change.")
    assert_accessible(dialog)
    screenshots(page, "skills")
    dialog.get_by_role("button", name="Done").click()

    page.get_by_role("checkbox", name="notes For <b>notes</b>.").check()
    eventually(lambda: team.roles()["tester"]["skills"] == ["notes"])
    expect(page.get_by_role("region", name="Plug-ins")).to_contain_text("None is installed.")
    screenshots(page, "role-skills")

    page.get_by_role("button", name="Skills", exact=True).click()
    dialog.get_by_role("button", name="Delete notes").click()
    confirmation = page.get_by_role("dialog", name="Delete notes")
    expect(confirmation).to_contain_text("Given to tester.")
    confirmation.get_by_role("button", name="Delete").click()
    expect(confirmation).to_be_hidden()
    assert "notes" not in team.skills()


def test_plugins_are_chosen(start_server, tabs, tmp_path, screenshots):
    admin = Person(start_server(PYTHONPATH=path_with_example(tmp_path / "site")))
    team, page = Team(admin), tabs.fresh(admin.server, admin)
    page.goto(f"/team?role={team.id('backend')}")
    page.get_by_label("Role plug-in").select_option("changelog")
    page.get_by_role("checkbox", name="Tools of checksums").check()
    eventually(lambda: (role := team.roles()["backend"])["plugin"] and role["tools"] == ["plugin:checksums"])
    screenshots(page, "role-plugins")
