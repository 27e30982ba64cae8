from playwright.sync_api import expect

from console.tabs import visit
from support.model import planned


def card(within, key):
    return within.get_by_role("article", name=key, exact=True)


def column(page, name):
    return page.get_by_role("region", name=name, exact=True)


def lift(page, key):
    card(page, key).hover()
    page.mouse.down()
    box = card(page, key).bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20, steps=3)


def drop(page, label):
    for offset in (20, 30):
        page.get_by_text(label, exact=True).hover(position={"x": offset, "y": offset})
    page.mouse.up()


def test_cards_are_dragged_only_where_the_rules_allow(page, admin, model, assert_accessible):
    model.plan = [planned("T1"), planned("T2")]
    project = admin.new_change().coding()
    project.task("T1", "in_review"), project.task("T2", "in_review")
    visit(page, f"/projects/{project.id}/tasks")
    expect(card(column(page, "In review"), "T2")).to_be_visible()
    assert_accessible(page)

    lift(page, "T2")
    drop(page, "Make critical")
    expect(column(page, "In review").get_by_role("article").first).to_contain_text("Critical")
    lists = []
    page.on("request", lambda request: "/api/tasks?" in request.url and lists.append(request.url))

    card(page, "T1").drag_to(column(page, "Done"))
    lift(page, "T2")
    drop(page, "Cancel task")
    page.get_by_role("dialog").get_by_role("button", name="Cancel task").click()
    expect(card(column(page, "Stopped"), "T2")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    lift(page, "T2")
    drop(page, "Retry")
    expect(card(column(page, "In review"), "T2")).to_be_visible()
    assert (project.task("T1")["status"], project.task("T2")["priority"]) == ("in_review", "critical")
    assert lists == []

    page.get_by_role("button", name="Timeline").click()
    page.get_by_role("link", name="T1 Write T1 · Work on the task · finished").press("Enter")
    expect(page.get_by_role("region", name="Steps")).to_contain_text("write_file")


def test_tasks_are_added_edited_filtered_and_drawn_as_a_graph(page, admin, model, assert_accessible, screenshots):
    model.plan = [planned("T1"), planned("T2", "T1"), planned("T3")]
    project = admin.new_change().reach(5)
    visit(page, f"/projects/{project.id}/tasks")

    page.get_by_role("button", name="Add task").click()
    page.get_by_label("Title").fill("<b>Wave</b>")
    page.get_by_label("Depends on").fill("T9")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("T9")
    assert_accessible(page.get_by_role("dialog"))
    screenshots(page, "task-form")
    page.get_by_label("Depends on").fill("T2")
    page.keyboard.press("Control+Enter")
    expect(card(page, "T4")).to_contain_text("<b>Wave</b>")

    page.get_by_role("button", name="Actions for T3").press("Enter")
    expect(page.get_by_role("menu")).to_be_visible()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.get_by_label("Title").fill("Bow")
    page.get_by_role("button", name="Save").click()
    expect(card(page, "T3")).to_contain_text("Bow")

    page.get_by_label("Filter tasks").fill("wave")
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_label("Filter tasks").clear()
    page.get_by_role("button", name="Graph").click()
    expect(page.get_by_text("Critical path: T1 → T2 → T4")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="T3 Bow").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("T3 Bow")
