from pathlib import Path

import pytest

from gatecrew_worker.sandbox import package_sources
from sandbox.bench import CONFINED, Bench, make_sandbox


def _bench(kind: str, folder: Path) -> Bench:
    workspace = folder / "data" / "workspace"
    workspace.mkdir(parents=True)
    return Bench(kind, make_sandbox(kind, private=[workspace.parent]), workspace)


@pytest.fixture
def unasked_package_managers(monkeypatch: pytest.MonkeyPatch) -> None:
    """Each new sandbox would start pip and npm to learn the machine's mirrors."""
    monkeypatch.setattr(package_sources, "QUESTIONS", ())


@pytest.fixture(params=CONFINED)
def confined(request: pytest.FixtureRequest, tmp_path: Path, unasked_package_managers: None) -> Bench:
    return _bench(request.param, tmp_path)


@pytest.fixture(params=["bubblewrap", "landlock", "landlock-in-container", "none"])
def bench(request: pytest.FixtureRequest, tmp_path: Path, unasked_package_managers: None) -> Bench:
    return _bench(request.param, tmp_path)
