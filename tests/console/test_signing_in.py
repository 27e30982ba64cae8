from playwright.sync_api import expect

from console.tabs import visit
from support.people import PASSWORD


def sign_in(page, username, password):
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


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
