from support.model import writes


def test_from_a_labelled_issue_to_a_merged_pull_request(github, admin, model):
    """What differs between forges is in test_news.py."""
    forge, project, hooks = github.forge, github.project, github.hooks
    github.rules(ci_gate=5)
    hooks.label(7, "Round totals", "They show 9.999.")
    assert model.requests == []
    github.accept(track="short")
    pull = github.send()
    assert "They show 9.999." in model.asked("plan")[0].text
    assert (pull.title, pull.base) == ("Round totals", "main")
    assert "Closes #7" in pull.text

    red = forge.head(pull.branch)
    hooks.ci(red, "failure", "totals.txt is missing")
    refusal = admin.refused("POST", project.stage_path(5, "approve"), version=project.stage(5)["version"])
    assert refusal["code"] == "ci_not_passed"
    assert (project.stage(5)["status"], model.asked("task", "FIX1")) == ("in_review", [])
    model.on("task", "FIX1", writes({"totals.txt": "10.00\n"}))
    github.accept()
    project.land("FIX1")
    assert "totals.txt is missing" in model.asked("task", "FIX1")[0].text

    assert github.sent() is pull
    assert forge.files(pull.branch) == ["README.md", "T1.txt", "totals.txt"]
    hooks.ci(green := forge.head(pull.branch), "success")
    assert project.stage(5, "in_review")
    project.approve(5)
    posted = [(commit, "gatecrew/checks", "success") for commit in (red, green)]
    assert forge.statuses == posted

    merged = forge.merge(pull)
    hooks.pull(pull.number, "merge")
    assert (github.iteration()["status"], github.pull()["state"], github.head()) == ("merged", "merged", merged)
    assert [stage["status"] for stage in project.stages()[6:]] == ["ready", "locked"]
    assert admin.get(f"/api/iterations/{project.next_iteration().iteration_id}")["base"] == merged
    assert len(forge.pulls) == 1
