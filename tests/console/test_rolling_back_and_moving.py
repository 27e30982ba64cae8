from playwright.sync_api import expect

from console.tabs import visit


def test_a_gate_is_rolled_back_to_after_a_warning(page, admin, assert_accessible, screenshots):
    project = admin.new_project().reach(6)
    visit(page, f"/projects/{project.id}/stages/3")
    page.get_by_role("button", name="Roll back to here").click()
    dialog = page.get_by_role("dialog", name="Roll back to Architecture")

    expect(dialog).to_contain_text("Task breakdown, Coding")
    expect(dialog).to_contain_text("with their code: T1")
    assert_accessible(dialog)
    screenshots(page, "rollback")
    dialog.get_by_role("button", name="Roll back").click()

    expect(page.get_by_role("region", name="History")).to_contain_text("Superseded")
    screenshots(page, "rolled-back")
    assert project.stage(4)["status"] == "ready"
    assert admin.get(project.path)["branch"] == "gatecrew/1.2"


def test_a_project_is_exported_and_imported(page, admin, tmp_path, screenshots):
    project = admin.new_project().reach(1)
    visit(page, f"/projects/{project.id}/settings")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the export").click()
    download.value.save_as(tmp_path / "greeter.zip")

    visit(page, "/projects")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open an export").click()
    chooser.value.set_files(tmp_path / "greeter.zip")
    page.get_by_label("New name").fill("Second greeter")
    screenshots(page, "import")
    page.get_by_role("dialog").get_by_role("button", name="Import").click()

    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert [each["name"] for each in admin.items("/api/projects")] == ["Second greeter", "Greeter"]
