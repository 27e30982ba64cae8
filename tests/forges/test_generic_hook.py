import subprocess
import time
from shutil import which

import pytest

from support.hooks import Hooks, manuals_curl_example
from support.model import planned
from support.people import Person
from support.server import eventually, plain_environment


@pytest.mark.skipif(not all(map(which, ("curl", "jq", "openssl"))), reason="needs curl, jq and openssl")
def test_the_manuals_lines_report_a_result(admin, model):
    model.plan = [planned("T1", requirements=[])]
    project = admin.new_project(track="short")
    project.coding().finish(5)
    webhook, clone = Hooks(project, "generic").webhook, project.clone()
    # Long enough to be cut in the middle of a character.
    (clone / "test.log").write_text("测" * 3000 + '\nFAILED "greets" $HOME \\ twice\n')
    variables = plain_environment(clone) | {
        "GATECREW_HOOK_URL": webhook["url"],
        "GATECREW_HOOK_SECRET": webhook["secret"],
    }
    subprocess.run(["sh", "-ec", manuals_curl_example()], cwd=clone, env=variables, check=True)
    [fix] = eventually(lambda: admin.items("/api/proposals", project_id=project.id))
    assert 'FAILED "greets" $HOME \\ twice' in fix["text"]


def test_a_secret_that_went_with_the_servers_key_is_refused_with_the_remedy(start_server):
    server = start_server()
    hooks = Hooks(Person(server).new_project(), "generic")
    server.stop()
    (server.home / "secret.key").unlink()
    server.start()
    assert "add a new" in hooks.post("", {}).text
    assert Person(server).items("/api/webhooks", project_id=hooks.project.id)[0]["refused_at"]


@pytest.mark.parametrize(("green", "red"), [(-9, -5), (-5, -5), (600, 1)], ids=["later", "same second", "fast clock"])
def test_a_repeated_green_result_does_not_undo_a_later_red_one(admin, green, red):
    hooks, now, commit = Hooks(admin.new_project(), "generic"), int(time.time()), "ab" * 20
    first = hooks.ci(commit, "passed", at=now + green)
    hooks.ci(commit, "failed", at=(time.time() if red > 0 else now) + red)
    assert hooks.ci(commit, "passed", at=now + green)["id"] == first["id"]
    assert "A later result" in hooks.ci(commit, "passed", "Held up on the way", at=now - 60)["outcome"]
    assert admin.get("/api/ci", project_id=hooks.project.id, commit=commit)["obstacle"] == "tests: failed"
