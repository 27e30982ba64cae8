from playwright.sync_api import expect

from console.tabs import visit
from support.buttons import button
from support.model import Answer, planned, refuses
from support.people import repository_with

SCRIPT = "<script>alert(1)</script>"
WIREFRAME = """```html
<style>p:not(:target) { display: none }</style><a href="#sent">Send</a><p id="sent">It was sent.</p>
```"""


def open_stage(page, project, number):
    visit(page, f"/projects/{project.id}/stages/{number}")


def test_a_rejection_carries_a_passage_comment_and_survives_a_failed_request(
    page, admin, model, assert_accessible, screenshots
):
    hold = model.hold()
    model.on(
        "document",
        0,
        Answer("# Plan\n\nWe greet in Latin.\n\nIt is free."),
        Answer("# Plan\n\nWe greet in Welsh.\n\nIt is free.", hold=hold),
    )
    project = admin.new_project()
    project.finish(0)
    open_stage(page, project, 0)
    page.get_by_text("We greet in Latin.").select_text()
    button(page, "Comment").click()
    page.get_by_role("textbox", name="Comment").fill("Nobody speaks it.")
    button(page, "Keep comment").click()
    page.reload()
    expect(page.get_by_role("region", name="Your comments")).to_contain_text("Nobody speaks it.")
    assert_accessible(page)

    button(page, "Reject with 1 comment").click()
    page.get_by_label("What should change?").fill("Use a living language.")
    page.route("**/reject", lambda route: route.abort(), times=1)
    button(page, "Send back").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    expect(page.get_by_label("What should change?")).to_have_value("Use a living language.")
    screenshots(page, "rejecting", sizes=("desktop",))
    button(page, "Send back").click()

    expect(page.get_by_text("We greet in Welsh.")).to_be_visible()
    assert project.stage(0)["status"] == "working"
    for words in ("Use a living language.", "> We greet in Latin.\nNobody speaks it."):
        assert words in model.asked("document", 0)[-1].text
    hold.set()
    page.get_by_label("Compare").select_option(label="Changes since version 1")
    expect(page.locator("del")).to_have_text("Latin")
    expect(page.locator("ins")).to_have_text("Welsh")
    expect(page.get_by_role("region", name="History")).to_contain_text("Use a living language.")
    screenshots(page, "diff", sizes=("desktop",))


def test_markup_stays_text_a_broken_diagram_shows_its_source_and_the_wireframe_works(page, admin, model):
    model.on("document", 2, Answer(f"# {SCRIPT}\n\n```mermaid\ngraph ((( oops\n```\n\n{WIREFRAME}"))
    project = admin.new_project(name=SCRIPT).reach(2)
    project.finish(2)
    visit(page, "/")
    expect(page.get_by_role("list", name="Waiting for you")).to_contain_text(SCRIPT)
    page.get_by_role("link", name="Review", exact=True).click()
    document = page.get_by_role("article")
    expect(document.get_by_role("heading")).to_have_text(SCRIPT)
    expect(document).to_contain_text("This diagram could not be drawn")
    expect(document).to_contain_text("graph ((( oops")
    frame = page.frame_locator("iframe[sandbox='']")
    frame.get_by_text("Send", exact=True).click()
    expect(frame.get_by_text("It was sent.")).to_be_visible()


def test_an_edit_loses_nothing_to_a_version_saved_meanwhile(page, admin, assert_accessible, screenshots):
    project = admin.new_project()
    open_stage(page, project, 0)
    button(page, "Write it yourself").click()
    editor = page.get_by_role("textbox", name="Markdown")
    editor.fill("One\n\nTwo\n\nThree")
    button(page, "Save as version 1").click()
    expect(page.get_by_role("article")).to_contain_text("Three")
    button(page, "Edit").click()
    editor.fill("One\n\nTwo\n\nThree, mine")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Three, mine")

    stage_id = project.stage(0)["id"]
    admin.post("/api/documents", stage_id=stage_id, base_version=1, markdown="One, theirs\n\nTwo\n\nThree")
    expect(button(page, "Combine both")).to_be_visible()
    assert_accessible(page)
    screenshots(page, "editing", sizes=("desktop",))
    button(page, "Combine both").click()
    button(page, "Save as version 3").click()
    expect(page.get_by_role("article")).to_contain_text("Three, mine")
    assert project.documents(0)[-1]["markdown"] == "One, theirs\n\nTwo\n\nThree, mine"

    admin.post("/api/documents", stage_id=stage_id, base_version=3, markdown="Unseen")
    expect(button(page, "Show version 4")).to_be_visible()
    expect(button(page, "Approve")).to_be_hidden()


def test_the_plan_is_edited_as_a_table_and_reopened_to_add_tasks(page, admin, model, assert_accessible, screenshots):
    model.plan = [planned("T1"), planned("T2", "T1")]
    project = admin.new_project(check="test -d .").reach(4)
    project.finish(4)
    open_stage(page, project, 4)
    expect(page.get_by_role("region", name="These commands judge every task")).to_contain_text("test -d .")
    button(page, "Edit the plan").click()
    button(page, "Add a task").click()
    page.get_by_label("T3: Task").fill("Write the manual")
    page.get_by_label("T3: Depends on").fill("T9")
    button(page, "Save as version 2").click()
    expect(page.get_by_role("alert")).to_contain_text("T3 depends on T9")
    assert_accessible(page)
    screenshots(page, "plan-editor", sizes=("desktop",))
    page.get_by_label("T3: Depends on").fill("T1, T2")
    button(page, "Remove T2").click()
    button(page, "Save as version 2").click()
    expect(page.get_by_role("article")).to_contain_text("Write the manual")
    button(page, "Approve").click()
    expect(page.get_by_role("region", name="Tasks")).to_contain_text("Write the manual")
    assert {key: task["depends_on"] for key, task in project.tasks().items()} == {"T1": [], "T3": ["T1"]}

    open_stage(page, project, 4)
    button(page, "Reopen").click()
    button(page, "Reopen to edit").click()
    expect(page.get_by_text("You are deciding on version 3.")).to_be_visible()
    expect(page.get_by_label("Compare")).to_be_hidden()
    assert len(project.documents(4)) == 3


def test_a_red_branch_is_quarantined_or_repaired(page, admin, tmp_path, screenshots):
    tests = "def test_old():\n    assert False\n\ndef test_older():\n    assert False\n"
    repository = repository_with(tmp_path, {"test_legacy.py": tests})
    project = admin.new_change(check="python -m pytest", repository=str(repository)).coding()
    project.stage(5, "failed")
    open_stage(page, project, 5)
    expect(button(page, "Order a repair")).to_be_visible()
    screenshots(page, "red-branch", sizes=("desktop",))
    button(page, "Quarantine tests").click()
    page.get_by_role("checkbox", name="test_older").check()
    page.get_by_label("Reason").fill("It needs a mainframe.")
    button(page, "Quarantine").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert ["test_older" in name for name in admin.get(project.path)["quarantined"]] == [True]

    project.stage(5, "failed")
    button(page, "Order a repair").click()
    page.get_by_label("Repaired by").select_option("T1")
    button(page, "Start the repair").click()
    expect(page.get_by_role("link", name="T1 is repairing them")).to_be_visible()


def test_a_rate_limited_stage_says_what_it_waits_for(page, admin, model):
    model.on("document", 0, refuses(429, "Slow down.", Retry_After="3600"))
    project = admin.new_project()
    open_stage(page, project, 0)
    button(page, "Start Business plan").click()
    notice = page.get_by_role("status").filter(has_text="It goes on at")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text(project.stage(0)["note"])


def test_a_report_with_red_checks_cannot_be_approved_and_its_rejection_becomes_a_task(page, admin):
    project = admin.new_change().reach(5)
    project.finish(5)
    admin.patch(project.path, check_command="echo It broke; false")
    project.finish(5)
    open_stage(page, project, 5)
    expect(page.get_by_text("so it cannot be approved")).to_be_visible()
    expect(button(page, "Approve")).to_be_disabled()
    version = project.stage(5)["version"]
    button(page, "Recheck").click()
    expect(page.get_by_role("region", name="History")).to_contain_text(f"wrote version {version + 1}")

    button(page, "Reject").click()
    page.get_by_label("What should change?").fill("Add a page.")
    page.get_by_label("Who does it?").select_option("frontend")
    button(page, "Send back").click()
    expect(page.get_by_role("region", name="Tasks")).to_contain_text("Add a page")
    assert sorted(task["role"] for task in project.tasks().values()) == ["backend", "frontend"]
