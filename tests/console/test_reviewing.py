import re

import pytest
from playwright.sync_api import expect

from console.tabs import reopen, visit
from support.buttons import button
from support.model import does, planned, tool, writes
from support.people import git, repository_with

SCRIPT = "<script>document.title = 'ran'</script><img src=x onerror=alert(1)>"
SKIPS = """echo '<testsuite><testcase name="test_a"><skipped/></testcase></testsuite>' >$GATECREW_JUNIT"""
GREETER = "".join(f"# Note {number}\n" for number in range(1, 21)) + 'def greet(name):\n    return "Hi " + name\n'


@pytest.fixture
def coding(admin, model, tmp_path):
    def start(files, check="true", track="short"):
        origin = repository_with(tmp_path, files)
        return admin.new_project(check, repository=str(origin), track=track).coding()

    return start


def open_task(page, project, key, *statuses):
    visit(page, f"/projects/{project.id}/tasks/{project.task(key, *statuses)['id']}")


def test_a_line_comment_reaches_the_agent_and_the_rework_shows_what_changed_since(
    page, coding, model, assert_accessible, screenshots
):
    first = {"greet.py": GREETER.replace("Hi ", "Hullo "), "docs/notes.md": "Greets people.\n"}
    model.on("task", "T1", writes(first), writes({"greet.py": GREETER.replace("Hi ", "Hello, ")}))
    project = coding({"greet.py": GREETER})
    open_task(page, project, "T1", "in_review")
    diff = page.get_by_role("region", name="Diff")

    button(diff, "Comment on line 22").click()
    page.keyboard.type("Spell it Hello.")
    page.reload()
    expect(page.get_by_label("Line comment")).to_have_value("Spell it Hello.")
    button(page, "Add to review").click()
    button(page, "Request changes (1)").click()
    button(page, f"Request changes to {project.task('T1')['commit'][:7]}").click()

    expect(page.get_by_text("Revision 2 is newer than revision 1")).to_be_visible()
    assert re.search(r'greet.py:22\n> +return "Hullo " \+ name\nSpell it Hello.', model.asked("task", "T1")[1].text)
    expect(diff).not_to_contain_text("Hello, ")
    expect(button(page, "Approve")).to_have_count(0)

    button(page, "Show revision 2").click()
    expect(diff).to_contain_text(re.compile(r'"Hullo ".*Spell it Hello.*"Hello, "', re.DOTALL))
    expect(diff).not_to_contain_text("notes.md")
    page.get_by_label("Compare with").select_option(label="All changes")
    expect(diff).to_contain_text("notes.md")
    button(page, "Changes since my last review").click()
    button(page, "Split").click()
    button(page, "Show the whole file").click()
    expect(diff).to_contain_text("# Note 3")
    assert_accessible(diff)
    screenshots(page, "review-rework")

    page.keyboard.press("a")
    expect(page.get_by_role("dialog")).to_contain_text(project.task("T1")["commit"][:7])
    page.keyboard.press("Control+Enter")
    project.task("T1", "merged")


def test_flags_findings_checks_and_unusual_files_are_shown_and_markup_stays_text(
    page, coding, model, assert_accessible, screenshots
):
    tests = "def test_a():\n    pass\n"
    model.plan = [planned("T1", title=SCRIPT)]
    command = "mv old.txt new.txt; printf '\\0\\1' > logo.bin; rm huge.txt"
    skipped = {"test_x.py": f"import pytest\n\n\n@pytest.mark.skip\n{tests}", "a.html": SCRIPT, "a.unknown": SCRIPT}
    model.on("task", "T1", does(tool("run_command", command=command)), writes(skipped, SCRIPT))
    finding = {"text": "This hides the test.", "path": "test_x.py", "line": 4}
    model.on("review", "T1", does(tool("submit_review", verdict="concerns", findings=[finding])))
    project = coding(
        {"test_x.py": tests, "old.txt": "Kept as it is.\n", "huge.txt": "A line.\n" * 200_000}, SKIPS, "full"
    )
    assert project.task("T1", "in_review", "failed")["error"] is None
    open_task(page, project, "T1")
    diff, context = page.get_by_role("region", name="Diff"), page.get_by_label("Checks and criteria")

    expect(page.get_by_role("heading", level=1)).to_have_text(f"T1 {SCRIPT}")
    expect(diff.get_by_text(SCRIPT)).to_have_count(2)
    for text in ("old.txt → new.txt", "A binary file", "too large to show"):
        expect(diff).to_contain_text(text)
    expect(page.get_by_role("group", name="Flags")).to_contain_text("Tests were marked as skipped")
    for text in ("No test passed", "1 skipped", 'greet("Ada")'):
        expect(context).to_contain_text(text)
    button(context, "test_x.py:4").click()
    expect(diff.get_by_text("This hides the test.")).to_be_in_viewport()
    expect(page.locator("main script, main img[src=x]")).to_have_count(0)
    assert_accessible(page)
    screenshots(page, "review-flags")

    page.set_viewport_size({"width": 820, "height": 600})
    button(page, "Checks and criteria").click()
    button(context, "test_x.py:4").click()
    expect(diff.get_by_text("This hides the test.")).to_be_in_viewport()
    button(page, "Approve").click()
    expect(page.get_by_role("dialog")).to_contain_text("Tests were marked as skipped")
    assert_accessible(page.get_by_role("dialog"))


def test_a_long_diff_is_worked_by_keyboard(page, coding, model):
    model.on("task", "T1", writes({"a.py": "".join(f"a{n} = {n}\n" for n in range(2000)), "b.py": "b = 1\n"}))
    project = coding({"README.md": "Greeter\n"})
    open_task(page, project, "T1", "in_review")
    diff = page.get_by_role("region", name="Diff")
    expect(diff).to_contain_text("a0 = 0")
    expect(diff).not_to_contain_text("a1000")

    page.keyboard.press("n")
    expect(diff.get_by_text("b = 1")).to_be_in_viewport()
    page.keyboard.press("j")
    page.keyboard.press("c")
    page.get_by_label("Line comment").fill("Why one?")
    page.keyboard.press("Control+Enter")
    page.keyboard.press("r")
    expect(page.get_by_role("dialog")).to_contain_text("b.py:1 Why one?")


def test_output_is_live_keeps_the_readers_place_and_can_be_stopped(page, admin, model, assert_accessible, screenshots):
    ticking = "seq 200; for n in $(seq 900); do echo tick $n; sleep 0.1; done"
    model.on(
        "task", "T1", does(tool("run_command", command="expr 6000 + 42")), does(tool("run_command", command=ticking))
    )
    project = admin.new_change().coding()
    open_task(page, project, "T1", "running")
    steps = page.get_by_role("region", name="Steps")
    expect(steps).to_contain_text(re.compile(r"6042.*tick 3", re.DOTALL))
    assert steps.evaluate("pane => pane.scrollTop") > 1000

    steps.evaluate("pane => pane.scrollTo(0, 100)")
    expect(button(page, "Follow the output")).to_be_visible()
    expect(steps).to_contain_text(f"tick {steps.inner_text().count('tick ') + 5}")
    assert steps.evaluate("pane => pane.scrollTop") == 100
    screenshots(page, "task-running")

    button(page, "Stop").click()
    project.task("T1", "cancelled")
    reopen(page)
    expect(steps).to_contain_text("6042")
    assert_accessible(page)
    button(page, "Retry").click()
    button(page, "Show revision 1").click()
    expect(page.get_by_role("region", name="Diff")).to_contain_text("T1.txt")


def test_a_person_takes_a_task_and_hands_in_a_patch(page, admin, screenshots):
    project = admin.new_change("test ! -e bad").reach(5)
    open_task(page, project, "T1")
    expect(page.get_by_text("Work begins when its stage is started")).to_be_visible()
    button(page, "Actions for T1").click()
    page.get_by_role("menuitem", name="Take it yourself").click()
    project.task("T1", "waiting")
    project.start(5)
    clone = project.clone()

    def hand_in(name):
        (clone / name).write_text("By hand.\n")
        git(clone, "add", name)
        patch = git(clone, "diff", "--cached", "--", name) + "\n"
        button(page, "Hand in a patch").click()
        page.get_by_label("Patch file").set_input_files(
            {"name": "a.patch", "mimeType": "text/plain", "buffer": patch.encode()}
        )
        button(page, "Hand in").click()

    hand_in("bad")
    expect(page.get_by_role("status").filter(has_text="The checks failed")).to_contain_text("Hand in a corrected patch")
    screenshots(page, "task-failed")
    hand_in("good")
    button(page, "Show revision 1").click()
    expect(page.get_by_role("region", name="Diff")).to_contain_text("By hand.")
