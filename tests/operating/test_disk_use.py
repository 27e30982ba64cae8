import os
from threading import Event
from types import SimpleNamespace

from gatecrew.environment import Check
from gatecrew.git.repository import Repository
from gatecrew_dispatcher.repositories import download
from gatecrew_dispatcher.repositories.packing import left_alone, pack_if_crowded
from gatecrew_worker import mirrors as mirroring
from gatecrew_worker.mirrors import KEPT_IDLE, Mirrors
from gatecrew_worker.setup_cache import SetupCache
from gatecrew_worker.workspace import Workspace
from gatecrew_worker.workspace_pool import WorkspacePool
from support.people import git, repository_with


def test_packing_keeps_work_that_has_no_ref_and_waits_for_a_backup(tmp_path):
    repository = Repository.create(tmp_path / "project.git")
    workspace = Workspace(tmp_path / "workspace", repository)

    def draft(name):
        workspace.touch()
        for number in range(600):
            (workspace.files / str(number)).write_text(f"{name} {number}")
        return workspace.snapshot()

    def loose():
        return int(git(repository.path, "count-objects").split()[0])

    first = draft("first")
    with left_alone(repository):
        pack_if_crowded(repository)
    assert loose() == 601
    pack_if_crowded(repository)
    second = draft("second")
    pack_if_crowded(repository)
    assert loose() == 0
    found = repository.contents([f"{first}:7", f"{second}:7"], 100)
    assert list(found.values()) == [b"first 7", b"second 7"]


def test_a_worker_keeps_the_projects_in_use_and_the_latest_idle_ones(tmp_path, monkeypatch):
    mirrors, pool = Mirrors(tmp_path / "mirrors"), WorkspacePool(tmp_path / "checkouts", 20)

    def kept():
        mirrors.drop_idle(pool.forget)
        return {path.stem for path in (tmp_path / "mirrors").iterdir()}

    with mirrors.using("busy"):
        for name in map(str, range(KEPT_IDLE + 2)):
            with mirrors.using(name) as mirror, pool.lease(mirror.repository):
                mirror.known.append("a tree")
        assert kept() == {"busy", *map(str, range(2, KEPT_IDLE + 2))}
        monkeypatch.setattr(mirroring, "IDLE_SECONDS", 0)
        assert kept() == {"busy"}
    assert not list((tmp_path / "checkouts").iterdir())
    with mirrors.using("0") as again:
        assert not again.known
        assert again.repository.present(["HEAD"]) == []


def test_set_up_results_go_once_their_project_is_long_unused(tmp_path):
    for project in ("old", "used"):
        (tmp_path / project / "downloads").mkdir(parents=True)
        (tmp_path / project / "results/key").mkdir(parents=True)
        (tmp_path / project / "results/key/paths.json").write_text("[]")
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    (tmp_path / "used/results/key/paths.json").touch()
    SetupCache(tmp_path).forget_unused()
    assert [path.name for path in tmp_path.iterdir()] == ["used"]


def test_a_set_up_that_ends_a_long_disuse_is_not_removed_while_it_runs(tmp_path):
    cache, project = SetupCache(tmp_path / "setup"), tmp_path / "setup/shop"
    workspace = Workspace(tmp_path / "workspace", Repository.create(tmp_path / "shop.git"))
    (project / "downloads").mkdir(parents=True)
    (project / "lock").touch()
    for path in (project, project / "downloads"):
        os.utime(path, (0, 0))

    def run(*_, **__):
        cache.forget_unused()
        (workspace.files / "installed").touch()
        return SimpleNamespace(exit_code=0, timed_out=False)

    assignment = SimpleNamespace(project_id="shop", limits=SimpleNamespace(check_seconds=1))
    attempt, sandbox = SimpleNamespace(assignment=assignment, stop=Event()), SimpleNamespace(name="none")
    shell = SimpleNamespace(workspace=workspace, attempt=attempt, sandbox=sandbox, root=workspace.files, run=run)
    assert list(cache.prepare(shell, Check(name="tests", command="true", setup_command="install")).installed) == [
        "installed"
    ]


def test_checkouts_from_before_a_restart_go_and_those_in_use_stay(tmp_path):
    repository = Repository.create(tmp_path / "shop.git")
    (tmp_path / "checkouts/2/files").mkdir(parents=True)
    pool = WorkspacePool(tmp_path / "checkouts", 3)
    with pool.lease(repository) as workspace:
        pool.drop_leftovers()
    pool.drop_leftovers()
    assert list((tmp_path / "checkouts").iterdir()) == [workspace.folder]


def test_packing_spares_a_shallow_download_and_removes_a_killed_one(tmp_path, monkeypatch):
    origin = repository_with(tmp_path / "origin", {"a": "1"})
    git(origin, "commit", "-q", "--allow-empty", "-m", "Second")
    git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), "shallow")
    repository, move = Repository.create(tmp_path / "own.git"), download._move_objects
    (killed := repository.path / "incoming-killed/objects").mkdir(parents=True)
    monkeypatch.setattr(Repository, "is_crowded", lambda _: True)
    monkeypatch.setattr(download, "_move_objects", lambda *folders: (pack_if_crowded(repository), move(*folders)))
    fetch = ("fetch", "--update-shallow", (tmp_path / "shallow").as_uri(), "HEAD")
    commit = download.download(repository, fetch, repository.environment() | {"GIT_ALLOW_PROTOCOL": "file"}, 60)
    pack_if_crowded(repository)
    assert git(repository.path, "rev-list", commit) == commit
    assert not killed.parent.exists()


def test_a_mirror_in_use_is_packed_and_keeps_its_work(tmp_path, monkeypatch):
    mirrors = Mirrors(tmp_path / "mirrors")
    monkeypatch.setattr("gatecrew.git.repository.CROWDED_FOLDERS", 2)
    with mirrors.using("busy") as mirror:
        blob = mirror.repository.run("hash-object", "-w", "--stdin", stdin=b"Unfinished").decode().strip()
        mirrors.pack_crowded()
        assert git(mirror.repository.path, "count-objects").startswith("0 objects")
        assert mirror.repository.read(blob, 100) == b"Unfinished"
