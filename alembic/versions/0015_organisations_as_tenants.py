"""Organisations as tenants"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("events", sa.Column("tenant_id", sa.Text(), nullable=True))
    op.add_column("organisations", sa.Column("is_tenant", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("organisations", sa.Column("suspended", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column(
        "organisations", sa.Column("borrows_workers", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("organisations", sa.Column("borrows_model", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("pairing_codes", sa.Column("tenant_id", sa.Text(), nullable=True))
    op.add_column("workers", sa.Column("tenant_id", sa.Text(), nullable=True))
