from support.server import eventually


def test_a_budget_is_read_lowered_raised_and_reset(terminal, admin):
    terminal.act_as(admin)
    project = admin.new_change().reach(5)
    assert "a rough guess" in terminal.run("budget", "estimate")
    assert terminal.json("budget", "set", "task", "all", "--tokens", "10")["max_cost"] == 20
    project.start(5)
    eventually(lambda: project.task("T1")["note"])
    assert "task budget is reached" in terminal.run("inbox")
    assert terminal.refused("budget", "set", "task", "T1", "--cost", "lots")["field"] == "max_cost"

    terminal.run("budget", "set", "task", "T1", "--tokens", "none", "--cost", "$2.50")
    project.task("T1", "in_review")
    assert "$2.50" in terminal.run("budget", "list", "T1")
    assert terminal.json("budget", "reset", "task", "T1")["max_tokens"] == 10


def test_stand_ins_and_limits_are_set_and_cleared(terminal, admin, model):
    terminal.act_as(admin)
    terminal.run("provider", "add", "compatible", "--name", "Mine", "--url", model.url, "--concurrency", "3")
    spare = terminal.json("model", "add", "Mine", "spare", "--text-tools")
    main = terminal.json("model", "add", "Mine", "main", "--fallback", "spare", "--images", "--input-price", "1")
    assert (spare["calls_tools"], main["fallback_id"], main["provider"]["max_concurrency"]) == (False, spare["id"], 3)

    cleared = terminal.json("model", "edit", "main", "--clear", "fallback", "--clear", "input-price")
    assert (cleared["fallback_id"], cleared["input_price"], cleared["sees_images"]) == (None, None, True)
    assert terminal.json("provider", "edit", "Mine", "--concurrency", "0")["max_concurrency"] is None
