import pytest

from previews.shop import shop


@pytest.fixture
def project(admin):
    project = shop(admin, setup_command="echo check >check.installed", variables={"GREETING": "hello"})
    yield project
    for preview in admin.http.get("/api/previews", params={"project_id": project.id}).json().get("items", ()):
        admin.post(f"/api/previews/{preview['id']}/stop")
