"""One run of one case, from its brief to its figures."""

import time
from collections.abc import Sequence
from pathlib import Path

from gatecrew.frozen import Frozen
from gatecrew.git.command import git_environment, run_git
from gatecrew_cli.client.api import Api, Json
from gatecrew_cli.client.cloning import clone_into
from gatecrew_cli.client.profile import Bookmarks
from gatecrew_cli.client.usage import summed
from gatecrew_cli.client.work import Work
from gatecrew_cli.evaluation.case import Case, write_files
from gatecrew_cli.evaluation.gates import pass_gates
from gatecrew_cli.evaluation.judging import RESULT, hidden_failure
from gatecrew_worker.sandbox import Sandbox

CHECK = "python3 -m unittest discover -s tests"
_COUNTS = ("calls", "input_tokens", "cached_tokens", "output_tokens")


class Figures(Frozen):
    runs: int
    solved: int
    repair_rounds: int
    calls: int
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float | None
    """US dollars for the calls whose price is known; None when none is."""
    unpriced_calls: int
    seconds: float


class Run(Figures):
    case: str
    failure: str | None


def run_case(api: Api, case: Case, folder: Path, sandbox: Sandbox, seconds: float) -> Run:
    start: Json = {}
    if case.repository:
        start = {"repository": str(_repository(case, folder / "start")), "check_command": CHECK, "track": "short"}
    project = api.post("/projects", name=folder.name, brief=case.brief, reflects=False, **start)
    work, began = Work(api, Bookmarks(folder / "bookmarks"), project, project["iteration_id"]), time.monotonic()
    failure = pass_gates(work, seconds)
    took = time.monotonic() - began
    if failure:
        api.post(f"/iterations/{work.iteration_id}/abandon")
    else:
        clone_into(work, folder / "judged" / RESULT, project["branch"], keep_remote=False)
        failure = hidden_failure(case, folder / "judged", sandbox)
    usage = summed(work.items("/usage"), _COUNTS)
    solved, rounds = int(not failure), _repair_rounds(work)
    return Run(case=case.name, failure=failure, runs=1, solved=solved, repair_rounds=rounds, seconds=took, **usage)


def total_of(runs: Sequence[Run]) -> Figures:
    return Figures(**summed([run.model_dump() for run in runs], Figures.model_fields.keys() - {"cost"}))


def _repository(case: Case, folder: Path) -> Path:
    write_files(folder, {".gitignore": "__pycache__/\n", **case.repository})
    environment = git_environment({"user.name": "Gatecrew", "user.email": "eval@gatecrew.invalid"})
    for arguments in (["init", "--initial-branch=main"], ["add", "."], ["commit", "--message=Start"]):
        run_git(arguments, environment=environment, cwd=folder)
    return folder


def _repair_rounds(work: Work) -> int:
    """Each time an agent's finish was refused, and each time a task went back to one."""
    jobs = [job for job in work.items("/jobs") if job["kind"] == "task"]
    calls = (call for job in jobs for step in work.api.items(f"/jobs/{job['id']}/steps") for call in step["calls"])
    refused = sum(call["name"] == "finish" and call["failed"] for call in calls)
    return refused + len(jobs) - len({job["task_id"] for job in jobs})
