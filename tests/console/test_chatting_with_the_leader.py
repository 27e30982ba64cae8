from playwright.sync_api import expect

from console.tabs import reopen, visit
from support.diagnoses import SPLIT
from support.model import Answer, does, planned, tool
from support.people import repository_with


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.get_by_role("button", name="Send", exact=True).click()


def test_a_replan_is_accepted_from_chat(page, admin, model, tmp_path, screenshots, assert_accessible):
    model.plan = [planned("A"), planned("B", "A")]
    project = admin.new_project(repository=str(repository_with(tmp_path, {"src/parse.py": "SEP = ';'\n"}))).reach(5)
    replan = tool("propose", title="Split A", reason="It is too much for one task.", actions=SPLIT)
    partial = Answer("It **splits** on <img src=x onerror=alert(1)>", hold=model.hold())
    model.on("chat", "project", partial, Answer("On `;`."), does(replan, text="I would split it in two."))
    visit(page, f"/projects/{project.id}")
    page.get_by_role("link", name="Chat", exact=True).click()
    page.get_by_role("button", name="Attach a file of the repository").click()
    for name in ("src/", "parse.py", "Attach"):
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
    page.get_by_role("button", name="Attach a file of the repository").click()
    page.get_by_label("Path").fill("gone.py")
    page.get_by_label("Path").press("Enter")
    say(page, "How does it parse?")

    log = page.get_by_role("log")
    expect(log.locator("strong")).to_have_text("splits")
    expect(log.locator("img")).to_have_count(0)
    expect(log.get_by_text("Missing")).to_have_count(1)
    assert "SEP = ';'" in model.asked("chat")[0].last
    page.get_by_role("button", name="Stop").click()
    expect(log).to_contain_text("You stopped this reply.")
    page.get_by_role("button", name="Resend").click()
    expect(log).to_contain_text("On ;.")

    say(page, "A is too big. Replan it.")
    card = page.get_by_role("region", name="Split A")
    expect(card).to_contain_text("Only parse.")
    assert sorted(project.tasks()) == ["A", "B"]
    screenshots(page, "chat", ("desktop", "phone"))
    assert_accessible(page)
    card.get_by_role("button", name="Accept").click()
    expect(card).to_contain_text("Accepted")
    tasks = project.tasks()
    assert (tasks["A"]["status"], tasks["A2"]["depends_on"], tasks["B"]["depends_on"]) == ("cancelled", ["A1"], ["A2"])

    page.get_by_role("button", name="Rename the chat").click()
    page.get_by_role("textbox", name="Title").fill("Parsing")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Parsing")).to_be_visible()
    reopen(page)
    expect(card).to_contain_text("Accepted")
    page.get_by_role("button", name="Delete the chat").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("link", name="Parsing")).to_have_count(0)


def test_an_idea_becomes_a_project(page, admin, model, screenshots):
    model.on("chat", "outside", does(tool("draft_project", name="Tea shop", brief="Sells tea."), text="Like this?"))
    visit(page, "/")
    page.get_by_role("link", name="Chat with the leader").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files({"name": "prices.csv", "mimeType": "text/csv", "buffer": b"tea,3"})
    expect(page.get_by_text("prices.csv")).to_be_visible()
    screenshots(page, "chat-new", ("desktop",))
    page.get_by_role("textbox", name="Message").fill("A shop")
    page.keyboard.press("Enter")
    page.get_by_role("region", name="Tea shop").get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("button", name="Make it a project").click()

    page.get_by_role("link", name="Chat", exact=True).click()
    page.get_by_role("link", name="A shop", exact=True).click()
    expect(page.get_by_role("log")).to_contain_text("Like this?")
    [project] = admin.items("/api/projects")
    assert [each["name"] for each in admin.items("/api/uploads", project_id=project["id"])] == ["prices.csv"]
