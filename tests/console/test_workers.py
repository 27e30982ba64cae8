from playwright.sync_api import expect

from console.tabs import visit
from support.people import Person
from support.workers import WorkerProcess


def test_an_admin_pairs_drains_and_revokes_a_worker(start_server, tabs, assert_accessible, screenshots, tmp_path):
    server = start_server("--slots", "0")
    page = tabs.fresh(server, admin := Person(server))
    visit(page, "/workers")
    page.get_by_role("button", name="Pair a worker").click()
    command = page.get_by_text("gatecrew worker --dispatcher").inner_text()
    worker = WorkerProcess(tmp_path / "laptop", *command.split()[2:])
    try:
        admin.new_project().coding().task("T1", "in_review")
        row = page.get_by_role("row").filter(has_text="laptop-")
        row.get_by_role("button", name="History").click()
        expect(page.get_by_role("row").filter(has_text="Greeter")).to_contain_text("Done")
        row.get_by_role("button", name="Drain").click()
        expect(row).to_contain_text("Draining")
        assert_accessible(page)
        screenshots(page, "paired-worker")

        row.get_by_role("button", name="Revoke").click()
        page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
        expect(row).to_contain_text("Revoked")
        assert "was revoked" in worker.refusal()
    finally:
        worker.kill()
