"""The manual's commands are typed as they are printed."""

import sys
from pathlib import Path
from urllib.parse import unquote

import psycopg
import pytest
import trustme
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from operating.identity_provider import IdentityProvider
from previews.shop import shop
from support import forge
from support.diagnoses import SPLIT, diagnosed, proposes
from support.hooks import Hooks
from support.manual import PAGES, Reader, places_with_commands, sections
from support.model import REQUIREMENTS, Answer, does, planned, tool, writes
from support.people import PASSWORD, Project, git, repository_with
from support.plugins import path_with_example
from support.receivers import receiver
from support.server import eventually
from support.services import program
from support.teams import Team
from support.web import QuietHandler, WebServer
from support.workers import pairing_code, worker_named

NOT_FOLLOWED = {
    "README.md#gatecrew": "Installs from the package registries",
    "deployment.md#deploying-with-docker-compose": "Needs Docker: scripts/try-compose",
    "deployment.md#taking-a-backup": "Needs Docker: scripts/try-compose runs it as printed",
    "deployment.md#restoring": "Needs Docker: scripts/try-compose runs it as printed",
    "evaluation.md#measuring-a-model": "Calls Anthropic and Ollama at their own addresses",
    "performance.md#performance": "Installs from the package registries, and takes many minutes",
}
FOLLOWED = []


def follows(*places):
    """Gives the test these places, and counts them as followed."""
    FOLLOWED.extend(places)
    return pytest.mark.parametrize("places", [places], ids=[places[0].split(".")[0]])


@pytest.fixture
def reader(admin, tmp_path, monkeypatch, start_server):
    return Reader(admin, tmp_path, monkeypatch, start_server)


def test_every_block_is_followed_or_has_a_reason():
    assert sorted(places_with_commands()) == sorted([*FOLLOWED, *NOT_FOLLOWED])


def newest_project(person):
    project = person.items("/api/projects")[0]
    return Project(person, project["id"], project["iteration_id"])


@follows("first-project.md#the-brief", "first-project.md#tasks", "first-project.md#iterations-and-delivery")
def test_a_first_project(reader, admin, model, places):
    brief, tasks, delivery = places
    model.on("task", "T1", writes({"greet.py": "one = 1\ntwo = 3\n"}), writes({"greet.py": "one = 1\ntwo = 2\n"}))
    model.on("plan", 4, does(tool("submit_plan", tasks=[planned("T1")], check_command="true")))
    shown = reader.follow(brief, f"{admin.username}\n{PASSWORD}\n", reading={"http://127.0.0.1:8000": admin.server.url})
    assert "Draft 1 of stage 0." in shown
    project = newest_project(admin)
    project.stage(1, "in_review")
    project.coding().task("T1", "in_review")
    assert "+two = 2" in reader.follow(tasks)
    project.reach(8)
    reader.follow(delivery)
    assert Path("greeter/greet.py").read_text() == "one = 1\ntwo = 2\n"
    assert len(list(Path().glob("*.tar.gz"))) == 1
    assert len(admin.items("/api/iterations", project_id=project.id)) == 2


@follows("existing-repositories.md#a-small-change")
def test_a_small_change(reader, model, tmp_path, places):
    model.on("plan", 4, does(tool("submit_plan", tasks=[planned("T1", requirements=())], check_command="true")))
    repository_with(tmp_path / "my-repository", {"lists.py": "def natural_list(): ...\n"})
    reader.follow(*places, "y\n" * 5)
    assert Path("T1.txt").exists()


@follows("README.md#a-first-change")
def test_the_readmes_change(reader, admin, model, tmp_path, places):
    model.on("plan", 4, does(tool("submit_plan", tasks=[planned("T1", requirements=())], check_command="true")))
    mine = repository_with(tmp_path / "my-repository", {"money.py": "cents = 1.5\n"})
    Path(".venv").symlink_to(sys.prefix)
    shown = reader.follow(*places, f"{admin.username}\n{PASSWORD}\n" + "y\n" * 5)
    assert "The record" in shown and "[//]" not in shown
    assert (tmp_path / ".local/bin/gatecrew").exists()
    assert "T1.txt" in git(mine, "ls-tree", "--name-only", "gatecrew/1")


@follows("existing-repositories.md#importing-and-following", "existing-repositories.md#checks")
def test_importing(reader, admin, github_stand_in, places):
    github_stand_in.rename_branch("main", "develop")
    reader.follow(places[0], f"{forge.TOKEN}\n", reading={"https://git.example/shop.git": github_stand_in.url})
    reader.follow(places[1])
    project = admin.get(newest_project(admin).path)
    assert project["head"] == github_stand_in.head("develop")
    assert (len(project["checks"]), project["services"], project["run"]["path"]) == (1, ["postgresql"], "/health")


@follows("existing-repositories.md#doing-a-task-yourself")
def test_doing_a_task_yourself(reader, admin, model, tmp_path, monkeypatch, places):
    model.plan = [planned("T1", requirements=())]
    monkeypatch.chdir(mine := repository_with(tmp_path / "mine", {"money.py": "cents = 1.5\n"}))
    project = admin.new_project(repository=str(mine), track="short").coding()
    project.task("T1", "in_review")
    (mine / "money.py").write_text("cents = 2\n")
    reader.follow(*places)
    project.land("T1")
    assert git(project.clone(), "log", "-1", "--format=%s") == "fix: round to whole cents"


@follows("existing-repositories.md#schedules")
def test_schedules(reader, admin, places):
    project = admin.new_project()
    reader.follow(*places)
    assert admin.items("/api/iterations", project_id=project.id)[0]["brief"].endswith("Update the dependencies.")


@follows("models.md#choosing-a-model", "models.md#budgets", "integrations.md#tokens")
def test_models_budgets_and_tokens(reader, admin, model, places):
    models, budgets, tokens = places
    model.plan = [planned("T3")]
    project = admin.new_change().reach(5)
    reader.follow(models, reading={"http://localhost:8001/v1": model.url})
    reader.follow(budgets)
    assert reader.follow(tokens).startswith("gct_")
    project.coding().task("T3", "in_review")
    assert model.asked("task", "T3")[0].body["model"] == "my-model"


@follows("questions.md#questions")
def test_questions(reader, admin, model, places):
    cards = (tool("ask_user", question="Right?", kind=kind) for kind in ("confirm", "text", "text"))
    model.on("document", 0, does(*cards))
    project = admin.new_project()
    project.start(0)
    project.questions(3)
    reader.follow(*places, "Families.\n")
    project.stage(0, "in_review")
    refused, _, typed = model.asked("document", 0)[-1].results
    assert (refused, typed) == ("No.\nIt needs budgets too.", "Families.")


@follows("leader.md#proposed-actions", "leader.md#the-noticeboard", "leader.md#briefings", "leader.md#lessons")
def test_the_leader(reader, admin, model, places):
    actions, board, briefings, lessons = places
    project, proposal = diagnosed(admin, model, proposes(*SPLIT))
    reader.follow(actions, reading={"ID": proposal["id"]})
    assert project.task("A")["status"] == "cancelled"
    reader.follow(board)
    assert "All is well" in reader.follow(briefings)
    lesson = admin.post("/api/lessons", project_id=project.id, text="Round up.")
    admin.patch(f"/api/lessons/{lesson['id']}", status="retired")
    reader.follow(lessons, reading={"ID": lesson["id"]})
    assert [each["status"] for each in admin.items("/api/lessons", project_id=project.id)] == ["accepted"] * 2


@follows("chat.md#chat")
def test_chat(reader, admin, model, places):
    admin.new_project()
    Path("crash.log").write_text("It crashed at dawn.")
    reader.follow(*places, "Hello.\n", reading={"ID": "Why did T3 fail?"})
    assert "It crashed at dawn." in model.asked("chat")[2].text


@follows("traceability.md#changing-an-approved-document", "backups.md#checkpoints", "backups.md#exporting-a-project")
def test_changing_rolling_back_and_exporting(reader, admin, model, places):
    changing, checkpoints, exporting = places
    project = admin.new_project().reach(5)
    reader.follow(checkpoints, "y\n")
    project.approve(4)
    model.on("document", 1, Answer(REQUIREMENTS + "\n### R3: Totals\n- They are in euros.\n"))
    shown = reader.follow(changing, "y\ny\nq\n", before={"gatecrew changes": lambda: project.stage(1, "in_review")})
    assert "R3 was added" in shown
    assert project.stage(1)["status"] == "approved"
    reader.follow(exporting)
    assert "Shop, second try" in [each["name"] for each in admin.items("/api/projects")]


@follows("preview.md#previews")
def test_previews(reader, admin, model, places):
    model.plan = [planned("T1"), planned("T3")]
    shop(admin).task("T3", "in_review")
    assert "The app is up." in reader.follow(*places)


@follows("forges.md#forges-and-ci", "forges.md#requiring-outside-ci")
def test_forges(reader, admin, model, github_stand_in, places):
    model.plan = [planned("T1", requirements=())]
    project = admin.new_project(repository=github_stand_in.url, credentials={"token": forge.TOKEN}, track="short")
    project.coding().finish(5)
    assert "/team/shop/pull/1" in reader.follow(places[0], f"{forge.TOKEN}\n")
    assert "from stage 5 on: tests" in reader.follow(places[1])


@follows("teams.md#shaping-the-chart", "teams.md#bundles", "teams.md#consulting-and-delegating", "tools.md#engines")
def test_teams(reader, admin, team, places):
    shaping, bundles, calls, engines = places
    admin.new_change().reach(5)
    reader.follow(shaping, "y\n")
    assert team.leads() == {"payments": "leader", "qa": "api"} | dict.fromkeys(
        ("database", "api", "security"), "payments"
    )
    reader.follow(bundles)
    assert team.leads()["payments-2"] == "backend"
    team.change("payments", collapsed=False)
    reader.follow(calls)
    assert team.roles()["api"]["fallback_id"] == team.id("database")
    reader.follow(engines)


@follows("skills.md#where-skills-come-from")
def test_skills(reader, admin, team, places):
    admin.new_project()
    Path("release-notes").mkdir()
    [example] = [each.content for each in sections(PAGES["skills.md"])["skills"] if each.info == "markdown"]
    Path("release-notes/SKILL.md").write_text(example)
    assert "Roles that have it: backend" in reader.follow(*places, "y\n")
    assert "release-notes" not in team.skills()


@follows("organisations.md#organisations")
def test_organisations(reader, admin, places):
    reader.follow(*places, f"{PASSWORD}\n" * 4)
    [payments] = [each for each in admin.items("/api/organisations") if each["name"] == "Payments"]
    assert payments["suspended"]


@follows("api.md#rest-api")
def test_the_api_from_a_shell(reader, admin, places):
    program("curl"), program("jq")
    Path("password.txt").write_text(f"{PASSWORD}\n")
    reader.follow(*places, reading={"127.0.0.1:8000": f"127.0.0.1:{admin.server.port}", "admin": admin.username})
    assert newest_project(admin).id in git("greeter", "remote", "get-url", "origin")


@follows("integrations.md#advisers", "tools.md#mcp-servers")
def test_advisers_and_tool_servers(reader, admin, team, tracker, places):
    from support.tool_server import COMMAND, TOKEN

    advisers, servers = places
    Path("token.txt").write_text("the-advisers-token\n")
    seen = []
    with receiver() as agent:
        look = {'gatecrew role adviser counsel ""': lambda: seen.append(team.roles()["counsel"])}
        reader.follow(advisers, reading={"https://counsel.example.com": agent.url}, before=look)
    assert (seen[0]["adviser"], seen[0]["has_adviser_token"]) == (agent.url, True)
    assert team.roles()["counsel"]["takes_tasks"]

    meant = {"https://tracker.example.com/mcp": tracker.url, "tracker/find": "tracker/issues.find"}
    meant |= {'"docs-mcp --stdio"': COMMAND, "DOCS_TOKEN": "TRACKER_TOKEN"}
    look = {"gatecrew tool revoke": lambda: seen.append(team.roles()["backend"])}
    reader.follow(servers, f"Bearer {TOKEN}\n{TOKEN}\ny\n", reading=meant, before=look)
    assert set(seen[1]["tools"]) == {"docs", "tracker/issues.find"}
    assert team.roles()["backend"]["tools"] == []


class _Collector(QuietHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.got.add((self.path, self.headers["Authorization"]))
        self.send_response(200)
        self.end_headers()


@follows(
    "first-project.md#your-first-project",
    "plug-ins.md#the-example",
    "workers.md#pairing-another-machine",
    "notifications.md#notifications",
    "operating.md#single-sign-on",
    "operating.md#traces",
    "operating.md#behind-a-proxy",
    "backups.md#backups",
    "backups.md#from-sqlite-to-postgresql",
)
def test_running_a_server(reader, model, postgresql_server, tmp_path, request, monkeypatch, places):
    """One installation from its first start to its move, since each start takes seconds."""
    first, plugins, pairing, notifying, sign_on, traces, proxy, backups, moving = places
    # The real cost, which is slow by design, is paid in the tests of archives.
    monkeypatch.setattr(
        "gatecrew_dispatcher.archives.passphrase.Scrypt", lambda salt, **cost: Scrypt(salt, **cost | {"n": 2})
    )
    authority = trustme.CA()
    authority.cert_pem.write_to_path(trusted := tmp_path / "ca.pem")
    with receiver(authority) as outside, IdentityProvider() as identities, WebServer(_Collector) as collector:
        # All HTTPS ends at the receiver, which plays Slack. The example is on the path, as pip would put it.
        reader.export(HTTPS_PROXY=outside.url, REQUESTS_CA_BUNDLE=trusted, PYTHONPATH=path_with_example(tmp_path))
        shown = reader.follow(first, reading={"https://your-provider.example/v1": model.url, "…": "scripted"})
        assert "scripted streams and calls tools" in shown
        admin = reader.person

        reader.follow(plugins, without="python3 -m pip")
        backend = Team(admin).roles()["backend"]
        assert (backend["plugin"], backend["tools"]) == ("changelog", ["plugin:checksums"])
        del reader.exported["PYTHONPATH"]  # With it, each later start would need a fresh interpreter.

        request.addfinalizer(lambda: reader.worker and reader.worker.kill())
        meant = {"https://gatecrew.example.com": admin.server.url, "ABCD-EFGH-JKMN-PQRS": pairing_code(admin)}
        reader.follow(pairing, reading=meant)
        assert worker_named(admin, "other-machine")["health"] == "online"
        reader.worker.kill()

        project = admin.new_project()

        def slack_test():
            [channel] = [each for each in admin.items("/api/channels", project_id=project.id) if each["name"] == "Team"]
            return admin.items(f"/api/channels/{channel['id']}/notifications")[0]["id"]

        addresses = f"https://hooks.slack.com/services/T1/B1/token\n{outside.url}\n"
        assert "whsec_" in reader.follow(notifying, addresses, reading={"ID": slack_test})
        assert [each.path for each in outside.got] == ["/services/T1/B1/token"] * 2

        collector.got = set()
        public = {"gatecrew.example.com": "127.0.0.1"}
        reader.follow(sign_on, reading=public | {"https://id.example.com": identities.url})
        reader.export(PUBLIC_KEY="pk", SECRET_KEY="sk")
        reader.follow(
            traces, reading=dict.fromkeys(("http://collector:4318", "https://langfuse.example"), collector.origin)
        )
        reader.follow(proxy, reading=public)
        visit = reader.person.post("/api/auth/oidc/start")["url"]
        assert visit.startswith(identities.url) and "https://127.0.0.1/sign-in/return" in unquote(visit)
        newest_project(reader.person).finish(0)

        Path("passphrase").write_text(phrase := "a long enough passphrase\n")
        reader.follow(backups, phrase * 3, reading={"/srv/gatecrew": tmp_path / "restored"})
        assert collector.got == {("/api/public/otel/v1/traces", "Basic cGs6c2s=")}
        assert newest_project(reader.person).stage(0)["status"] == "in_review"
        reader.person.server.stop()

    database = postgresql_server.new_database()
    meant = {"/srv/gatecrew-new": tmp_path / "moved", "postgresql://gatecrew@db/gatecrew": database}
    reader.follow(moving, phrase * 3, reading=meant)
    with psycopg.connect(database) as connection:
        assert connection.execute("SELECT name FROM projects").fetchall() == [("Greeter",)]


@follows("forges.md#any-other-ci")
def test_any_other_ci(reader, admin, model, monkeypatch, places):
    program("curl"), program("jq"), program("openssl")
    model.plan = [planned("T1", requirements=[])]
    project = admin.new_project(track="short")
    project.coding().finish(5)
    webhook = Hooks(project, "generic").webhook
    monkeypatch.chdir(project.clone())
    # Long enough to be cut in the middle of a character.
    Path("test.log").write_text("测" * 3000 + '\nFAILED "greets" $HOME \\ twice\n')
    reader.export(GATECREW_HOOK_URL=webhook["url"], GATECREW_HOOK_SECRET=webhook["secret"])
    reader.follow(*places)
    [fix] = eventually(lambda: admin.items("/api/proposals", project_id=project.id))
    assert 'FAILED "greets" $HOME \\ twice' in fix["text"]
