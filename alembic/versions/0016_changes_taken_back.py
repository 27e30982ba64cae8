"""Changes taken back"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("requirements", sa.Column("planned_changed_at", sa.DateTime(timezone=True), nullable=True))
