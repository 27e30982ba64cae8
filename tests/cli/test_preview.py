import httpx2

from previews.shop import shop


def test_a_task_in_review_is_previewed_from_a_terminal(terminal, admin):
    project, cli = shop(admin), terminal.act_as(admin)
    assert "no preview" in cli.refused("preview", "open")["detail"]
    assert cli.json("preview", "start", "t1")["commit"] == project.task("T1")["commit"]
    page = httpx2.get(cli.run("preview", "open").strip(), follow_redirects=True, trust_env=False)
    assert "T1.txt" in page.json()["files"]
    assert "The app is up." in cli.run("preview", "logs")
    assert cli.json("preview", "stop")["status"] == "stopped"
    assert "Stopped by" in cli.run("preview", "list")
    admin.patch(project.path, run={"command": "exit 3"})
    assert "exit code 3" in cli.refused("preview", "start")["detail"]
