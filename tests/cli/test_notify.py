from standardwebhooks import Webhook

from support.receivers import receiver


def test_a_hook_is_added_tested_redelivered_and_removed(terminal, admin):
    cli = terminal.act_as(admin)
    admin.new_project()
    with receiver() as hooks:
        added = cli.json("notify", "add", "webhook", "Bot", "--event", "task.*", "--address-stdin", stdin=hooks.url)
        hooks.answers.append({"status": 500})
        assert "answered 500" in cli.run("notify", "test", "bot", exit_code=1)
        [failed] = cli.json("notify", "log", "bot", "--failed")
        assert "answered 200" in cli.run("notify", "redeliver", failed["id"])
    assert Webhook(added["secret"]).verify(hooks.got[1].body, dict(hooks.got[1].headers))["type"] == "test"
    assert failed["id"] in cli.run("notify", "log", "bot")
    assert "task.merged" in cli.run("notify", "events")
    assert not cli.json("notify", "set", "bot", "--off", "--event", "ci.failed")["enabled"]
    assert "ci.failed" in cli.run("notify", "list")
    cli.run("notify", "remove", "bot", "--yes")
    assert cli.json("notify", "list") == []
