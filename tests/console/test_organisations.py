from playwright.sync_api import expect

from console.tabs import look_away, visit
from support.buttons import press, submit
from support.people import PASSWORD, Person


def test_an_operator_adds_a_tenant_who_is_told_what_it_lacks(page, server, admin, tabs, assert_accessible, screenshots):
    name, username = f"<b>Payments</b> {admin.username}", f"head-{admin.username}"
    look_away(page)
    page.get_by_role("link", name="Organisations").click()
    press(page, "Add organisation")
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Admin's username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    screenshots(page, "organisation-new")
    submit(page, "Add organisation")
    row = page.get_by_role("row").filter(has_text=name)
    expect(row).to_contain_text("None")

    theirs = tabs.of(Person(server, username, PASSWORD))
    visit(theirs, "/workers")
    expect(theirs.get_by_role("note")).to_contain_text("Your organisation has no worker")
    expect(theirs.get_by_role("link", name="Organisations")).to_have_count(0)
    screenshots(theirs, "tenant-without-workers")

    press(row, "Edit")
    page.get_by_label("Lend the server's workers").check()
    submit(page, "Save")
    expect(row).to_contain_text("Lent")
    theirs.reload()
    expect(theirs.get_by_text("The server lends your organisation its workers")).to_be_visible()
    expect(theirs.get_by_role("note")).to_have_count(0)

    press(row, "Suspend")
    submit(page, "Suspend")
    expect(row).to_contain_text("Suspended")
    assert_accessible(row)
    screenshots(page, "organisations")
    visit(page, "/audit")
    expect(page.get_by_text(f"lent {name} the server's workers")).to_be_visible()
