from playwright.sync_api import expect

from console.tabs import visit
from support.model import does, tool, writes


def test_a_request_climbs_to_the_inbox_and_a_skip_level_call_is_seen_refused(
    page, team, model, member, tabs, screenshots, assert_accessible
):
    team.three_levels()
    model.on("task", "T1", does(tool("request", reason="The schema is published there.", hosts=["docs.example.com"])))
    skipping = tool("consult", role="leader", question="May I <b>skip</b> my lead?")
    model.on("task", "T1", does(skipping, tool("delegate", role="database", part="Add the table.")))
    model.on("delegate", "T1/database", writes({"db.txt": "table\n"}, "The table is in."))
    for lead, comment in (("payments", "We have no copy."), ("leader", "It only reads.")):
        model.on("request", f"T1/{lead}", does(tool("weigh", verdict="pass_up", comment=comment)))
    project = team.at_work(model, "api")
    team.admin.put(f"{project.path}/members", username=member.username, role="reviewer")
    project.questions()

    reviewers = tabs.of(member)
    visit(reviewers, "/")
    expect(reviewers.get_by_role("button", name="Grant", exact=True)).to_be_disabled()
    visit(page, "/")
    page.get_by_text("Grant api tier 3").first.click()
    card = page.get_by_role("region", name="A request from T1 has climbed the chart")
    for words in ("api → payments → leader", "payments passed it up: We have no copy.", "It only reads."):
        expect(card).to_contain_text(words)
    screenshots(page, "request-inbox")
    card.get_by_role("button", name="Grant").click()
    expect(card).to_be_hidden()

    visit(page, f"/projects/{project.id}/tasks/{project.task('T1', 'in_review')['id']}?tab=activity")
    page.get_by_text("3 calls between roles · 1 refused").click()
    calls = page.get_by_role("list", name="Calls between roles").get_by_role("listitem")
    expect(calls.filter(has_text="api requests")).to_contain_text(f"{team.admin.username} granted")
    for words in ("Refused", "403 outside_chart", "May I <b>skip</b> my lead?"):
        expect(calls.filter(has_text="api consults leader")).to_contain_text(words)
    expect(calls.last).to_contain_text("database: The table is in.")
    expect(page.get_by_role("heading", name="Call on database")).to_be_visible()
    assert_accessible(page.get_by_role("list", name="Calls between roles"))
    screenshots(page, "calls", ("desktop", "phone"))
    visit(page, f"/projects/{project.id}/activity")
    expect(page.get_by_text("api was not allowed to consult leader")).to_be_visible()
    before, after, _ = model.asked("task")
    assert "HTTPS_PROXY" not in before.text
    assert "HTTPS_PROXY: docs.example.com" in after.text
