"""The console's buttons, by their exact names or by a pattern."""

from playwright.sync_api import expect


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def press(within, name):
    button(within, name).click()


def submit(page, name):
    """In the open dialog, which must then close."""
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)
