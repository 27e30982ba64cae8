import json

import pytest
from playwright.sync_api import expect

from console.tabs import reopen, visit
from support.model import Answer, writes
from support.server import eventually
from support.skills import skill_md, upload_skill
from support.teams import Team

FILE_IN_HAND = """([name, text]) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([text], name))
    return transfer
}"""


@pytest.fixture
def team(tenant):
    """In an organisation of its own, since a layout cannot be taken back."""
    return Team(tenant)


@pytest.fixture
def page(tenant, tabs):
    return tabs.of(tenant)


def chart(page):
    return page.get_by_role("region", name="Org chart")


def card(page, name):
    return chart(page).get_by_role("button").filter(has=page.locator("strong").get_by_text(name, exact=True))


def drawer(page, name):
    page.get_by_label("Go to a role").select_option(label=name)
    return page.get_by_role("complementary", name=name, exact=True)


def from_palette(page, name):
    return page.get_by_role("complementary", name="Palette").get_by_title(name)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def fit(page):
    page.get_by_role("button", name="Show the whole graph").click()


def boxes(page):
    return (
        chart(page)
        .locator("[data-id]")
        .evaluate_all(
            "nodes => Object.fromEntries(nodes.map(node => [node.dataset.id, "
            "Object.values(node.getBoundingClientRect().toJSON()).map(Math.round)]))"
        )
    )


def drop_file(page, target, name, text):
    x, y = middle(target)
    event = {"dataTransfer": page.evaluate_handle(FILE_IN_HAND, [name, text]), "clientX": x, "clientY": y}
    for kind in ("dragover", "drop"):
        target.dispatch_event(kind, event)


def test_three_levels_are_built_by_dragging_and_stay_as_they_were_left(page, team, assert_accessible, screenshots):
    upload_skill(team.admin, skill_md("release-notes"))
    visit(page, "/team")
    from_palette(page, "Add engineer").drag_to(card(page, "Leader"))
    expect(card(page, "engineer")).to_contain_text("General programming")
    fit(page)
    from_palette(page, "Add api").drag_to(card(page, "engineer"))
    expect(card(page, "engineer")).to_contain_text("Leads 1")
    fit(page)
    from_palette(page, "Add database").drag_to(chart(page), target_position={"x": 160, "y": 90})
    expect(card(page, "database")).to_be_visible()
    assert team.leads() == {"engineer": "leader", "api": "engineer", "database": "leader"}

    drag(page, middle(card(page, "database")), middle(card(page, "api")))
    expect(card(page, "api")).to_contain_text("Leads 1")
    eventually(lambda: team.roles()["database"]["x"] > team.roles()["api"]["x"])
    assert team.leads() == {"engineer": "leader", "api": "engineer", "database": "api"}

    fit(page)
    from_palette(page, "Give release-notes").drag_to(card(page, "api"))
    expect(card(page, "api")).to_contain_text("release-notes")
    was = team.roles()["api"]["y"]
    x, y = middle(card(page, "api"))
    drag(page, (x, y), (x, y - 200))
    moved = eventually(lambda: (role := team.roles()["api"])["y"] < was - 100 and role)
    card(page, "api").press("ArrowRight")
    eventually(lambda: team.roles()["api"]["x"] == moved["x"] + 16)
    page.get_by_role("button", name="Zoom out").click()
    corner = chart(page).bounding_box()
    drag(page, (corner["x"] + 10, corner["y"] + 10), (corner["x"] + 60, corner["y"] + 40))
    left = boxes(page)
    reopen(page)
    expect(card(page, "database")).to_be_visible()
    eventually(lambda: boxes(page) == left)

    page.get_by_role("button", name="Tidy up").click()
    eventually(lambda: team.roles()["api"]["y"] == team.roles()["engineer"]["y"])
    assert_accessible(page)
    screenshots(page, "team")


def test_the_drawer_does_all_that_dragging_does_and_more(page, team, assert_accessible, screenshots):
    visit(page, "/team")
    page.get_by_role("button", name="New role").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Pay Desk")
    page.keyboard.press("Enter")
    form = page.get_by_role("complementary", name="pay-desk")
    form.get_by_label("Name").fill("backend")
    form.get_by_label("Instructions").fill("Amounts are <b>cents</b>.")
    form.get_by_label("Trade").select_option("backend")
    form.get_by_label("Reports to").select_option(label="Backend")
    form.get_by_label("Memory").select_option("team")
    form.get_by_label("Tier").select_option("3")
    form.get_by_label("Hosts").fill("API.example.com\n*.example.org")
    form.get_by_role("button", name="Save", exact=True).click()
    expect(form.get_by_role("alert")).to_contain_text("There is already a role backend.")
    form.get_by_label("Name").fill("payments")
    team.change("pay-desk", purpose="Changed meanwhile")
    form.get_by_role("button", name="Save", exact=True).click()
    expect(card(page, "payments")).to_contain_text("Changed meanwhile · Amounts are <b>cents</b>.")
    saved = team.roles()["payments"]
    assert (saved["trade"], saved["memory"], saved["tier"]) == ("backend", "team", 3)
    assert saved["hosts"] == ["api.example.com", "*.example.org"]

    form = drawer(page, "payments")
    form.get_by_label("Template").select_option("backend-team")
    form.get_by_role("button", name="Expand").click()
    expect(card(page, "qa")).to_be_visible()
    assert_accessible(form)
    screenshots(page, "team-drawer", ("desktop", "phone"))
    form.get_by_role("button", name="Collapse").click()
    expect(card(page, "payments")).to_contain_text("3 collapsed")
    expect(card(page, "qa")).to_have_count(0)
    form.get_by_role("button", name="Bring the sub-team back").click()
    expect(card(page, "qa")).to_be_visible()
    form.get_by_role("button", name="Duplicate").click()
    page.get_by_role("complementary", name="payments-2").get_by_label("Fallback").select_option(label="payments")
    page.get_by_role("button", name="Save", exact=True).click()
    eventually(lambda: team.roles()["payments-2"]["fallback_id"] == saved["id"])

    card(page, "payments-2").press("Delete")
    expect(page.get_by_role("dialog")).to_contain_text("These 4 roles are deleted: payments-2, database-2, api-2, qa-2")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(card(page, "qa-2")).to_have_count(0)
    card(page, "qa").press("Enter")
    from_palette(page, "Add writer under qa").press("Enter")
    expect(card(page, "writer")).to_be_visible()
    members = dict.fromkeys(("database", "api", "qa"), "payments")
    assert team.leads() == {"payments": "backend", **members, "writer": "qa"}


def test_an_exported_team_is_dropped_back_in_with_only_what_was_agreed(page, team, assert_accessible, screenshots):
    team.add("payments", tier=3, hosts=["api.example.com"])
    team.add("ledger", under="payments", tier=4)
    visit(page, "/team")
    with page.expect_download() as download:
        drawer(page, "payments").get_by_role("button", name="Export with its team").click()
    bundle = json.loads(download.value.path().read_text())
    bundle["roles"].append({"name": "broken", "tier": 9})
    page.get_by_role("button", name="Close").click()
    fit(page)

    dialog = page.get_by_role("dialog")
    drop_file(page, card(page, "Tester"), "notes.txt", "Not a bundle")
    expect(dialog.get_by_role("alert")).to_contain_text("The file is not JSON")
    expect(dialog.get_by_role("button", name="Import")).to_be_disabled()
    dialog.get_by_role("button", name="Cancel").click()

    drop_file(page, card(page, "Tester"), download.value.suggested_filename, json.dumps(bundle))
    expect(dialog).to_contain_text("It adds 2 roles: payments-2, ledger-2.")
    expect(dialog.get_by_role("checkbox", checked=False)).to_have_count(2)
    assert "payments-2" not in team.roles()
    assert_accessible(dialog)
    screenshots(page, "team-import", ("desktop",))
    dialog.get_by_label("api.example.com").check()
    dialog.get_by_role("button", name="Import").click()
    report = page.get_by_role("dialog", name="Imported in part")
    expect(report).to_contain_text("broken")
    report.get_by_role("button", name="Done").click()
    expect(card(page, "payments-2")).to_contain_text("Tier 3")
    expect(card(page, "ledger-2")).to_contain_text("Tier 2")
    assert team.leads().items() >= {"payments-2": "tester", "ledger-2": "payments-2"}.items()
    expect(drawer(page, "ledger-2")).to_contain_text("Imported from payments.bundle.json")


def test_the_drawer_assigns_the_organisations_model(admin, model, tabs):
    provider = admin.post("/api/providers", name="Team server", base_url=model.url, shared=True)
    admin.post("/api/models", provider_id=provider["id"], name="small")
    page = tabs.of(admin)
    visit(page, "/team")
    choice = drawer(page, "Tester").get_by_label("The organisation's model")
    choice.select_option(label="small · Team server")
    expect(card(page, "Tester")).to_contain_text("small")
    assert [(each["scope"], each["role"]) for each in admin.items("/api/assignments")] == [("organisation", "tester")]
    choice.select_option(label="Not set")
    expect(card(page, "Tester")).not_to_contain_text("small")
    admin.delete(f"/api/providers/{provider['id']}")  # Other tests' admins would see it.


def test_a_member_watches_the_team_at_work_and_can_change_nothing(member, model, tabs, screenshots):
    page = tabs.of(member)
    visit(page, "/team")
    expect(card(page, "Backend")).to_contain_text("Idle")
    hold = model.hold()
    model.on("task", "T1", Answer("Thinking", calls=writes({"greet.py": ""}).calls, hold=hold))
    member.new_change().coding()
    expect(card(page, "Backend")).to_contain_text("Working")
    expect(card(page, "Backend")).to_contain_text("1 task")
    card(page, "Backend").click()
    form = page.get_by_role("complementary", name="Backend")
    expect(form.get_by_role("link", name="T1")).to_be_visible()
    expect(form.get_by_label("Instructions")).to_be_disabled()
    expect(form.get_by_label("Tier")).to_be_disabled()
    expect(page.get_by_role("button", name="New role").or_(from_palette(page, "Add"))).to_have_count(0)
    expect(chart(page).locator(".draggable[data-id]")).to_have_count(0)
    screenshots(page, "team-member", ("desktop",))
    hold.set()
    expect(card(page, "Backend")).to_contain_text("Idle")
