"""Finds the tasks with discarded work without reading every task."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    some = sa.text("status = 'cancelled' OR outdated_at IS NOT NULL")
    op.create_index(
        "ix_tasks_discarded", "tasks", ["project_id", "iteration_id"], sqlite_where=some, postgresql_where=some
    )
