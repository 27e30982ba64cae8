import re
import subprocess
from pathlib import Path
from shutil import which

import pytest

from support.hooks import Hooks
from support.model import planned
from support.people import Person
from support.server import eventually, plain_environment

MANUAL = Path(__file__).parents[2] / "docs" / "forges.md"


@pytest.mark.skipif(not all(map(which, ("curl", "jq", "openssl"))), reason="needs curl, jq and openssl")
def test_the_manuals_lines_report_a_result(admin, model):
    [lines] = re.findall(r"```sh\n(jq .*?)```", MANUAL.read_text(), re.DOTALL)
    model.plan = [planned("T1", requirements=[])]
    project = admin.new_project(track="short")
    project.coding().finish(5)
    webhook, clone = Hooks(project, "generic").webhook, project.clone()
    # Long enough to be cut in the middle of a character.
    (clone / "test.log").write_text("测" * 3000 + '\nFAILED "greets" $HOME \\ twice\n')
    variables = plain_environment(clone) | {"HOOK_URL": webhook["url"], "HOOK_SECRET": webhook["secret"]}
    subprocess.run(["sh", "-ec", lines], cwd=clone, env=variables, check=True)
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
