import hashlib
import re
import tarfile

from playwright.sync_api import expect

from console.tabs import visit
from support.buttons import press
from support.checks import LISTS_TESTS
from support.model import writes

GREET = 'def greet(name):\n    return f"Hello, {name}"\n'
TEST = 'from greet import greet\n\n\ndef test_r1_greets():\n    assert greet("Ada").endswith("Ada")\n'


def open_from_inbox(page, title):
    page.get_by_role("link", name=re.compile("^Inbox")).click()
    page.get_by_role("list", name="Waiting for you").get_by_role("link", name=re.compile(title)).click()
    page.get_by_role("link", name="Review", exact=True).click()


def approve_change(page, key):
    expect(page.get_by_role("heading", level=1)).to_contain_text(key)
    press(page, "Approve")
    press(page, re.compile("^Approve [0-9a-f]{7}$"))
    expect(page.get_by_role("dialog")).to_be_hidden()


def pass_gate(page, number):
    expect(page).to_have_url(re.compile(f"/stages/{number}"))
    press(page, re.compile("^Approve and (start|deliver)"))
    expect(page).not_to_have_url(re.compile(f"/stages/{number}"))


def test_a_brief_is_taken_through_all_eight_gates_to_a_package_by_clicking(page, admin, model):
    model.on("task", "T1", writes({"greet.py": GREET, "test_greet.py": TEST}))

    visit(page, "/projects/new")
    page.get_by_label("Project name").fill("Greeter")
    page.get_by_label("Brief").fill("A library that greets people.")
    page.get_by_label("Check command").fill(LISTS_TESTS)
    press(page, "Create and start")
    for number in range(5):
        pass_gate(page, number)

    for number, key in ((5, "T1"), (6, "TEST1"), (7, "RELEASE1")):
        open_from_inbox(page, key)
        approve_change(page, key)
        open_from_inbox(page, "Document to review")
        pass_gate(page, number)

    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    page.get_by_role("link", name="Greeter").click()
    expect(page.get_by_role("link", name=re.compile(f"^Approved.*by {admin.username}"))).to_have_count(8)
    with page.expect_download() as download:
        press(page, "Download package")
    with tarfile.open(download.value.path()) as package:
        assert package.extractfile("greeter-release-1/source/greet.py").read().decode() == GREET
    checksum = hashlib.sha256(download.value.path().read_bytes()).hexdigest()
    expect(page.get_by_role("region", name="Releases")).to_contain_text(checksum)
    expect(page.get_by_role("region", name="Usage")).to_contain_text("Unknown")
    assert admin.token not in page.get_by_role("region", name="Repository").inner_text()

    page.get_by_role("navigation", name="Project", exact=True).get_by_role("link", name="Requirements").click()
    for evidence in ("Proven", "Hello, Ada", "Write T1", "test_r1_greets"):
        expect(page.get_by_role("region", name="R1")).to_contain_text(evidence)
