from support.model import does, planned, refuses, tool
from support.server import eventually


def waiting(person):
    return [(item["kind"], item["task_key"] or item["stage"]) for item in person.items("/api/inbox")]


def test_the_inbox_follows_what_needs_a_person(member, model):
    model.plan = [planned("T1"), planned("T2")]
    model.on("document", 0, refuses(401, "No such key"))
    model.on("task", "T2", refuses(401, "No such key"))
    project = member.new_project()
    assert waiting(member) == [("stage_ready", 0)]
    project.start(0)
    project.stage(0, "failed")
    assert waiting(member) == [("stage_failed", 0)]
    assert "No such key" in member.items("/api/inbox")[0]["error"]
    project.start(0)
    project.stage(0, "in_review")
    assert waiting(member) == [("stage_review", 0)]
    project.coding().task("T1", "in_review")
    project.task("T2", "failed")
    assert sorted(waiting(member)) == [("task_failed", "T2"), ("task_review", "T1")]


def test_it_holds_only_what_the_person_can_act_on_the_oldest_first(member, admin):
    first, paused, archived, last = (member.new_project() for _ in range(4))
    member.post(f"/api/iterations/{paused.iteration_id}/pause")
    member.patch(archived.path, archived=True)
    member.put(f"{first.path}/members", username=admin.username, role="viewer")
    member.put(f"{last.path}/members", username=admin.username, role="reviewer")
    assert [item["project_id"] for item in member.items("/api/inbox")] == [first.id, last.id]
    assert [item["project_id"] for item in admin.items("/api/inbox")] == [last.id]


def test_a_proposed_fix_waits_for_a_person_and_its_reporter_does_not(member, model):
    model.on("task", "TEST1", does(tool("report_defect", title="Mend the greeting", description="It is rude.")))
    member.new_project().reach(6).start(6)
    [item] = eventually(lambda: member.items("/api/inbox"))
    assert (item["kind"], item["title"]) == ("task_proposed", "Mend the greeting")
