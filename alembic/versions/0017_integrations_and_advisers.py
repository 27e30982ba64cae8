"""Integrations and advisers"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("api_tokens", sa.Column("integration", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("api_tokens", sa.Column("project_id", sa.Text(), nullable=True))
    op.add_column("iterations", sa.Column("token_id", sa.Text(), nullable=True))
    op.add_column("iterations", sa.Column("message_id", sa.Text(), nullable=True))
    op.add_column("roles", sa.Column("sealed_adviser_token", sa.Text(), nullable=True))
    op.add_column("roles", sa.Column("adviser_trusted", sa.Boolean(), server_default=sa.false(), nullable=False))
