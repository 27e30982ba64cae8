"""One secret of each kind is planted and used. Then all that a person, a model or a log gets is searched for them."""

import base64
import gzip
import io
import zipfile
from contextlib import ExitStack

import pytest

from api.operations import readings
from integrations import test_advisers as advisers
from support import forge as forges
from support import tool_server
from support.chats import Chat
from support.hooks import Hooks
from support.model import does, refuses, tool
from support.people import PASSWORD, Person, git
from support.receivers import receiver
from support.server import ADMIN_PASSWORD, MODEL_KEY, eventually
from support.teams import Team
from support.workers import WORKER_TOKEN, WorkerProcess
from support.world import World

PROVIDER_KEY, IN_THE_ADDRESS = "the-providers-own-key", "the-channels-own-path"


class Run:
    """A project on a forge whose agent uses a tool server and an adviser. Those and the model quote their secrets."""

    def __init__(self, admin, model, folder, stand_ins):
        self.admin, self.model = admin, model
        self.forge = stand_ins.enter_context(forges.Forge("github", folder))
        self.tracker = stand_ins.enter_context(tool_server.tracker_over_http())
        self.adviser = stand_ins.enter_context(advisers.served())
        self.receiver = stand_ins.enter_context(receiver())
        self.secrets = {
            "the server's model key": MODEL_KEY,
            "a provider's key": PROVIDER_KEY,
            "the repository's and the forge's token": forges.TOKEN,
            "that token as git sends it": base64.b64encode(f"git:{forges.TOKEN}".encode()).decode(),
            "a channel's address": IN_THE_ADDRESS,
            "a tool server's secret": tool_server.TOKEN,
            "an adviser's token": advisers.TOKEN,
            "the worker token": WORKER_TOKEN,
            "the admin's password": ADMIN_PASSWORD,
            "a member's password": PASSWORD,
            "a sign-in": admin.token,
        }

    def begin(self, owner):
        self._equip_the_team()
        program = Person(owner.server, token=owner.post("/api/tokens", name="planted")["token"])
        project = self.forge.project_of(program)
        address = f"{self.receiver.url}/{IN_THE_ADDRESS}"
        channel = owner.post("/api/channels", project_id=project.id, name="Planted", address=address)
        hooks = Hooks(project, "github")
        self.ids = {"channel_id": channel["id"], "webhook_id": hooks.webhook["id"], "receipt_id": hooks.push()["id"]}
        self.secrets |= {
            "an API token": program.token,
            "a channel's signing secret": channel["secret"],
            "a webhook's secret": hooks.webhook["secret"],
        }
        self._be_refused_by_the_model(owner)
        project.reach(5)
        provider = owner.post("/api/providers", base_url=self.model.url, api_key=PROVIDER_KEY, name="Keyed")
        saved = owner.post("/api/models", provider_id=provider["id"], name="scripted")
        owner.put("/api/assignments", model_id=saved["id"], scope="project", project_id=project.id)
        asks = tool("consult", role="counsel", question="Which licence?")
        self.model.on("task", "T1", does(tool("tracker__close"), tool("run_command", command="env")), does(asks))
        project.finish(5)
        owner.post("/api/pull-requests", iteration_id=project.iteration_id)
        eventually(lambda: self.forge.pulls)
        owner.patch(f"/api/channels/{channel['id']}", enabled=False)
        return project

    def assert_each_was_used(self):
        keys = {asked.headers.get("Authorization") for asked in self.model.requests}
        assert keys >= {f"Bearer {MODEL_KEY}", f"Bearer {PROVIDER_KEY}"}
        quoted, variables, advice = self.model.asked("task", "T1")[-1].results
        assert "[secret] may only read" in quoted and "PATH=" in variables and "You sent Bearer [token]" in advice
        assert self.receiver.got[0].path == f"/{IN_THE_ADDRESS}"
        assert "T1.txt" in self.forge.files(self.forge.pulls[0].branch)

    def _equip_the_team(self):
        headers, team = {"Authorization": f"Bearer {tool_server.TOKEN}"}, Team(self.admin)
        self.admin.post("/api/tool-servers", name="tracker", url=self.tracker.url, secrets=headers)
        team.change("backend", tools=["tracker"])
        team.add("counsel")
        team.change("counsel", adviser=self.adviser.url, adviser_token=advisers.TOKEN)
        self.leader = team.path("leader")

    def _be_refused_by_the_model(self, owner):
        self.model.on("chat", "outside", lambda asked: refuses(401, f"{asked.headers['Authorization']} is wrong."))
        chat = Chat(owner, "Hello")
        assert "[key] is wrong" in str(chat.reply())
        self.ids["chat_id"] = chat.id


def answers(world, run):
    """Every reading of the route table, about the world's things, the planted ones, and each job."""
    owner, delivered = world.owner, world.delivered
    jobs = owner.items("/api/jobs", iteration_id=delivered.iteration_id)
    planted = world.ids | run.ids | {"iteration_id": delivered.iteration_id, "stage_id": delivered.stage(5)["id"]}
    others = [world.ids, planted, *(planted | {"job_id": job["id"]} for job in jobs)]
    requests = {str(request): request for ids in others for request in readings(ids).values()}
    for request in requests.values():
        answer = owner.http.request(**request)
        assert not answer.is_server_error, request
        yield str(answer.url), f"{answer.headers.raw}{answer.text}"
    for person in (owner, world.admin):
        yield f"the events of {person.username}", str(person.items("/api/events"))


def downloads(world, run):
    def download(path):
        return world.owner.http.get(path).raise_for_status().content

    yield "the team's bundle", download(f"{run.leader}/export").decode()
    yield "the package", gzip.decompress(download(f"{world.project.path}/package")).decode("latin-1")
    with zipfile.ZipFile(io.BytesIO(download(f"{world.project.path}/export"))) as export:
        yield from ((f"the export's {name}", export.read(name).decode("latin-1")) for name in export.namelist())
    yield "the history", git(world.delivered.clone(), "log", "--all", "--patch", "--format=raw")


@pytest.fixture
def stand_ins():
    with ExitStack() as stack:
        yield stack


def test_no_planted_secret_turns_up(start_server, model, tmp_path, stand_ins):
    server = start_server("--slots", "0", GATECREW_WORKER_TOKEN=WORKER_TOKEN)
    worker = WorkerProcess(tmp_path / "far", "--dispatcher", server.url, GATECREW_WORKER_TOKEN=WORKER_TOKEN)
    stand_ins.callback(worker.kill)
    run = Run(Person(server), model, tmp_path / "forge", stand_ins)
    world = World(run.admin, model, run.begin)
    run.assert_each_was_used()

    files = [file for home in (server.home, worker.home) for file in home.rglob("*") if file.is_file()]
    places = [
        *answers(world, run),
        *downloads(world, run),
        *((f"a prompt for {asked.purpose}", str(asked.body)) for asked in model.requests + model.reflections),
        *((str(file), file.read_bytes().decode("latin-1")) for file in files),
        ("the notifications", str([each.body for each in run.receiver.got])),
        ("the pull request", str(run.forge.pulls)),
        ("the question to the adviser", run.adviser.heard[0][0]),
        ("the server's log", server.log),
        ("the worker's log", worker.log),
    ]
    assert {(kind, place) for kind, secret in run.secrets.items() for place, text in places if secret in text} == set()
