from concurrent.futures import ThreadPoolExecutor

from gatecrew.git.repository import EMPTY_TREE, Repository
from gatecrew_worker.workspace_pool import WorkspacePool


def test_a_checkout_that_is_being_made_holds_up_only_its_own_repository(tmp_path):
    pool = WorkspacePool(tmp_path / "pool", 3)
    large, small = (Repository.create(tmp_path / name) for name in ("large", "small"))

    def folder_for(repository):
        with pool.lease(repository) as workspace:
            return workspace.folder

    with ThreadPoolExecutor() as threads, pool.lease(large) as first:
        second = threads.submit(folder_for, large)
        folder_for(small)
        assert not second.done()
        first.checkout(EMPTY_TREE)
        assert second.result() != first.folder
