from playwright.sync_api import expect

from console.tabs import look_away, visit
from support.buttons import press, submit
from support.model import planned
from support.people import PASSWORD, Person, repository_with
from support.skills import skill_md

SCRIPT = "<script>window.ran = true</script>"


def test_the_owner_changes_settings_that_members_only_read(page, admin, member, tabs, assert_accessible, screenshots):
    project = admin.new_project()
    visit(page, f"/projects/{project.id}/settings")
    page.get_by_label("Username").fill(member.username)
    press(page, "Add member")
    page.get_by_label(f"Role of {member.username}").select_option("viewer")
    press(page, "Add check")
    second = page.get_by_role("group", name="Check 2")
    second.get_by_label("Check", exact=True).fill("lint")
    second.get_by_label("Command").fill("echo clean")
    page.get_by_label("Redis").check()
    assert_accessible(page)
    screenshots(page, "settings")
    press(page, "Save checks")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    seen = member.get(project.path)
    assert (seen["role"], seen["services"], seen["checks"][1]["command"]) == ("viewer", ["redis"], "echo clean")

    theirs = tabs.of(member)
    visit(theirs, f"/projects/{project.id}/settings")
    expect(theirs.get_by_role("group", name="Check 2").get_by_label("Command")).to_be_disabled()
    expect(theirs.get_by_role("main").get_by_role("button")).to_have_text(["Leave project", "Download the export"])

    in_sidebar = page.get_by_role("navigation", name="Main").get_by_role("link", name="Greeter")
    expect(in_sidebar).to_be_visible()
    press(page, "Archive project")
    expect(in_sidebar).to_be_hidden()
    expect(page.get_by_role("button", name="Restore project")).to_be_visible()
    screenshots(page, "settings-end")
    press(page, "Delete project")
    expect(page.get_by_role("dialog").get_by_role("button", name="Delete project")).to_be_disabled()
    page.get_by_label("to confirm").fill("Greeter")
    submit(page, "Delete project")
    expect(page.get_by_text("No active projects")).to_be_visible()
    expect(page.get_by_role("link", name="Greeter")).to_be_hidden()


def test_a_token_is_shown_once_and_a_new_password_keeps_the_sign_in(
    server, admin, tabs, assert_accessible, screenshots
):
    person = admin.new_member()
    page = tabs.of(person)
    visit(page, "/account")
    press(page, "New token")
    page.get_by_label("Name", exact=True).fill(SCRIPT)
    submit(page, "Create token")
    script = Person(server, token=page.get_by_role("status").locator("code").inner_text())
    assert script.get("/api/auth/me")["id"] == person.id
    assert_accessible(page)
    screenshots(page, "account")

    page.reload()
    expect(page.get_by_role("cell", name=SCRIPT)).to_be_visible()
    assert script.token not in page.content()
    press(page, "Revoke")
    submit(page, "Revoke")
    assert script.refused("GET", "/api/auth/me")["status"] == 401

    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another-long-password")
    page.get_by_label("Repeat the password").fill("another-long-password")
    press(page, "Change password")
    expect(page.get_by_text("Your password is changed.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("You have no tokens.")).to_be_visible()
    assert Person(server, person.username, "another-long-password").token


def test_an_admin_adds_and_disables_a_user(tabs, server, tenant, assert_accessible, screenshots):
    page, username = tabs.of(tenant), f"{tenant.username}.guest"
    visit(page, "/users")
    press(page, "Add user")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    submit(page, "Add user")
    guest = Person(server, username, PASSWORD)
    row = page.get_by_role("row", name=username)
    press(row, "Disable")
    submit(page, "Disable")
    expect(row).to_contain_text("Disabled")
    assert guest.refused("GET", "/api/auth/me")["status"] == 401
    assert_accessible(page)
    screenshots(page, "users")


def test_a_priced_model_is_assigned_and_only_its_calls_have_a_cost(
    page, admin, member, tabs, model, assert_accessible, screenshots
):
    project = admin.new_project().reach(1)
    visit(page, "/models")
    press(page, "Add provider")
    page.get_by_role("radio", name="Other").check()
    page.get_by_label("Name", exact=True).fill("Office server")
    page.get_by_label("Base URL").fill(model.url)
    page.get_by_label("API key").fill("sk-kept")
    assert_accessible(page.get_by_role("dialog"))
    screenshots(page, "provider")
    submit(page, "Save")
    press(page, "Edit Office server")
    expect(page.get_by_label("API key")).to_have_value("")
    submit(page, "Save")
    press(page, "Add model")
    page.get_by_label("Model", exact=True).fill("other")
    page.get_by_label("Input price").fill("100")
    submit(page, "Save")
    press(page, "Edit other")
    page.get_by_label("Output price").fill("500")
    submit(page, "Save")
    page.get_by_label("Leader: Personal").select_option(label="other · Office server")
    expect(page.get_by_role("row", name="Leader").locator("code")).to_have_text("other")
    press(page, "Test")
    expect(page.get_by_text("Calls tools")).to_be_visible()
    assert_accessible(page)
    screenshots(page, "models")

    look_away(page)
    project.finish(1)
    assert model.asked("document", 1)[0].headers["Authorization"] == "Bearer sk-kept"
    admin.put(f"{project.path}/members", username=member.username, role="viewer")
    page = tabs.of(member)  # An admin's page would list the budget of every other test's user.
    visit(page, "/usage")
    expect(page.get_by_role("definition").first).to_have_text("≥ $0.15")
    screenshots(page, "usage")
    page.get_by_label("Grouping").select_option("model")
    expect(page.get_by_role("row", name="scripted")).to_contain_text("Unknown")
    expect(page.get_by_role("row", name="other")).to_contain_text("$0.15")


def test_work_can_be_found_and_followed_in_both_languages(page, admin, model, assert_accessible, screenshots):
    model.plan = [planned("T1", title=f"Salute {SCRIPT}"), planned("T2", title="Salute in French")]
    project = admin.new_project(name=SCRIPT).reach(5)
    for path, shown in {"projects": "Iteration 1 · Owner", "audit": "approved"}.items():
        visit(page, f"/{path}")
        expect(page.get_by_role("main").get_by_text(shown).first).to_be_visible()
        assert_accessible(page)
        screenshots(page, path)

    page.keyboard.press("/")
    page.get_by_role("combobox", name="Search").fill("salute details")
    hits = page.get_by_role("listbox").get_by_role("option")
    expect(hits.filter(has_text=f"Salute {SCRIPT}").first).to_be_visible()
    assert_accessible(page.get_by_role("listbox"))
    screenshots(page, "search")
    second = hits.nth(1).get_attribute("href")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: url.endswith(second))

    look_away(page)
    for number in range(50):
        admin.patch(project.path, name=f"Greeter {number}")
    visit(page, f"/projects/{project.id}/activity")
    press(page, "Show more")
    expect(page.get_by_text(f"created T1: Salute {SCRIPT}")).to_be_visible()
    page.get_by_label("Kind of event").select_option("project.")
    expect(page.get_by_text("created T1")).to_have_count(0)
    admin.patch(project.path, name="Live")
    expect(page.get_by_text(f"{admin.username} renamed the project from Greeter 49 to Live")).to_be_visible()
    assert page.evaluate("window.ran") is None
    page.get_by_label("Kind of event").select_option("stage.")
    page.get_by_label("Language").select_option("zh")
    approval = page.get_by_role("listitem").filter(has_text=f"{admin.username} 批准了需求分析")
    screenshots(page, "activity-zh")
    approval.get_by_role("link").click()
    page.wait_for_url("**/stages/1?*")


def test_the_owner_sees_skills_sets_a_source_and_a_ceiling_and_hands_the_project_over(page, admin, member, tmp_path):
    skills = {".agents/skills/notes/SKILL.md": skill_md("notes"), ".agents/skills/torn/SKILL.md": "Torn."}
    old = repository_with(tmp_path / "old", {"go.mod": "module a\n", **skills})
    project = admin.new_project(check=None, repository=str(old))
    moved = old.rename(tmp_path / "new")
    visit(page, f"/projects/{project.id}/settings")
    expect(page.get_by_role("row", name="notes")).to_contain_text("Use it for release notes.")
    expect(page.get_by_role("row", name="torn")).to_contain_text("does not begin with front matter")
    press(page, "Change source")
    page.get_by_label("Repository address").fill(str(moved))
    submit(page, "Save")
    press(page, "Propose from the repository")
    press(page, "Save checks")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    page.get_by_label("Highest tier").select_option("2")
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        press(page, "Set the limit")
    press(page, "Transfer project")
    page.get_by_label("The new owner's username").fill(member.username)
    submit(page, "Transfer project")

    expect(page.get_by_text("Only the project's owner can change")).to_be_visible()
    seen = member.get(project.path)
    assert (seen["role"], seen["source"], seen["max_tier"]) == ("owner", str(moved), 2)
    assert "go test" in seen["checks"][-1]["command"]
