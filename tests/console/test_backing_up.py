from playwright.sync_api import expect

from archives.installation import PASSPHRASE, gatecrew
from support.people import PASSWORD


def test_an_admin_downloads_a_backup_that_restores(page, admin, tmp_path, assert_accessible, screenshots):
    admin.new_project()
    page.goto("/projects")
    page.get_by_role("link", name="Backup").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_label("Include the encryption key").check()
    page.get_by_label("Passphrase", exact=True).fill(PASSPHRASE)
    save = page.get_by_role("button", name="Download the backup")
    page.get_by_label("Repeat the passphrase").fill("something else")
    save.click()
    expect(page.get_by_role("alert")).to_have_text("The two passphrases differ.")
    page.get_by_label("Repeat the passphrase").fill(PASSPHRASE)
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("does not let its encryption key be downloaded")
    assert_accessible(page)
    screenshots(page, "backup")

    page.get_by_label("Include the encryption key").uncheck()
    with page.expect_download() as download:
        save.click()
    download.value.save_as(tmp_path / "backup.zip")

    expect(page.get_by_text(f"gatecrew restore {download.value.suggested_filename}")).to_be_visible()
    expect(page.get_by_label("Your password")).to_have_value("")
    assert gatecrew(tmp_path / "home", "restore", tmp_path / "backup.zip")["rows"]["projects"] >= 1
    page.goto("/audit")
    expect(page.get_by_text(f"{admin.username} downloaded a backup without the encryption key")).to_be_visible()
    expect(page.get_by_text(f"{admin.username} downloaded a backup of the installation")).to_be_visible()
