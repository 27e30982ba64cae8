from support.diagnoses import SPLIT, diagnosed, proposes


def test_a_diagnosis_is_read_as_a_diff_and_accepted(cli, member, model):
    project, proposal = diagnosed(member, model, proposes(*SPLIT))
    assert f"proposal {proposal['id']}" in cli.run("inbox")
    assert "gatecrew show A" in cli.run("status")
    shown = cli.run("show", "A")
    assert "gatecrew task retry A" in shown
    assert "│ It is too much for one task." in shown
    assert f"gatecrew proposal show {proposal['id']}" in shown
    assert cli.refused("proposal", "accept", proposal["id"])["code"] == "unread"

    shown = cli.run("proposal", "show", proposal["id"])
    assert "Add A1 Parse\n  description\n  + Only parse." in shown
    assert "  depends on\n  - A\n  + A2" in shown
    assert "stranger" not in shown
    assert "accepted as it is" in cli.refused("proposal", "accept", proposal["id"], "-m", "No.")["detail"]
    accepted = cli.run("proposal", "accept", proposal["id"])
    assert "Done in your name: Split A" in accepted
    assert "--iteration" not in accepted
    assert project.task("A")["status"] == "cancelled"
    assert project.task("A1", "in_review")
