import re

from playwright.sync_api import expect

from console.tabs import visit

CHANGING = re.compile(
    r"^(Approve|Reject|Request changes|Comment|Edit|Write|Start|Add|Actions for|Pause|Abandon|Attach|Save|Delete)"
)


def test_a_viewer_reads_everything_and_is_offered_no_control(admin, member, tabs):
    project = admin.new_change().coding()
    planning = admin.new_project()
    planning.finish(0)
    task = project.task("T1", "in_review")
    for each in (project, planning):
        admin.put(f"{each.path}/members", username=member.username, role="viewer")
    page = tabs.of(member)

    for path, text in {
        "/": "Nothing waits for you",
        f"/projects/{planning.id}": "A library that greets people.",
        f"/projects/{planning.id}/stages/0": "Draft 1 of stage 0.",
        f"/projects/{project.id}/tasks/{task['id']}": "T1, reply",
        f"/projects/{project.id}/tasks": "Write T1",
    }.items():
        visit(page, path)
        expect(page.get_by_role("main")).to_contain_text(text)
        expect(page.get_by_role("main").get_by_role("button", name=CHANGING)).to_have_count(0)
    expect(page.get_by_role("article", name="T1", exact=True)).to_have_attribute("draggable", "false")
