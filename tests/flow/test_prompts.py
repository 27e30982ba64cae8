"""What the late stages and a short plan are shown."""

from support.model import planned, writes


def test_the_tester_sees_the_iterations_tests_and_reports_see_the_architecture(member, model):
    model.on("task", "T1", writes({"greet.py": "the_code = 1\n", "tests/test_问 候.py": "the_test = 1\n"}))
    member.new_project().reach(6).finish(6)
    tester = model.asked("task", "TEST1")[0].text
    assert "the_test = 1" in tester and "the_code = 1" not in tester
    for stage in (5, 6):
        [report] = model.asked("document", stage)
        assert "Draft 1 of stage 3" in report.text and "Draft 1 of stage 2" not in report.text


def test_a_short_plan_with_fixed_checks_is_offered_neither_requirements_nor_commands(member, model):
    model.plan = [planned("T1", requirements=())]
    member.new_project(track="short").finish(4)
    tools = {each["function"]["name"]: each["function"] for each in model.asked("plan", 4)[0].body["tools"]}
    fields = tools["submit_plan"]["parameters"]["properties"]
    assert set(fields) == {"tasks", "overview"}
    assert set(fields["tasks"]["items"]["properties"]) == {"key", "title", "role", "depends_on", "description"}
