def test_a_short_plan_can_name_the_requirements_that_were_approved_before(member, model):
    project = member.new_project().reach(2)
    member.post(project.stage_path(0, "reopen"))
    member.post(f"/api/iterations/{project.iteration_id}/shorten")
    project.start(4)
    project.stage(4, "in_review", "failed")

    asked = model.asked("plan", 4)[0]
    tools = {each["function"]["name"]: each["function"] for each in asked.body["tools"]}
    assert "Every requirement must be named by a task: R1" in asked.text
    assert "requirements" in tools["submit_plan"]["parameters"]["properties"]["tasks"]["items"]["properties"]
