from support.people import git
from support.server import free_port


def statuses(report):
    return {check["name"]: check["status"] for check in report["checks"]}


def test_the_doctor_names_what_is_missing_and_creates_nothing(shell):
    home = shell.folder / "data"
    shell.environment |= {"GATECREW_HOME": str(home), "GATECREW_BROKER_URL": f"redis://127.0.0.1:{free_port()}"}
    report = shell.refused("doctor")
    assert statuses(report) == {"git": "ok", "sandbox": "ok", "database": "ok", "broker": "failed", "model": "failed"}
    assert all(check["remedy"] for check in report["checks"] if check["status"] == "failed")
    assert not home.exists()


def test_the_doctor_tries_the_models_that_are_assigned(shell, admin, model):
    provider = admin.post("/api/providers", base_url=model.url, api_key="sk-saved")
    admin.put("/api/assignments", model_id=admin.post("/api/models", provider_id=provider["id"], name="saved")["id"])
    shell.environment = admin.server.environment
    # Other tests share this database, and may have left models that do not answer.
    _, shown, _ = shell.outcome("doctor")
    assert all(f"{name} streams and calls tools" in shown for name in ("scripted", "saved"))


def test_the_demo_passes_every_gate_without_touching_the_users_installation(shell, model):
    home = shell.folder / "data"
    shell.environment |= {
        "GATECREW_HOME": str(home),
        "GATECREW_DATABASE_URL": f"sqlite:///{home}/own.db",
        "GATECREW_BROKER_URL": f"redis://127.0.0.1:{free_port()}",
        "GATECREW_MODEL": "scripted",
        "OPENAI_BASE_URL": model.url,
    }
    shown = shell.run("demo", "--yes")

    assert shown.count("replayed from a model-written recording") == shown.count("is approved at") + 2
    assert shown.count("✓ approved") == 8
    assert git(shell.folder / "gatecrew-demo", "describe", "--tags") == "release-1"
    assert not home.exists()
    assert not model.requests
    assert shell.refused("demo", "--yes")["code"] == "exists"
