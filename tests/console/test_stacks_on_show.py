from playwright.sync_api import expect

from console.tabs import SIZES, look_away, visit
from support.buttons import press
from support.model import Answer, planned, writes


def test_a_stack_is_seen_everywhere_and_approved_from_the_bottom_up(page, admin, model, assert_accessible, screenshots):
    model.plan = [planned("C", "B"), planned("X"), planned("B", "A"), planned("A")]
    project = admin.new_change().coding()
    for key in "XC":
        project.task(key, "in_review")
    visit(page, f"/projects/{project.id}/tasks")
    cards = page.get_by_role("article")
    expect(cards).to_contain_text(["1 of 3 in a stack", "2 of 3 in a stack", "After A, B", "Write X"])
    screenshots(page, "stack-board", sizes=("desktop",))
    visit(page, "/")
    rows = page.get_by_role("list", name="Waiting for you").get_by_role("link")
    expect(rows.filter(has_text="in a stack")).to_contain_text(["Write A", "Write B", "Write C"])
    screenshots(page, "stack-inbox", sizes=("desktop",))

    visit(page, f"/projects/{project.id}/tasks/{project.task('B')['id']}")
    trail = page.get_by_role("navigation", name="Stack")
    expect(trail).to_contain_text("Lands after A.")
    expect(trail.locator("[aria-current]")).to_contain_text("Write B")
    assert_accessible(trail)
    screenshots(page, "stack-review", sizes=("desktop", "phone"))
    trail.get_by_role("link", name="Write A").click()
    expect(trail).to_contain_text("1 of 3 in a stack")
    press(page, "Approve")
    press(page, f"Approve {project.task('A')['commit'][:7]}")
    expect(page.get_by_role("heading", level=1, name="Write B")).to_be_visible()

    look_away(page)
    project.land("X")
    page.set_viewport_size(SIZES["phone"])
    visit(page, f"/projects/{project.id}/tasks/{project.task('C')['id']}")
    press(page, "Approve")
    press(page, f"Approve {project.task('C')['commit'][:7]}")
    expect(page.get_by_text("It is in the merge queue")).to_be_visible()
    project.land("B")
    expect(trail).to_have_count(0)


def test_a_reader_is_told_of_a_rebase_and_loses_no_comment(page, admin, model, screenshots):
    model.plan = [planned("A"), planned("B", "A")]
    model.on("task", "A", writes({"A.txt": "first\n"}), writes({"A.txt": "second\n"}))
    project = admin.new_change("[ ! -e B.txt ] || grep -q first A.txt || sleep 4").coding()
    visit(page, f"/projects/{project.id}/tasks/{project.task('B', 'in_review')['id']}")
    press(page, "Comment on line 1")
    page.keyboard.type("Say more.")
    press(page, "Request changes (1)")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Comment", exact=True).fill("Half a thought")

    project.review("A", "request_changes", comment="Again.")
    expect(dialog).to_contain_text("this commit is being rebased")
    screenshots(page, "stack-rebasing", sizes=("desktop",))
    expect(dialog).to_contain_text("The commit on show was rebased")
    page.keyboard.press("Escape")
    screenshots(page, "stack-rebased", sizes=("desktop",))
    press(page, "Show revision 2")
    press(page, "Request changes (1)")
    expect(dialog.get_by_label("Comment", exact=True)).to_have_value("Half a thought")
    press(dialog, f"Request changes to {project.task('B')['commit'][:7]}")
    expect(dialog).to_have_count(0)
    [decision] = admin.items(project.task_path("B", "decisions"))
    assert (decision["comment"], decision["remarks"][0]["text"]) == ("Half a thought", "Say more.")


def test_work_that_no_longer_fits_is_told_logged_and_shown_as_discarded(tabs, member, model, screenshots):
    page = tabs.of(member)
    model.plan = [planned("A"), planned("B", "A")]
    model.on("task", "A", writes({"list": "a\n"}), writes({"list": "A\n"}))
    again = Answer("Thinking", calls=writes({"list": "A\nb\n"}).calls, hold=model.hold())
    model.on("task", "B", writes({"list": "a\nb\n"}), again)
    project = member.new_change().coding()
    visit(page, f"/projects/{project.id}/tasks/{project.task('B', 'in_review')['id']}")
    project.review("A", "request_changes", comment="Louder.")

    expect(page.get_by_text("This commit no longer fits what is under it")).to_be_visible()
    expect(page.get_by_text("Of this, discarded:")).to_contain_text("K tokens", ignore_case=True)
    screenshots(page, "stack-misfit", sizes=("desktop",))
    visit(page, f"/projects/{project.id}/activity")
    expect(page.get_by_text("no longer fitted the reworked task under it")).to_be_visible()
    visit(page, f"/projects/{project.id}")
    expect(page.get_by_text("Of this, discarded:")).to_be_visible()
    visit(page, "/usage")
    expect(page.locator("dl > div").filter(has_text="Discarded")).to_contain_text("K tokens", ignore_case=True)
    screenshots(page, "discarded")
