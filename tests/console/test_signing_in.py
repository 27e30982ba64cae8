import re

from playwright.sync_api import expect

from console.tabs import visit
from support.people import PASSWORD
from support.server import eventually


def sign_in(page, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_the_printed_link_creates_the_first_admin(start_server, tabs, assert_accessible, screenshots):
    server = start_server(GATECREW_ADMIN_PASSWORD=None)
    link = eventually(lambda: re.search(r"http://\S+/setup#[\w-]+", server.log))[0]
    page = tabs.fresh(server)
    page.goto("/")
    expect(page.get_by_label("Set-up token")).to_be_visible()

    page.goto(link)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Repeat the password").fill("something else")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("The two passwords differ.")
    assert_accessible(page)
    screenshots(page, "setup")

    page.get_by_label("Repeat the password").fill(PASSWORD)
    page.get_by_role("button", name="Create the admin").click()
    expect(page).to_have_url("/welcome")
    expect(page.get_by_role("link", name="Users")).to_be_visible()


def test_signing_in_leads_to_the_page_that_was_asked_for(server, member, tabs, assert_accessible):
    page = tabs.fresh(server)
    visit(page, "/usage")
    sign_in(page, member.username, "a wrong password")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_label("Username")).to_have_value(member.username)
    assert_accessible(page)

    sign_in(page, member.username, PASSWORD)
    expect(page).to_have_url("/usage")
    page.reload()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_disabled_user_is_signed_out(admin, tabs):
    leaver = admin.new_member()
    page = tabs.of(leaver)
    visit(page, "/account")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    admin.patch(f"/api/users/{leaver.get('/api/auth/me')['id']}", disabled=True)
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
