import re
import subprocess
import sys

from support.people import PASSWORD
from support.server import eventually, free_port


def test_the_set_up_link_signs_in_and_logging_out_revokes_the_token(shell, start_server):
    server = start_server(GATECREW_ADMIN_PASSWORD=None)
    link = eventually(lambda: re.search(r"(http\S+/setup#\w+)", server.log))[1]
    assert shell.json("setup", link, "--password-stdin", stdin=PASSWORD)["is_admin"]
    file = shell.folder / ".config/gatecrew/login.json"
    assert file.stat().st_mode & 0o777 == 0o600
    stored = file.read_text()

    shell.run("logout")
    assert not file.exists()
    file.write_text(stored)
    assert shell.refused("inbox")["status"] == 401


def test_a_stored_token_goes_only_to_its_own_server(shell, member, model):
    shell.run("login", "--url", member.server.url, "-u", member.username, "--password-stdin", stdin=PASSWORD)
    assert shell.run("git-credential", "get", stdin=f"protocol=http\nhost=127.0.0.1:{model.server_port}\n") == ""
    shell.environment["GATECREW_URL"] = model.url
    assert "not signed in" in shell.run("inbox", exit_code=1)
    assert not model.requests


def test_failures_are_messages_or_problem_documents(shell, member):
    cli = shell.act_as(member)
    assert cli.json("create", exit_code=2)["code"] == "usage"
    assert "missing.md" in cli.refused("create", "Greeter", "--file", "missing.md")["detail"]
    assert cli.refused("user", "list")["status"] == 403
    cli.environment["GATECREW_URL"] = f"http://127.0.0.1:{free_port()}"
    assert "Cannot reach the server" in cli.run("status", exit_code=1)


def test_the_help_imports_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "gatecrew_cli", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "approve" in done.stdout
    assert not re.search(r"\| +(httpx2|rich|sqlalchemy|celery)$", done.stderr, re.MULTILINE)
