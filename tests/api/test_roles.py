def test_an_admins_instructions_reach_the_roles_requests(lenient_admin, model):
    roles = {role["name"]: role for role in lenient_admin.items("/api/roles")}
    assert list(roles) == ["leader", "backend", "frontend", "tester", "devops"]
    lenient_admin.patch(f"/api/roles/{roles['leader']['id']}", instructions="Use British spelling.")
    lenient_admin.new_project().finish(0)
    assert "Use British spelling." in model.asked("document")[0].text
