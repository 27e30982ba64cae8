from support.people import Person


def test_an_integration_token_is_tied_to_a_project_by_name(cli, member):
    own, _ = member.new_project(), member.new_project(name="Other")
    token = cli.run("token", "create", "editor", "--integration", "--project", "Greeter").strip()
    program = Person(member.server, token=token)
    assert [project["id"] for project in program.items("/api/projects")] == [own.id]
    assert program.refused("POST", "/api/tokens", name="wider")["code"] == "integration_token"


def test_a_role_becomes_an_adviser_and_an_ordinary_role_again(terminal, team):
    cli, address = terminal.act_as(team.admin), team.admin.server.url
    team.add("counsel")
    said = cli.run("role", "adviser", "counsel", address, "--token-stdin", stdin="a-secret\n")
    assert said.count("with its token") == 1 and "a-secret" not in said
    role = cli.json("role", "adviser", "counsel", "")
    assert (role["takes_tasks"], role["has_adviser_token"]) == (True, False)
