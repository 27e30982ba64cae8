def test_a_schedule_is_added_run_and_turned_off(terminal, member):
    member.new_project()
    terminal.act_as(member)
    assert terminal.refused("schedule", "add", "Weekly", "0 6 * *", "Update.")["field"] == "cron"
    assert "next due" in terminal.run("schedule", "add", "Weekly", "@weekly", "Update.", "--time-zone", "Asia/Shanghai")
    assert terminal.run("schedule", "run", "weekly") == "Proposed.\n"
    [proposal] = terminal.json("proposal", "list")
    assert "a schedule that" in terminal.run("proposal", "show", proposal["id"])
    assert not terminal.json("schedule", "edit", "Weekly", "--off")["enabled"]
    terminal.run("schedule", "remove", "Weekly")
    assert terminal.json("schedule", "list") == []
