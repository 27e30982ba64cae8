from api.operations import operations


def test_an_archived_project_takes_no_change_to_its_settings_or_proposals(member):
    project = member.new_project()
    schedule = member.post("/api/schedules", project_id=project.id, name="Year", brief="Update.", cron="0 0 1 1 *")
    member.post(f"/api/schedules/{schedule['id']}/run")
    [proposal] = member.items("/api/proposals", project_id=project.id)
    member.patch(project.path, archived=True)
    before = project.events()

    ids = {"project_id": project.id, "schedule_id": schedule["id"], "proposal_id": proposal["id"], "model_id": "any"}
    names = {"change_schedule", "run_schedule", "delete_schedule", "dismiss_proposal", "assign_model"}
    names |= {"set_budget", "reset_budget", "set_quarantine", "sync_project", "sync_from_bundle"}
    answers = {each.name: member.http.request(**each.request(ids)) for each in operations() if each.name in names}
    assert {name: answer.json()["code"] for name, answer in answers.items()} == dict.fromkeys(names, "archived")
    assert project.events() == before
    assert not any(budget["can_change"] for budget in member.items("/api/budgets", project_id=project.id))
