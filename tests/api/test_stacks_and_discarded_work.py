import pytest

from support.model import Answer, planned, writes
from support.server import eventually


def test_stacks_are_listed_and_kept_together_in_the_inbox_bottom_first(member, model):
    model.plan = [planned("C", "B"), planned("B", "A"), planned("A"), planned("X"), planned("LAST", "C", "X")]
    project = member.new_change().coding()
    project.task("LAST", "in_review")
    member.post(project.task_path("LAST", "cancel"))
    project.review("X", "request_changes", comment="Again.")
    eventually(lambda: len(project.revisions("X")) == 2)
    project.review("B")
    project.review("A", "request_changes", comment="Again.")
    eventually(lambda: len(project.revisions("A")) == 2)

    [stack] = member.items("/api/tasks/stacks", project_id=project.id)
    assert [(task["key"], task["under"]) for task in stack["tasks"]] == [("A", []), ("B", ["A"]), ("C", ["A", "B"])]
    eventually(lambda: len(project.revisions("C")) == 2)
    places = {item["task_key"]: item["stack"] for item in member.items("/api/inbox")}
    assert list(places) == ["X", "A", "C"]
    assert list(places.values()) == [None, {"position": 1, "size": 3}, {"position": 3, "size": 3}]

    project.land("A")
    project.task("B", "merged")
    assert member.items("/api/tasks/stacks", project_id=project.id) == []


def test_a_stack_stays_together_across_pages_however_late_its_parts_came(member, model):
    model.plan = [planned("A"), planned("B", "A"), planned("X"), planned("Y")]
    late = {key: model.hold() for key in "XYB"}
    for key, hold in late.items():
        model.on("task", key, Answer("Thinking", calls=writes({key: "x"}).calls, hold=hold))
    project = member.new_change().coding()
    project.task("A", "in_review")
    for key, hold in late.items():
        hold.set()
        project.task(key, "in_review")

    pages = [member.get("/api/inbox", limit=1)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(member.get("/api/inbox", limit=1, cursor=cursor))
    assert [item["task_key"] for page in pages for item in page["items"]] == ["A", "B", "X", "Y"]


def test_cancelled_and_outdated_work_is_discarded_and_rework_is_not(admin, model):
    provider = admin.post("/api/providers", base_url=model.url)
    priced = admin.post("/api/models", provider_id=provider["id"], name="priced", input_price=2, output_price=10)
    admin.put("/api/assignments", model_id=priced["id"])
    model.plan = [planned("A"), planned("B", "A"), planned("C")]
    model.on("task", "A", writes({"list": "a\n"}), writes({"list": "A\n"}))
    model.on("task", "B", writes({"list": "a\nb\n"}), writes({"list": "A\nb\n"}))
    project = admin.new_change().coding()

    def usage(by):
        return {row["label"]: row for row in admin.items("/api/usage", by=by)}

    def advised(key, count):
        eventually(lambda: [each["advice"]["verdict"] for each in project.revisions(key)] == ["pass"] * count)

    for key in "ABC":
        advised(key, 1)
    before = usage("task")
    assert [row["discarded"] for row in before.values()] == [{"tokens": 0, "cost": None, "unpriced_calls": 0}] * 3
    admin.post(project.task_path("C", "cancel"))
    project.review("A", "request_changes", comment="Louder.")
    for key in "AB":
        advised(key, 2)

    after = usage("task")
    assert after["A"]["discarded"]["tokens"] == 0
    assert [after[key]["discarded"]["cost"] for key in "BC"] == pytest.approx([before[key]["cost"] for key in "BC"])
    assert after["B"]["cost"] > before["B"]["cost"]
    lost = sum(before[key]["input_tokens"] + before[key]["output_tokens"] for key in "BC")
    for by in ("project", "iteration", "stage", "user", "model", "day"):
        assert sum(row["discarded"]["tokens"] for row in usage(by).values()) == lost
    calls = admin.items("/api/usage/calls", task_id=project.task("B")["id"])
    assert [call["discarded"] for call in calls] == [False, False, True, True]

    admin.post(project.task_path("C", "retry"))
    assert usage("task")["C"]["discarded"]["tokens"] == 0
