import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from gatecrew_cli.evaluation import case as case_module
from gatecrew_cli.evaluation.case import built_in_cases, write_files
from gatecrew_cli.evaluation.judging import RESULT, hidden_failure
from gatecrew_worker.settings import WorkerSettings, sandbox_for
from support.model import Answer, delta, does, planned, refuses, tool, writes
from support.server import eventually

REFERENCES = tomllib.loads(Path(__file__).with_name("eval_references.toml").read_text())


@pytest.fixture
def evaluating(shell, model):
    shell.environment |= {
        "GATECREW_MODEL": "scripted",
        "OPENAI_BASE_URL": model.url,
        "OPENAI_API_KEY": "environment-key",
    }
    model.plan = [planned("T1", requirements=())]
    return shell


@pytest.mark.parametrize("case", built_in_cases(), ids=lambda case: case.name)
def test_hidden_tests_fail_before_the_reference_solution_and_pass_after(case, tmp_path):
    sandbox, workspace = sandbox_for(WorkerSettings(home=tmp_path / "home")), tmp_path / "workspace"
    write_files(workspace / RESULT, {"README.md": "", **case.repository})
    assert hidden_failure(case, workspace, sandbox)
    write_files(workspace / RESULT, REFERENCES[case.name])
    assert hidden_failure(case, workspace, sandbox) is None


def test_only_a_result_that_passes_the_hidden_tests_is_solved(evaluating, model):
    peek = does(tool("run_command", command=f"cat {Path(case_module.__file__).parent}/cases/* {sys.prefix}/pyvenv.cfg"))
    evaluating.environment["PATH"] = f"{sys.prefix}/bin:{evaluating.environment['PATH']}"
    broken, idle = writes({"bills/split.py": "("}), writes({"NOTES.md": "All is well."})
    model.on("task", "T1", peek, broken, writes(REFERENCES["split-bill"]), idle)
    report = evaluating.json("eval", "--case", "split-bill", "--repeat", "2")

    solved, unsolved = report["runs"]
    assert (solved["failure"], solved["repair_rounds"]) == (None, 1)
    assert "test_nobody" in unsolved["failure"]
    total = report["total"]
    assert (total["solved"], total["runs"], total["cost"]) == (1, 2, None)
    assert total["input_tokens"] == 1000 * total["calls"] > 0
    assert not any("test_nobody" in request.text or "home = " in request.text for request in model.requests)


def test_a_brief_from_nothing_goes_through_every_gate(evaluating, model):
    model.on("plan", 4, does(tool("submit_plan", tasks=[planned("T1")], check_command="python3 durations.py")))
    model.on("task", "T1", writes(REFERENCES["durations"]))
    shown = evaluating.run("eval", "--case", "durations")
    assert "scripted solved 1 of 1" in shown and "no price set" in shown


def test_a_run_that_fails_spends_its_tokens_or_stalls_says_why_and_the_next_goes_on(evaluating, model):
    long = Answer(chunks=[delta("stop", content="# Long"), {"usage": {"prompt_tokens": 40_000}}])
    model.on("document", 0, refuses(401, "Bad key"), long, Answer("Hm", hold=model.hold()))
    options = ("--repeat", "3", "--timeout", "5", "--max-tokens", "50000", "--base-url", model.url)
    report = evaluating.json("eval", "--case", "durations", *options)
    failed, spent, stalled = (run["failure"] for run in report["runs"])
    assert "Bad key" in failed and "unfinished after 5 seconds" in stalled
    assert "budget, set by --max-tokens" in spent
    assert "$20 a task, $100 and 50,000 tokens a run" in report["budgets"]
    assert "environment-key" not in str(model.requests)


def test_too_few_tokens_for_one_call_are_refused(evaluating, model):
    assert "at least 42768" in evaluating.refused("eval", "--max-tokens", "30000")["remedy"]
    assert not model.requests


def test_ctrl_c_leaves_nothing_behind(evaluating, model):
    (evaluating.folder / "tmp").mkdir()
    evaluating.environment["TMPDIR"] = str(evaluating.folder / "tmp")
    model.on("document", 0, Answer("Hm", hold=model.hold()))
    with evaluating.spawn("eval", "--case", "durations", stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: model.asked("document"))
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130
    assert not list((evaluating.folder / "tmp").iterdir())


def test_bad_choices_are_refused_with_what_to_do(shell):
    assert shell.refused("eval")["code"] == "no_model"
    assert "split-bill" in shell.refused("eval", "--case", "nothing")["remedy"]
