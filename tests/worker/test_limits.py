import pytest

from support.model import Answer, does, tool, writes
from support.people import Person


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Answer(""), "unusable replies"),
        (Answer("I have finished."), "unusable replies"),
        (does(tool("write_file", path="half.py", content="def f("), finish="length"), "output limit"),
        (does(tool("read_file", path="missing")), "did the same thing"),
        (does({"name": "write_file", "arguments": '{"path": '}), "not valid"),
        (does(tool("finish", summary="Nothing needed.")), "Nothing has changed"),
    ],
)
def test_an_agent_that_gets_nowhere_is_stopped_within_a_few_rounds(coding, model, reply, cause):
    task = coding(*[reply] * 20).task("T1", "failed")
    assert cause in task["error"]
    assert task["commit"] is None
    assert len(model.asked("task")) <= 4


def test_failed_checks_go_back_to_the_agent_a_bounded_number_of_times(coding, model):
    tries = [writes({"value": str(number)}) for number in range(20)]
    task = coding(*tries, check="echo BROKEN-$(cat value); false").task("T1", "failed")
    assert "BROKEN-0" in model.asked("task")[1].last
    assert task["error"].startswith("Its work was refused 5 times. The checks failed.")
    assert "BROKEN-4" in task["error"]


def test_long_output_is_cut_in_the_middle(results_of):
    [output] = results_of(tool("run_command", command="echo FIRST; seq 2000000; echo LAST"))
    assert len(output) < 31_000
    assert output.startswith("FIRST")
    assert output.endswith("LAST\n")


def test_steps_tokens_and_time_have_limits(start_server, model):
    def failure(*replies, **settings):
        model.reset()
        model.on("task", "T1", *(reply or Answer("Hm", hold=model.hold()) for reply in replies))
        return Person(start_server(**settings)).new_project().coding().task("T1", "failed")["error"]

    busy = [does(tool("write_file", path=f"f{number}", content="x")) for number in range(9)]
    assert "limit of 3,000 tokens" in failure(*busy, GATECREW_MAX_JOB_TOKENS=3000)
    sleeping = does(tool("run_command", command="sleep 600"))
    assert "limit of 2 steps" in failure(sleeping, *busy, GATECREW_MAX_STEPS=2, GATECREW_COMMAND_SECONDS=1)
    assert "[stopped after 1 seconds]" in model.asked("task")[1].last
    assert "Time ran out" in failure(None, GATECREW_MAX_JOB_SECONDS=4)
