from playwright.sync_api import expect

from console.tabs import visit
from support.people import repository_with


def test_files_and_commits_are_browsed_on_each_branch(page, admin, tmp_path, assert_accessible):
    files = {"README.md": "# Greets people\n", "src/a #1.py": "def f():\n    return '<script>'\n", "logo.bin": b"\0"}
    project = admin.new_change(repository=str(repository_with(tmp_path, files))).coding()
    project.land("T1")
    visit(page, f"/projects/{project.id}/code")
    tree = page.get_by_role("navigation", name="Files")

    expect(page.get_by_role("heading", name="Greets people")).to_be_visible()
    tree.get_by_role("link", name="logo.bin").click()
    expect(page.get_by_text("This file cannot be shown")).to_be_visible()
    tree.get_by_role("button", name="src").click()
    tree.get_by_role("link", name="a #1.py").click()
    page.reload()
    expect(page.locator(".hljs-string")).to_have_text("'<script>'")
    expect(tree).to_contain_text("T1.txt")
    assert_accessible(page)

    page.get_by_role("button", name="Commits").click()
    expect(page.get_by_role("listitem").filter(has_text="feat: write T1")).to_contain_text(
        f"Approved-by{admin.username}"
    )
    assert_accessible(page)
    page.get_by_label("Branch or release").select_option("main")
    page.get_by_role("button", name="Files").click()
    expect(tree).to_contain_text("README.md")
    expect(tree).not_to_contain_text("T1.txt")
