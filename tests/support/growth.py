"""A large installation, made by copying in SQL the rows that real work left behind."""

from sqlalchemy import Column, Integer, MetaData, Table, Text, case, delete, func, insert, select, true, update

from gatecrew_dispatcher.database.engine import Database
from gatecrew_dispatcher.database.tables import metadata
from gatecrew_dispatcher.usage.models import ModelCall, UsageTotal
from gatecrew_dispatcher.usage.totals import add_to_totals
from support.model import planned
from support.server import eventually
from support.world import World

TABLES = metadata.tables
_scratch = MetaData()
_copies = Table("copies", _scratch, Column("number", Integer), Column("mark", Text), prefixes=["TEMPORARY"])
_originals = Table("originals", _scratch, Column("id", Text, primary_key=True), prefixes=["TEMPORARY"])
# Where in its id a copy differs from the original. Each kind has its own digits, so that copies can be copied.
_PROJECT, _TASK, _CALL = 0, 16, 20
_DESCRIPTION = "Parse the settings file, report each unknown key with its line, and cover both with tests. " * 4


class GrowingWorld(World):
    """Its second iteration is being coded: T1 has landed, and T2 waits for review."""

    def __init__(self, admin, model):
        super().__init__(admin, model)
        model.plan = [planned("T1"), planned("T2", "T1")]
        self.project.coding().land("T1")
        self.waiting, self.landed = self.project.task("T2", "in_review")["id"], self.project.task("T1")["id"]
        eventually(
            lambda: all(job["status"] == "done" for job in self.owner.items("/api/jobs", project_id=self.project.id))
        )
        self.ids["stage_id"] = self.project.stage(5)["id"]
        self.database = Database(admin.server.database_url, admin.server.home)
        self._made = 0
        self._execute(update(TABLES["tasks"]).values(description=_DESCRIPTION))

    def copy_calls(self, count):
        calls = TABLES["model_calls"]
        self._copy({calls: calls.c.task_id.is_not(None)}, count, _CALL)
        self.total_anew()

    def copy_events(self, count):
        events = TABLES["events"]
        self._copy({events: (events.c.project_id == self.project.id) & events.c.task_id.is_(None)}, count, _CALL)

    def copy_task(self, task_id, count):
        """With its revisions, checks, decisions, jobs, attempts, steps, model calls and events."""
        jobs, revisions = TABLES["jobs"], TABLES["revisions"]
        rows = {table: table.c.task_id == task_id for table in TABLES.values() if "task_id" in table.c}
        for name in ("attempts", "steps"):
            rows[TABLES[name]] = TABLES[name].c.job_id.in_(select(jobs.c.id).where(rows[jobs]))
        rows[TABLES["check_runs"]] = TABLES["check_runs"].c.id.in_(
            select(revisions.c.check_run_id).where(rows[revisions])
        )
        self._copy(rows | {TABLES["tasks"]: TABLES["tasks"].c.id == task_id}, count, _TASK)
        self.total_anew()

    def copy_project(self, count):
        """The copies have no repository, and the viewer is a member of the first four only."""
        own, members = self.project.id, TABLES["members"]
        rows = {table: table.c.project_id == own for table in TABLES.values() if "project_id" in table.c}
        for name, parent in {
            "attempts": "job",
            "steps": "job",
            "task_dependencies": "task",
            "task_requirements": "task",
        }.items():
            parents = TABLES[f"{parent}s"]
            rows[TABLES[name]] = TABLES[name].c[f"{parent}_id"].in_(select(parents.c.id).where(rows[parents]))
        self._copy(rows | {TABLES["projects"]: TABLES["projects"].c.id == own}, count, _PROJECT)
        viewed = members.c.user_id == self.viewer.id
        few = select(members.c.project_id).where(viewed, members.c.project_id != own).order_by("project_id").limit(4)
        self._execute(members.delete().where(viewed, members.c.project_id != own, members.c.project_id.not_in(few)))

    def enable_channels(self):
        """With nothing left to send."""
        latest = select(func.max(TABLES["events"].c.id)).scalar_subquery()
        self._execute(update(TABLES["channels"]).values(enabled=True, last_event_id=latest))

    def total_anew(self):
        with self.database.write() as session:
            session.execute(delete(UsageTotal).filter_by(project_id=self.project.id))
            for call in session.scalars(select(ModelCall).filter_by(project_id=self.project.id)).all():
                add_to_totals(session, call)

    def count(self, name):
        with self.database.read() as session:
            return session.scalar(select(func.count()).select_from(TABLES[name]))

    def _execute(self, statement):
        with self.database.write() as session:
            session.execute(statement)

    def _copy(self, rows, count, digit):
        with self.database.write() as session:
            _scratch.create_all(connection := session.connection())
            numbers, self._made = range(self._made + 1, self._made + count + 1), self._made + count
            connection.execute(insert(_copies), [{"number": each, "mark": f"{each:04x}"} for each in numbers])
            for table, which in rows.items():
                if "id" in table.c and table.name != "events":
                    connection.execute(insert(_originals).from_select(["id"], select(table.c.id).where(which)))
            for table in (table for table in metadata.sorted_tables if table in rows):
                columns = [column for column in table.c if column is not table.autoincrement_column]
                values = select(*(_copied(column, digit) for column in columns)).select_from(
                    _copies.join(table, true())
                )
                connection.execute(
                    insert(table).from_select(columns, values.where(rows[table]).order_by(_copies.c.number))
                )
            _scratch.drop_all(connection)


def _copied(column, digit):
    if column.name in ("report_id", "slot") or (column is TABLES["tasks"].c.key and digit == _TASK):
        return column + "-" + _copies.c.mark
    if isinstance(column.type, Integer) or not (column.name in ("id", "subject") or column.name.endswith("_id")):
        return column
    marked = func.substr(column, 1, digit, type_=Text) + _copies.c.mark + func.substr(column, digit + 5, type_=Text)
    return case((column.in_(select(_originals.c.id)), marked), else_=column)
