import re

from playwright.sync_api import expect

from console.tabs import look_away, reopen, visit
from support.model import Answer, asks, does, objects, planned, tool, writes

EVERY_SIZE = ("desktop", "phone")


def test_a_vague_brief_is_clarified_by_cards_and_then_challenged(page, admin, model, screenshots, assert_accessible):
    cards = [
        asks("Who is it for? <b>Pick</b> **one**.", "choice", "Just me", "A small team"),
        asks("Which parts matter first?", "choices", "Web", "Command line", "API", minimum=2, maximum=2),
        asks("What do you use today?", "text"),
        asks("Which currency?", "text"),
    ]
    model.on("document", 0, does(*cards), does(asks("A shared ledger for a team. Right?", "confirm")))
    model.on(
        "review", 0, objects("It names no users.", "Budgets double the scope."), objects("Budgets double the scope.")
    )
    project = admin.new_project(brief="Something for money.", challenger=True)
    project.start(0)
    project.questions(4)

    visit(page, "/")
    card = page.get_by_role("region", name="The leader asks")
    expect(card).to_contain_text("<b>Pick</b> **one**.")
    card.get_by_label("A small team").check()
    screenshots(page, "question-inbox")
    card.get_by_role("button", name="Answer").click()
    expect(card).to_contain_text("Which parts matter first?")

    visit(page, f"/projects/{project.id}")
    page.get_by_role("link", name="Answer", exact=True).click()
    parts, today, currency = (card.filter(has_text=text) for text in ("Which parts", "use today", "currency"))
    for option, fits in (("Web", False), ("API", True), ("Command line", False)):
        parts.get_by_label(option).check()
        expect(parts.get_by_role("button", name="Answer")).to_be_enabled(enabled=fits)
    parts.get_by_label("Command line").uncheck()
    today.get_by_label("Your answer").fill("字" * 2731)
    expect(today).to_contain_text("at most 8 KiB")
    today.get_by_label("Your answer").fill("A spreadsheet.")
    assert_accessible(page)
    screenshots(page, "question-stage", EVERY_SIZE)

    reopen(page)
    parts.get_by_role("button", name="Answer").click()
    expect(parts).to_be_hidden()
    today.get_by_role("button", name="Answer").click()
    expect(today).to_be_hidden()
    currency.get_by_role("button", name="Skip").click()
    card.filter(has_text="Right?").get_by_label("Comment").fill("It needs budgets too.")
    card.get_by_role("button", name="No", exact=True).click()

    critique = page.get_by_role("region", name="The challenger still disputes 1 point")
    expect(critique.get_by_role("listitem")).to_have_text(["Budgets double the scope."])
    critique.get_by_text("1 objection settled").click()
    expect(critique.get_by_text("It names no users.")).to_be_visible()
    page.get_by_text("5 earlier questions").click()
    expect(page.get_by_text("Web · API")).to_be_visible()
    screenshots(page, "challenged", EVERY_SIZE)
    whom, chosen, typed, skipped, confirmed = model.asked("document", 0)[2].results
    assert (whom, chosen, typed) == ("A small team", "- Web\n- API", "A spreadsheet.")
    assert "leaves this to you" in skipped
    assert confirmed == "No.\nIt needs budgets too."


def test_a_red_line_from_the_settings_stops_an_agent_that_also_reads_a_note(
    page, admin, model, screenshots, assert_accessible
):
    hold = model.hold()
    model.plan = [planned("T1")]
    undo = does(tool("run_command", command="rm -r billing"), tool("finish", summary="Left billing alone."))
    looking = Answer("Thinking", calls=[tool("list_files")], hold=hold)
    model.on("task", "T1", looking, writes({"billing/rates.py": "RATE = 0\n", "greet.py": ""}), undo)
    project = admin.new_change(challenger=True, reflects=True)

    visit(page, f"/projects/{project.id}/settings")
    page.get_by_label("Protected paths").fill("billing/\n\n.env")
    page.get_by_label("Files that a change may delete").fill("")
    page.get_by_role("button", name="Save the red lines").click()
    expect(page.get_by_text("The red lines are saved.")).to_be_visible()
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_label("Have each document criticised").uncheck()
    with page.expect_response(lambda response: response.request.method == "PATCH") as saved:
        page.get_by_label("The leader writes briefings").uncheck()
    assert not saved.value.json()["reflects"]
    screenshots(page, "red-lines", EVERY_SIZE)
    lines = admin.get(f"{project.path}/red-lines")
    assert (lines["protected"], lines["deletions"], lines["failures"]) == (["billing/", ".env"], None, 3)

    look_away(page)
    task = project.coding().task("T1", "running")
    assert not model.asked("review")
    visit(page, f"/projects/{project.id}/tasks/{task['id']}")
    expect(page.get_by_text("Thinking")).to_be_visible()
    page.get_by_text("Notes to the agent").click()
    page.get_by_label("Note", exact=True).fill("Use tabs.")
    page.get_by_role("button", name="Send the note").click()
    expect(page.get_by_text("Not read yet")).to_be_visible()
    hold.set()
    expect(page.get_by_text(re.compile("^Read just now"))).to_be_visible()
    assert "Use tabs." in model.asked("task", "T1")[1].last

    card = page.get_by_role("region", name="Red line: protected paths")
    expect(card.get_by_role("listitem")).to_have_text(["billing/rates.py"])
    expect(card.get_by_role("button")).to_have_text(["Allow", "Refuse"])
    assert_accessible(card)
    screenshots(page, "red-line", EVERY_SIZE)
    card.get_by_role("button", name="Refuse").click()
    expect(card).to_be_hidden()
    look_away(page)
    project.task("T1", "in_review")
    assert len(model.asked("task", "T1")) == 3  # Had it been allowed, the agent would not be asked to undo it.

    visit(page, f"/projects/{project.id}/activity")
    for sentence in ("Work stopped at a red line", f"{admin.username} answered a question", "A note was read by"):
        expect(page.get_by_text(sentence)).to_be_visible()
