from playwright.sync_api import expect
from standardwebhooks import Webhook

from console.tabs import reopen, visit
from support.receivers import receiver


def test_an_owner_sets_up_a_hook_tests_it_and_redelivers(page, admin, assert_accessible, screenshots):
    project = admin.new_project()
    visit(page, f"/projects/{project.id}/settings")
    section, dialog = page.get_by_role("region", name="Notifications"), page.get_by_role("dialog")
    section.get_by_role("button", name="Add a channel").click()
    with receiver() as hooks:
        dialog.get_by_label("Name").fill("Release bot")
        dialog.get_by_label("Kind").select_option("email")
        dialog.get_by_label("Address").fill(hooks.url)
        dialog.get_by_role("button", name="Save").click()
        expect(dialog.get_by_text("That is not a mail server's address")).to_be_visible()
        screenshots(page, "channel-refused", sizes=["phone"])
        dialog.get_by_label("Kind").select_option("webhook")
        dialog.get_by_label("All events").uncheck()
        dialog.get_by_label("task.merged").check()
        screenshots(page, "channel-dialog", sizes=["desktop"])
        dialog.get_by_role("button", name="Save").click()
        secret = section.get_by_text("whsec_").inner_text()

        hooks.answers.append({"status": 500})
        section.get_by_role("button", name="Send a test").click()
        expect(section.get_by_role("cell", name="The receiver answered 500")).to_be_visible()
        expect(section.get_by_text("Failing")).to_be_visible()
        section.get_by_text("test", exact=True).click()
        screenshots(page, "channels", sizes=["desktop"])
        assert_accessible(section)
        section.get_by_role("button", name="Redeliver").click()
        expect(section.get_by_role("cell", name="The receiver answered 200")).to_be_visible()
    assert Webhook(secret).verify(hooks.got[1].body, dict(hooks.got[1].headers))["type"] == "test"

    reopen(page)
    section.get_by_role("button", name="Edit Release bot").click()
    dialog.get_by_label("ci.failed").check()
    dialog.get_by_role("button", name="Save").click()
    expect(section.get_by_text("Webhook · task.merged, ci.failed")).to_be_visible()
    expect(section.get_by_text("whsec_")).to_have_count(0)
    section.get_by_role("button", name="Turn off").click()
    expect(section.get_by_text("Off", exact=True)).to_be_visible()
    section.get_by_role("button", name="Remove Release bot").click()
    dialog.get_by_role("button", name="Remove").click()
    expect(section.get_by_text("There are no channels yet.")).to_be_visible()
    visit(page, "/audit")
    expect(page.get_by_text("removed the notification channel")).to_be_visible()
