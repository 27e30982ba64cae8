from playwright.sync_api import expect

from console.tabs import visit
from support.buttons import press, submit
from support.workers import WorkerProcess


def test_a_workers_history_has_its_jobs(page, admin, assert_accessible, screenshots):
    admin.new_change(name=admin.username).coding().task("T1", "in_review")
    visit(page, "/workers")
    press(page.get_by_role("row").filter(has_text="embedded").filter(has_text="Online"), "History")
    expect(page.get_by_role("row").filter(has_text=admin.username).last).to_contain_text("Done")
    assert_accessible(page)
    screenshots(page, "workers")


def test_an_admin_pairs_drains_and_revokes_a_worker(tenant, tabs, assert_accessible, screenshots, tmp_path):
    page = tabs.of(tenant)
    visit(page, "/workers")
    press(page, "Pair a worker")
    command = page.get_by_text("gatecrew worker --dispatcher").inner_text()
    worker = WorkerProcess(tmp_path / "laptop", *command.split()[2:])
    try:
        worker.ready()
        row = page.get_by_role("row").filter(has_text="laptop")
        press(row, "Drain")
        expect(row).to_contain_text("Draining")
        assert_accessible(page)
        screenshots(page, "paired-worker")

        press(row, "Revoke")
        submit(page, "Revoke")
        expect(row).to_contain_text("Revoked")
    finally:
        worker.kill()
