from support.people import PASSWORD, Person


def test_an_operator_adds_lends_to_and_suspends_an_organisation(terminal, admin):
    name, username = f"支付 {admin.username}", f"head-{admin.username}"
    cli = terminal.act_as(admin)
    cli.run("organisation", "add", f" {name} ", "--admin", username, "--password-stdin", stdin=PASSWORD)
    assert (
        admin.refused("POST", "/api/organisations", name=name.upper(), username="x", password=PASSWORD)["field"]
        == "name"
    )
    tenant = Person(admin.server, username, PASSWORD)
    assert "has no worker" in cli.act_as(tenant).run("workers")
    assert cli.refused("organisation", "list")["status"] == 403

    assert cli.act_as(admin).json("organisation", "lend", name, "workers")["has_workers"]
    cli.run("organisation", "add-admin", name, f"second-{username}", "--password-stdin", stdin=PASSWORD)
    assert [each["is_admin"] for each in tenant.items("/api/users")] == [True, True]
    cli.run("organisation", "suspend", name)
    assert "suspended" in cli.run("organisation", "list")
    assert "runs the server" in cli.run("organisation", "suspend", "default", exit_code=1)
