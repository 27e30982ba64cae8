import pytest

from support.model import ScriptedModel


@pytest.fixture
def save_model(admin, model):
    """Saves a model at a scripted server, and returns its id."""

    def save(name="main", *, at=model, provider=(), assign=True, **details):
        saved = admin.post("/api/providers", base_url=at.url, **dict(provider))
        model_id = admin.post("/api/models", provider_id=saved["id"], name=name, **details)["id"]
        if assign:
            admin.put("/api/assignments", model_id=model_id)
        return model_id

    return save


@pytest.fixture
def other_server():
    other = ScriptedModel()
    yield other
    other.close()
