import re

from playwright.sync_api import expect

from console.tabs import visit
from support.people import git, repository_with


def test_the_brief_and_iterations_are_managed_from_the_overview(page, admin, assert_accessible):
    project = admin.new_project()
    visit(page, f"/projects/{project.id}")
    page.get_by_role("button", name="Edit the brief").click()
    page.get_by_label("What should be built?").fill("Greets in Welsh.")
    page.get_by_role("button", name="Save").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach files").click()
    chooser.value.set_files({"name": "notes.md", "mimeType": "text/markdown", "buffer": b"Be polite."})
    expect(page.get_by_role("region", name="Brief")).to_contain_text("notes.md")
    expect(page.get_by_role("region", name="Iterations")).to_contain_text("Greets in Welsh.")
    assert_accessible(page)

    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Take the short track").click()
    page.get_by_role("dialog").get_by_role("button", name="Take the short track").click()
    expect(page.get_by_role("link", name=re.compile(f"^Waived.*by {admin.username}"))).to_have_count(4)
    page.get_by_role("button", name="Abandon").click()
    page.get_by_role("dialog").get_by_role("button", name="Abandon").click()
    expect(page.get_by_role("region", name="Next step")).to_contain_text("abandoned")

    page.get_by_role("button", name="New iteration").click()
    page.get_by_label("What should be built?").fill("Say goodbye.")
    page.get_by_role("radio", name="Short track").check()
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_role("heading", name="Iteration 2")).to_be_visible()
    expect(page.get_by_role("region", name="Next step")).to_contain_text("Task breakdown is ready")


def test_a_delivery_is_discarded_for_upstream_only_when_asked(page, admin, tmp_path):
    upstream = repository_with(tmp_path, {"old.py": ""})
    project = admin.new_change(repository=str(upstream)).reach(8)
    visit(page, f"/projects/{project.id}")
    git(upstream, "commit", "--allow-empty", "-qm", "Move on")
    page.get_by_role("button", name="Bring in upstream commits").click()
    page.get_by_role("button", name="Discard it and follow upstream").click()
    expect(page.get_by_text("New commits came in.")).to_be_visible()
    assert admin.get(project.path)["head"] == git(upstream, "rev-parse", "HEAD")
