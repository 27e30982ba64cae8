import shlex
from pathlib import Path

from support import engine
from support.model import Answer, does, planned, refuses, tool
from support.server import MODEL_KEY, eventually

ENGINE = shlex.join(["python3", "-c", Path(engine.__file__).read_text()])


def runs(command, last_words="Done."):
    return does(tool("bash", command=command)), Answer(last_words)


def test_an_engine_works_in_rounds_through_the_roles_model_and_lands_one_commit(admin, team, model):
    team.change("backend", engine=ENGINE)
    model.plan = [planned("T1", description="Keep '$(touch spliced)' and `touch spliced` \"as text\". 你好")]
    model.on("task", "T1", *runs(f"env; echo ghp_{'a' * 36} > a.txt"), *runs("echo wrong > a.txt"))
    model.on("task", "T1", *runs("echo right > a.txt", "It is right now."))
    project = admin.new_change("grep right a.txt").coding()
    assert project.task("T1", "in_review", "failed")["error"] is None
    asked = model.asked("task")
    assert "'$(touch spliced)' and `touch spliced` \"as text\". 你好" in asked[0].last
    assert asked[0].headers["Authorization"] == f"Bearer {MODEL_KEY}"
    assert "OPENAI_API_KEY=" in asked[1].last and MODEL_KEY not in asked[1].last
    assert "held back" in asked[2].last and "The checks failed" in asked[4].last
    [revision] = project.revisions("T1")
    assert revision["summary"] == "It is right now."
    project.land("T1")
    assert {file.name for file in project.clone().glob("[as]*")} == {"a.txt"}
    [used] = [each for each in admin.items("/api/usage", project_id=project.id, by="task") if "T1" in each["label"]]
    assert used["calls"] >= len(asked) == 6  # The leader's review of it counts too.


def test_an_engine_stops_at_red_lines_and_at_its_budget(admin, team, model):
    team.change("backend", engine=ENGINE)
    model.on("task", "T1", *runs("mkdir -p .github/workflows; echo a > .github/workflows/a.yml"))
    model.on("task", "T1", *runs("mv .github/workflows/a.yml .github/workflows/b.yml"))
    project = admin.new_change().coding()
    project.answer(project.questions()[0], False, comment="Call it b.")
    project.answer(project.questions()[0], True)
    project.task("T1", "in_review")
    asked = model.asked("task")
    assert len(asked) == 4 and "A person refused it. Undo that.\nCall it b." in asked[2].last
    admin.put("/api/budgets", scope="task", task_id=project.task("T1")["id"], max_tokens=4500, max_cost=None)
    project.review("T1", "request_changes", comment="More.")
    eventually(lambda: project.events(type="budget.reached"))
    assert len(model.asked("task")) == 4


def test_a_task_fails_with_the_cause_when_its_engine_or_the_model_does(admin, team, model):
    team.change("backend", engine="no-such-engine")
    team.change("frontend", engine=ENGINE)
    team.change("devops", engine="true")
    team.change("tester", engine=f"OPENAI_API_KEY=another {ENGINE}")
    model.plan = [
        planned("T1"),
        planned("T2", role="frontend"),
        planned("T3", role="devops"),
        planned("T4", role="tester"),
    ]
    model.on("task", "T2", refuses(401, "Wrong key."))
    project = admin.new_change()
    admin.patch(f"{project.path}/red-lines", failures=10)
    assert "401" in project.coding().task("T4", "failed")["error"] and not model.asked("task", "T4")
    assert "no-such-engine: command not found" in project.task("T1", "failed")["error"]
    assert "Wrong key" in project.task("T2", "failed")["error"]
    assert "refused 5 times. Nothing has changed" in project.task("T3", "failed")["error"]


def test_an_engine_does_a_part_that_is_delegated_to_its_role(team, model):
    team.three_levels()
    team.change("api", engine=ENGINE)
    model.on("task", "T1", does(tool("delegate", role="api", part="Write a.")), does(tool("finish", summary="Done.")))
    model.on("delegate", "T1/api", *runs("echo a > a.txt", "I wrote a."))
    project = team.at_work(model, "payments")
    project.land("T1")
    assert "I wrote a." in model.asked("task")[1].last and (project.clone() / "a.txt").exists()


def test_a_paused_engine_still_hears_why_it_was_refused_and_the_built_in_agent_can_take_over(admin, team, model):
    team.change("backend", engine=ENGINE)
    model.on("task", "T1", *runs("mkdir -p .github/workflows; echo a > .github/workflows/a.yml"))
    model.on("task", "T1", does(tool("bash", command="ls")), *(Answer("Hm.", hold=model.hold()) for _ in range(3)))
    project = admin.new_change().coding()
    project.answer(project.questions()[0], False, comment="Leave CI alone.")

    def resumed(count, **change):
        eventually(lambda: len(model.asked("task")) == count)
        admin.post(f"/api/iterations/{project.iteration_id}/pause")
        team.change("backend", **change)
        admin.post(f"/api/iterations/{project.iteration_id}/resume")
        return eventually(lambda: model.asked("task")[count:])[0]

    engines, own = resumed(4), resumed(5, engine="")
    assert ("Leave CI alone." in engines.last, own.body["messages"][-1]["role"]) == (True, "user")


def test_an_engine_does_a_delegated_part_at_tier_4_and_is_not_consulted(admin, team, model):
    team.add("outsider", under="backend", engine=ENGINE, tier=4)
    calls = tool("delegate", role="outsider", part="A part."), tool("consult", role="outsider", question="Well?")
    model.on("task", "T1", does(*calls))
    model.on("delegate", "T1/outsider", *runs("echo part > part.txt", "The part is in."))
    project = admin.new_change()
    admin.patch(project.path, max_tier=4)
    project.coding().land("T1")
    assert model.asked("task")[1].results[0].startswith("outsider has done the part:\nThe part is in.")
    assert "may only read" in model.asked("consult")[0].text
    assert (project.clone() / "part.txt").read_text() == "part\n"


def test_a_paused_engine_keeps_the_edits_of_its_round(admin, team, model):
    team.change("backend", engine=ENGINE)
    model.on("task", "T1", does(tool("bash", command="echo half > a.txt")), Answer("Hm.", hold=(hold := model.hold())))
    model.on("task", "T1", *runs("cat a.txt"))
    project = admin.new_change().coding()
    eventually(lambda: len(model.asked("task")) == 2)
    admin.post(f"/api/iterations/{project.iteration_id}/pause")
    hold.set()
    [job] = admin.items("/api/jobs", task_id=project.task("T1")["id"])
    eventually(lambda: "The engine was stopped." in str(admin.items(f"/api/jobs/{job['id']}/steps")))
    admin.post(f"/api/iterations/{project.iteration_id}/resume")
    project.task("T1", "in_review")
    opening, read = model.asked("task")[2:]
    assert "You were interrupted" in opening.last and read.last == "half"
