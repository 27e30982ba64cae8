from pathlib import Path

import pytest

from sandbox.bench import CONFINED, Bench, make_sandbox


def _bench(kind: str, folder: Path) -> Bench:
    workspace = folder / "data" / "workspace"
    workspace.mkdir(parents=True)
    return Bench(kind, make_sandbox(kind, private=[workspace.parent]), workspace)


@pytest.fixture(params=CONFINED)
def confined(request: pytest.FixtureRequest, tmp_path: Path) -> Bench:
    return _bench(request.param, tmp_path)


@pytest.fixture(params=["bubblewrap", "landlock", "landlock-in-container", "none"])
def bench(request: pytest.FixtureRequest, tmp_path: Path) -> Bench:
    return _bench(request.param, tmp_path)
