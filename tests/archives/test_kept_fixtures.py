"""Data that a released version wrote must open in every later one. Never rewrite a released version's fixture."""

import json
from importlib.metadata import version

import pytest
from sqlalchemy import select

from archives.installation import PROVIDER_KEY, contents, files_of, gatecrew, package_checksum, projects_of
from archives.write_fixture import FIXTURES
from gatecrew_dispatcher.providers.models import Provider
from gatecrew_dispatcher.runtime import Runtime
from gatecrew_dispatcher.settings import Settings
from support.people import Person


def test_this_version_has_a_fixture():
    assert (FIXTURES / f"{version('gatecrew')}.zip").stat().st_size < 300_000


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*.zip")), ids=lambda file: file.stem)
def test_a_kept_fixture_opens_whole_and_its_work_can_be_finished(file, tmp_path, start_server, new_database):
    home, url = tmp_path / "home", new_database()["GATECREW_DATABASE_URL"] or ""
    assert gatecrew(home, "restore", file, database=url).get("with_key")
    with (runtime := Runtime(Settings(home=home, database_url=url))).read() as session:
        provider = session.scalars(select(Provider)).one()
    assert runtime.keys.unseal(provider.sealed_key, only_for=provider.base_url) == PROVIDER_KEY
    server = start_server("--slots", "2", GATECREW_HOME=home, GATECREW_DATABASE_URL=url)
    projects, expected = projects_of(Person(server)), json.loads(file.with_suffix(".json").read_bytes())
    found = {name: contents(project) for name, project in projects.items()}
    for each in (found, expected):
        del each["Open"]["tasks"]["T3"]  # It goes on at once.
    assert found == expected
    assert package_checksum(projects["Delivered"]) == expected["Delivered"]["releases"][0][2]
    projects["Open"].reach(8)
    assert {"T1.txt", "T2.txt", "T3.txt", "half.txt"} <= files_of(projects["Open"], "main").keys()
    assert "Traceback" not in server.log
