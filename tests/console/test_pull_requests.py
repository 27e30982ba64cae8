from playwright.sync_api import expect

from console.tabs import visit
from support.forge import TOKEN
from support.hooks import Hooks


def test_a_forge_is_linked_and_a_pull_request_is_followed_to_its_merge(
    page, admin, github_stand_in, assert_accessible, screenshots
):
    project = admin.new_project(repository=github_stand_in.url, credentials={"token": TOKEN}, track="short").coding()
    project.finish(5)
    visit(page, f"/projects/{project.id}/settings")
    forge, dialog = page.get_by_role("region", name="Forge"), page.get_by_role("dialog")
    forge.get_by_role("button", name="Link a forge").click()
    dialog.get_by_label("Access token").fill("wrong")
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.get_by_role("alert")).to_contain_text("401")
    dialog.get_by_label("Access token").fill(TOKEN)
    dialog.get_by_role("button", name="Save").click()
    forge.get_by_role("button", name="Test").click()
    expect(page.get_by_text("would accept a push")).to_be_visible()
    screenshots(page, "forge", sizes=("desktop",))

    github_stand_in.faults.append((422, {}))
    page.get_by_role("link", name="Overview").click()
    panel = page.get_by_role("region", name="Pull request", exact=True)
    panel.get_by_role("button", name="Send the pull request").click()
    dialog.get_by_label("Keep it up to date").uncheck()
    with page.expect_request(lambda request: request.method == "POST") as sent:
        dialog.get_by_role("button", name="Send").click()
    assert sent.value.post_data_json["follows"] is False
    expect(panel).to_contain_text("Not now")
    visit(page, "/")
    (item := page.get_by_role("link", name="Pull request not sent")).click()
    expect(stop := page.get_by_role("button", name="Stop sending")).to_be_visible()
    screenshots(page, "inbox-pull-failed", sizes=("desktop",))
    stop.click()
    expect(item).to_be_hidden()
    github_stand_in.faults.append((422, {}))
    admin.post("/api/pull-requests", project_id=project.id)
    item.click()
    page.get_by_role("button", name="Retry").click()
    expect(item).to_be_hidden()

    visit(page, f"/projects/{project.id}")
    expect(panel.get_by_role("link", name="Pull request #1")).to_have_attribute(
        "href", f"{github_stand_in.origin}/team/shop/pull/1"
    )
    Hooks(project, "generic").ci_on_tip("failed", summary="1 failed", url="https://ci.example/1")
    expect(panel.get_by_role("link", name="tests")).to_have_attribute("href", "https://ci.example/1")
    assert_accessible(panel)
    screenshots(page, "pull-request", sizes=("desktop", "phone"))
    stop.click()
    expect(stop).to_be_hidden()
    assert [pull["follows"] for pull in admin.items("/api/pull-requests", project_id=project.id)] == [False]

    github_stand_in.merge(github_stand_in.pulls[0])
    github_stand_in.rename_branch("main", "trunk")
    Hooks(project, "github").pull(1, "merge")
    github_stand_in.rename_branch("trunk", "main")
    expect(page.get_by_role("heading", name="Merged on the forge")).to_be_visible()
    expect(panel.get_by_role("button", name="pull request")).to_be_hidden()
    visit(page, "/")
    (item := page.get_by_role("link", name="Merge not brought in")).click()
    page.get_by_role("button", name="Retry").click()
    expect(item).to_be_hidden()
    assert admin.get(project.path)["head"] == github_stand_in.head()
    visit(page, f"/projects/{project.id}/activity")
    expect(page.get_by_text("Someone merged pull request #1")).to_be_visible()
