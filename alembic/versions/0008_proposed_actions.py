"""Proposed actions"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("proposals", sa.Column("actions", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("proposals", sa.Column("diff", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("tasks", sa.Column("diagnosis_id", sa.Text(), nullable=True))
