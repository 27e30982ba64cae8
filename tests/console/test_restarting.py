import re

from playwright.sync_api import expect

from console.tabs import visit
from support.buttons import button, press
from support.model import asks, does
from support.people import Person

SCRIPT = "<script>alert(1)</script>"


def test_the_console_follows_events_and_loses_nothing_to_a_reload_or_a_restart(start_server, tabs, model):
    model.on("document", 0, does(asks("Who is it for?", "text")))
    server = start_server()
    page = tabs.fresh(server, admin := Person(server))
    page.goto("/account")
    sidebar = page.get_by_role("navigation", name="Main")
    expect(sidebar).to_be_visible()
    project = admin.new_project(name=SCRIPT)
    expect(sidebar).to_contain_text(SCRIPT)
    expect(page).to_have_title(re.compile(r"^\(1\) "))

    project.start(0)
    visit(page, f"/projects/{project.id}/stages/0")
    page.get_by_label("Your answer").fill("A small team.")
    page.reload()
    expect(page.get_by_label("Your answer")).to_have_value("A small team.")

    server.kill()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    server.start()
    admin.patch(project.path, name="Greeter")
    press(page, "Answer")
    expect(sidebar).to_contain_text("Greeter")
    expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    expect(page.get_by_role("article")).to_contain_text("Draft 2 of stage 0.")
    expect(button(page, "Approve")).to_be_enabled()
    assert model.asked("document", 0)[1].results == ["A small team."]
