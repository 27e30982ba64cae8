import re

from support.model import planned


def test_an_agent_is_told_of_its_dependencies_and_of_theirs(member, model):
    model.plan = [planned("A"), planned("B", "A"), planned("C", "B"), planned("D", "C")]
    member.new_change().coding().task("D", "in_review")

    told = {key: re.findall(r"^- (\w) Write \w: ", model.asked("task", key)[0].text, re.MULTILINE) for key in "ABCD"}
    assert told == {"A": [], "B": ["A"], "C": ["A", "B"], "D": ["B", "C"]}
