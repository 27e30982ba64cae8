import io

from PIL import Image
from playwright.sync_api import expect

from console.tabs import look_away, visit
from support.buttons import press, submit
from support.model import Answer, refuses


def test_a_reached_budget_is_raised_from_the_inbox_and_the_work_goes_on(tabs, member, assert_accessible, screenshots):
    page, project = tabs.of(member), member.new_change()
    project.finish(4)
    visit(page, f"/projects/{project.id}/settings")
    press(page, "Change: Budget for each task")
    page.get_by_label("Limit in tokens").fill("10")
    submit(page, "Save")
    expect(page.get_by_role("group", name="Budget for each task")).not_to_contain_text("Default")
    screenshots(page, "budget-defaults", sizes=("desktop",))
    visit(page, f"/projects/{project.id}/stages/4")
    expect(page.get_by_text("Only a guess")).to_be_visible()
    screenshots(page, "estimate", sizes=("desktop",))

    look_away(page)
    project.reach(5).start(5)
    task = project.task("T1", "waiting")
    hold = page.get_by_role("region", name="The budget of T1 is reached")
    for name, path in {"task": f"/tasks/{task['id']}", "stage": "/stages/5", "overview": ""}.items():
        visit(page, f"/projects/{project.id}{path}")
        expect(hold.get_by_role("button", name="Raise")).to_be_visible()
        screenshots(page, f"held-{name}", sizes=("desktop",))
    assert_accessible(hold)

    visit(page, "/")
    expect(hold.get_by_role("meter", name="Tokens")).to_have_attribute("aria-valuetext", "0 of 10")
    screenshots(page, "held-inbox", sizes=("desktop",))
    press(hold, "Raise")
    expect(page.get_by_role("dialog")).to_contain_text("the next call may take")
    page.get_by_label("Limit in tokens").fill("100000")
    press(page, "Double both")
    assert_accessible(page.get_by_role("dialog"))
    screenshots(page, "raise", sizes=("desktop",))
    submit(page, "Save")
    project.task("T1", "in_review")
    expect(hold).to_have_count(0)

    visit(page, "/usage")
    page.get_by_label("Grouping").select_option("task")
    expect(
        page.get_by_role("group", name=f"Monthly budget of {member.username}").get_by_role("meter").first
    ).to_be_visible()
    expect(page.get_by_role("link", name="Greeter · T1")).to_be_visible()
    assert_accessible(page)
    screenshots(page, "usage-by-task", sizes=("desktop",))
    page.get_by_role("link", name="Greeter · T1").click()
    page.get_by_text("Each call, newest first").click()
    expect(page.get_by_role("row", name="scripted").first).to_contain_text("Unknown")
    expect(page.get_by_role("group", name="Task budget")).to_contain_text("of $40.00")
    press(page, "Change: Task budget")
    press(page, "Use the default")
    expect(page.get_by_role("group", name="Task budget")).to_contain_text("Default")
    screenshots(page, "task-usage", sizes=("desktop",))

    visit(page, f"/projects/{project.id}/activity")
    for sentence in ("Work reached a task's budget", "(cost: $40.00, tokens: 200,000)", "back to the default"):
        expect(page.get_by_role("main")).to_contain_text(sentence)


def test_a_models_settings_are_saved_and_a_tests_advice_is_applied(page, admin, model, assert_accessible, screenshots):
    office = admin.post("/api/providers", name="Office", base_url=model.url)
    admin.post("/api/models", provider_id=office["id"], name="small")
    hosted = admin.post("/api/providers", kind="openai", api_key="never-sent")
    large = admin.post("/api/models", provider_id=hosted["id"], name="gpt-4o")
    visit(page, "/models")
    press(page, "Edit gpt-4o")
    published = f"{large['published_prices']['input_price']:g}"
    expect(page.get_by_label("Input price")).to_have_attribute("placeholder", published)
    press(page, "Cancel")
    press(page, "Edit Office")
    page.get_by_label("Calls at once").fill("3")
    submit(page, "Save")
    press(page, "Edit small")
    expect(page.get_by_label("Input price")).to_have_attribute("placeholder", "Unknown")
    page.get_by_label("Sees images").check()
    page.get_by_label("Stronger model").select_option(large["id"])
    assert_accessible(page.get_by_role("dialog"))
    screenshots(page, "model-form", sizes=("desktop",))
    submit(page, "Save")
    card = page.get_by_role("group", name="Office")
    expect(card).to_contain_text("3 calls at once")
    expect(card).to_contain_text("Price unknown · Sees images · Hands over to gpt-4o")

    words, call = Answer("one two"), Answer('<call tool="report"><arg name="word">ready</arg></call>')
    model.on("test", "connection", words, refuses(400, "No tools here."), call, words, call)
    press(card, "Test")
    expect(card).to_contain_text("Does not call tools")
    screenshots(page, "model-advice", sizes=("desktop",))
    press(card, "Use tools through text, and test again")
    expect(card).to_contain_text("Calls tools")
    expect(card).to_contain_text("Tools through text")


def test_a_brief_says_when_the_leader_will_not_see_its_images(page, admin, model, screenshots):
    provider = admin.post("/api/providers", base_url=model.url)
    saved = admin.post("/api/models", provider_id=provider["id"], name="small")
    admin.put("/api/assignments", model_id=saved["id"])
    sketch = io.BytesIO()
    Image.new("RGB", (8, 8)).save(sketch, "PNG")
    visit(page, f"/projects/{admin.new_project().id}")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach").click()
    chooser.value.set_files({"name": "sketch.png", "mimeType": "image/png", "buffer": sketch.getvalue()})
    warning = page.get_by_text("The leader will not see the images")
    expect(warning).to_be_visible()
    screenshots(page, "brief-image", sizes=("desktop",))
    admin.patch(f"/api/models/{saved['id']}", sees_images=True)
    expect(warning).to_have_count(0)
