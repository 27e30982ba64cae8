"""The invariants of docs/architecture.md, judged from one moment of the database and from git itself."""

from collections import Counter
from functools import cache

from sqlalchemy import select

from gatecrew_dispatcher.checks.models import CheckRun
from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.tables import metadata  # noqa: F401 (lets relationships find each other)
from gatecrew_dispatcher.decisions.models import Decision
from gatecrew_dispatcher.iterations.models import Iteration
from gatecrew_dispatcher.revisions.models import Revision
from gatecrew_dispatcher.stages.models import Stage
from gatecrew_dispatcher.tasks.models import Dependency, Task
from support.people import git

CHECK = "! ls broken && ! ls left right"
"""`left` and `right` each pass alone, so only the merge queue can see that they fail together."""

# Only for questions about objects, whose answers never change.
_git = cache(git)


class Invariants:
    def __init__(self, server):
        self._home, self._database = server.home, Database(server.database_url, server.home)
        self.approved = set()
        """What people have tried to approve: a stage's id with a version, or a task's with a commit."""

    def close(self):
        self._database.engine.dispose()

    def check(self, project_id):
        repository = self._home / "repositories" / f"{project_id}.git"
        with self._database.read() as session:

            def rows(table):
                return {row.id: row for row in session.scalars(select(table).filter_by(project_id=project_id))}

            decisions, revisions, runs, tasks = rows(Decision), rows(Revision), rows(CheckRun), rows(Task)
            for stage in rows(Stage).values():
                if stage.status == "approved":
                    assert (stage.id, stage.version) in self.approved, f"no one passed gate {stage.number}"
            for task in tasks.values():
                if task.status in ("in_review", "approved", "merged"):
                    revision = revisions[task.revision_id]
                    run = runs[revision.check_run_id]
                    assert (run.status, run.tree) == ("passed", revision.tree), f"{task.key} was not checked"
                    assert _passes(repository, revision.commit), f"{task.key} reached review with red checks"
                if task.status in ("approved", "merged"):
                    assert decisions[task.approval_id].commit == revision.commit, f"{task.key} changed since approval"
                    assert (task.id, revision.commit) in self.approved, f"no one approved {task.key}"
                if task.status == "merged" and not task.in_base:
                    landed = _change(repository, f"{task.commit}^", task.commit)
                    assert landed <= _change(repository, revision.base, revision.commit), f"{task.key} landed altered"
            for iteration in rows(Iteration).values():
                edges = session.execute(
                    select(Dependency.task_id, Dependency.depends_on_id).filter_by(iteration_id=iteration.id)
                )
                _check_branch(
                    repository, iteration, [t for t in tasks.values() if t.iteration_id == iteration.id], edges
                )


def _check_branch(repository, iteration, tasks, edges):
    form = "--format=%H|%P|%(trailers:key=Task,valueonly,separator=%x2C)"
    log = [
        line.split("|")
        for line in _git(repository, "log", "--reverse", form, f"{iteration.base}..{iteration.tip}").splitlines()
    ]
    commits = [commit for commit, _, _ in log]
    assert [parents for _, parents, _ in log] == [iteration.base, *commits][:-1], "the commits are no straight line"
    assert max(Counter(key for _, _, key in log).values(), default=1) == 1, "a task landed twice"
    merged = {task.id: task.commit for task in tasks if task.status == "merged" and not task.in_base}
    assert sorted(commits) == sorted(merged.values()), "the branch and the merged tasks differ"
    assert all(_passes(repository, commit) for commit in commits), "a red commit landed"
    for task_id, under in edges:
        if task_id in merged and under in merged:
            assert commits.index(merged[under]) < commits.index(merged[task_id]), "a task landed before its dependency"
    if not iteration.next_tip:
        # The ref may have moved on since that moment, but never back.
        assert not git(repository, "rev-list", iteration.tip, f"^refs/heads/{iteration.branch}"), "the branch lost work"


def _passes(repository, commit):
    files = set(_git(repository, "ls-tree", "--name-only", commit).splitlines())
    return "broken" not in files and not {"left", "right"} <= files


def _change(repository, old, new):
    patch = _git(repository, "diff", "--unified=0", "--no-renames", old, new).splitlines()
    return {line for line in patch if line.startswith(("+", "-")) and not line.startswith(("+++", "---"))}
