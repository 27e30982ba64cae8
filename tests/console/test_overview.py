import hashlib
import re

from playwright.sync_api import expect

from console.tabs import visit
from support.checks import LISTS_TESTS
from support.model import writes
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


def test_a_delivery_has_its_package_its_evidence_and_a_guard_against_upstream(
    page, admin, model, tmp_path, assert_accessible
):
    upstream = repository_with(tmp_path, {"test_old.py": "def test_old():\n    pass\n"})
    model.on("task", "T1", writes({"test_greeting.py": "def test_r1_greets():\n    pass\n"}))
    project = admin.new_project(check=LISTS_TESTS, repository=str(upstream)).reach(8)
    visit(page, f"/projects/{project.id}")
    expect(page.get_by_role("link", name=re.compile(f"^Approved.*by {admin.username}"))).to_have_count(8)
    expect(page.get_by_role("region", name="Usage")).to_contain_text("Unknown")
    assert admin.token not in page.get_by_role("region", name="Repository").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download package").click()
    checksum = hashlib.sha256(download.value.path().read_bytes()).hexdigest()
    expect(page.get_by_role("region", name="Releases")).to_contain_text(checksum)

    page.get_by_role("navigation", name="Project", exact=True).get_by_role("link", name="Requirements").click()
    requirement = page.get_by_role("region", name="R1")
    for evidence in ("Proven", "Hello, Ada", "Write T1", "test_r1_greets"):
        expect(requirement).to_contain_text(evidence)
    assert_accessible(page)

    page.go_back()
    git(upstream, "commit", "--allow-empty", "-qm", "Move on")
    page.get_by_role("button", name="Bring in upstream commits").click()
    page.get_by_role("button", name="Discard it and follow upstream").click()
    expect(page.get_by_text("New commits came in.")).to_be_visible()
    assert admin.get(project.path)["head"] == git(upstream, "rev-parse", "HEAD")
