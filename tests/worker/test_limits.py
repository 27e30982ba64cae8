from support.model import Answer, delta, does, planned, tool, writes
from support.people import Person


def test_an_agent_that_gets_nowhere_is_stopped_within_a_few_rounds(admin, model):
    cases = {
        "SILENT": (Answer(""), "unusable replies"),
        "TALKS": (Answer("I have finished."), "unusable replies"),
        "CUT": (does(tool("write_file", path="half.py", content="def f("), finish="length"), "output limit"),
        "REPEATS": (does(tool("read_file", path="missing")), "did the same thing"),
        "GARBLES": (does({"name": "write_file", "arguments": '{"path": '}), "not valid"),
        "IDLE": (does(tool("finish", summary="Nothing needed.")), "Nothing has changed"),
    }
    model.plan = [planned(key) for key in cases]
    for key, (reply, _) in cases.items():
        model.on("task", key, *[reply] * 20)
    project = admin.new_change()
    admin.patch(f"{project.path}/red-lines", failures=None)
    project.coding()

    for key, (_, cause) in cases.items():
        task = project.task(key, "failed")
        assert cause in task["error"], key
        assert task["commit"] is None, key
        assert len(model.asked("task", key)) <= 4, key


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
    model.plan = [planned("COSTLY"), planned("BUSY"), planned("SLOW")]
    busy = [does(tool("write_file", path=f"f{number}", content="x")) for number in range(9)]
    costly = [delta("tool_calls", tool_calls=[{"function": tool("list_files")}]), {"usage": {"prompt_tokens": 3001}}]
    model.on("task", "COSTLY", Answer(chunks=costly), *busy)
    model.on("task", "BUSY", does(tool("run_command", command="sleep 600")), *busy)
    server = start_server(GATECREW_MAX_JOB_TOKENS=3000, GATECREW_MAX_STEPS=2, GATECREW_COMMAND_SECONDS=1)
    project = Person(server).new_change().reach(5)
    project.person.post(project.task_path("SLOW", "cancel"))
    project.start(5)

    assert "limit of 3,000 tokens" in project.task("COSTLY", "failed")["error"]
    assert "limit of 2 steps" in project.task("BUSY", "failed")["error"]
    assert "[stopped after 1 seconds]" in model.asked("task", "BUSY")[1].last

    server.kill()
    server.environment["GATECREW_MAX_JOB_SECONDS"] = "1"
    server.start()
    model.on("task", "SLOW", Answer("Hm", hold=model.hold()))
    project.person.post(project.task_path("SLOW", "retry"))
    assert "Time ran out" in project.task("SLOW", "failed")["error"]
