from playwright.sync_api import expect

from console.tabs import visit
from support.model import Answer, does, tool


def test_news_briefings_the_noticeboard_and_lessons(page, admin, model, assert_accessible, screenshots):
    model.on("task", "T1", does(tool("post", kind="finding", text="greet.py escapes <b>names</b> twice.")))
    model.on("briefing", "asked", Answer("T1 waits for your review. Its agent found that names are escaped twice."))
    model.on("lessons", 1, Answer("- Escape names once, in greet.py.\n- Ask before renaming a module."))
    project = admin.new_change().coding()
    project.task("T1", "in_review")
    visit(page, f"/projects/{project.id}")
    news = page.get_by_role("region", name="Since you last looked")
    news.get_by_role("link", name="Findings posted").click()

    board = page.get_by_role("region", name="Noticeboard")
    expect(board).to_contain_text("greet.py escapes <b>names</b> twice.")
    board.get_by_label("Tell every agent").fill("We keep Python 3.11.")
    board.get_by_label("Kind of post").select_option("decision")
    board.get_by_role("button", name="Post").click()
    expect(board.get_by_role("article").first).to_contain_text("We keep Python 3.11.")
    page.get_by_role("button", name="Brief me now").click()
    expect(page.get_by_role("region", name="Leader's briefing")).to_contain_text("T1 waits for your review.")

    admin.patch(project.path, reflects=True)
    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_role("region", name="Leader's briefing")).to_contain_text("T1 waits for your review.")
    screenshots(page, "news", ["desktop"])
    news.get_by_role("button", name="Mark as seen").click()
    expect(news).to_be_hidden()

    admin.post(f"/api/iterations/{project.iteration_id}/abandon")
    news.get_by_role("link", name="Lessons proposed").click()
    visit(page, "/")
    expect(page.get_by_role("heading", name="Lessons from iteration 1")).to_be_visible()
    screenshots(page, "lessons-in-the-inbox", ["desktop"])
    page.get_by_role("region", name="Selected item").get_by_role("link", name="Open").click()
    lessons = page.get_by_role("region", name="Lessons").get_by_role("article")
    lessons.filter(has_text="Escape names").get_by_role("button", name="Edit").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Escape names only in templates.")
    page.get_by_role("button", name="Save").click()
    lessons.filter(has_text="only in templates").get_by_role("button", name="Accept").click()
    expect(lessons.filter(has_text="only in templates")).to_contain_text("Accepted")
    screenshots(page, "memory", ["desktop", "phone"])
    lessons.filter(has_text="renaming").get_by_role("button", name="Retire").click()
    expect(lessons).to_have_count(1)
    assert_accessible(page)
    assert [each["status"] for each in admin.items("/api/lessons", project_id=project.id)] == ["accepted", "retired"]
