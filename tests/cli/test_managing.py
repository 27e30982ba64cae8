import pytest
import typer

from gatecrew_cli.catalogue import COMMANDS
from gatecrew_cli.main import app
from support.people import PASSWORD


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"serve", "worker", "git-credential"}))
def test_every_client_command_takes_json(name):
    found = typer.main.get_command(app).get_command(None, name)
    for command in getattr(found, "commands", {name: found}).values():
        assert any("--json" in parameter.opts for parameter in command.params)


def test_a_model_is_added_tried_and_assigned(terminal, admin, model):
    cli = terminal.act_as(admin)
    cli.run("provider", "add", "compatible", "--name", "Local", "--url", model.url, "--key-stdin", stdin="sk-mine\n")
    cli.run("model", "add", "local", "other", "--input-price", 2)
    assert cli.json("model", "test", "other")["calls_tools"]
    assert model.requests[-1].headers["Authorization"] == "Bearer sk-mine"
    cli.run("model", "assign", "other", "--role", "tester")
    assert {"role": "tester", "model": "other", "source": "user"} in cli.json("model", "roles")
    assert cli.json("model", "unassign", "--role", "tester")["model"] == "other"


def test_a_project_is_shared_and_deleted_only_with_its_name(terminal, admin):
    cli, guest = terminal.act_as(admin), f"guest-of-{admin.username}"
    admin.new_project()
    cli.run("user", "add", guest, "--password-stdin", stdin=PASSWORD)
    assert cli.json("project", "add-member", guest, "--role", "viewer", "-p", "greeter")["role"] == "viewer"
    assert cli.refused("project", "delete")["code"] == "needs_terminal"
    cli.run("project", "delete", "--confirm", "Greeter")
    assert admin.items("/api/projects") == []


def test_tasks_are_added_changed_and_cancelled(cli, member):
    member.new_change().coding().task("T1", "in_review")
    cli.run("iteration", "pause")
    assert cli.json("task", "add", "Say goodbye", "--key", "BYE", "--after", "T1")["depends_on"] == ["T1"]
    assert cli.json("task", "edit", "bye", "--after", "")["depends_on"] == []
    assert cli.json("task", "cancel", "BYE")["status"] == "cancelled"


def test_tiers_are_set_for_a_role_and_capped_for_a_project(terminal, admin):
    cli = terminal.act_as(admin)
    admin.new_project()
    try:
        cli.run("role", "isolate", "devops", 3, "--host", "API.example.com")
        assert "api.example.com" in cli.run("role", "list")
    finally:
        assert cli.json("role", "isolate", "devops", 2)["hosts"] == []
    assert cli.json("project", "max-tier", 1, "-p", "greeter")["max_tier"] == 1
