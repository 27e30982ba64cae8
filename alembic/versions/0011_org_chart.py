"""The org chart, and cost by role."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_ALL_UNDER_THE_LEADER = """
UPDATE roles SET parent_id = (
    SELECT l.id FROM roles l WHERE l.organisation_id = roles.organisation_id AND l.name = 'leader'
) WHERE name <> 'leader'
"""
_ROLES_OF_EARLIER_CALLS = """
UPDATE model_calls SET role_id = (
    SELECT t.role_id FROM attempts a JOIN jobs j ON j.id = a.job_id JOIN tasks t ON t.id = j.subject
    WHERE a.id = model_calls.attempt_id AND j.kind = 'task'
) WHERE task_id IS NOT NULL
"""
_TOTALS_BY_ROLE = """
INSERT INTO usage_totals (
    id, created_at, project_id, iteration_id, stage_id, stage, role_id, user_id, model, day,
    calls, unpriced_calls, cost, input_tokens, cached_tokens, cache_write_tokens, output_tokens
)
SELECT
    min(c.id), min(c.created_at), c.project_id, c.iteration_id, c.stage_id, s.number, c.role_id, c.user_id, c.model,
    substr(CAST(c.created_at AS TEXT), 1, 10), count(*), count(*) - count(c.cost), coalesce(sum(c.cost), 0),
    sum(c.input_tokens), sum(c.cached_tokens), sum(c.cache_write_tokens), sum(c.output_tokens)
FROM model_calls c JOIN stages s ON s.id = c.stage_id
GROUP BY 3, 4, 5, 6, 7, 8, 9, 10
"""


def upgrade() -> None:
    op.add_column("roles", sa.Column("kit", sa.JSON(none_as_null=True), server_default="{}", nullable=False))
    op.add_column("roles", sa.Column("parent_id", sa.Text(), nullable=True))
    op.add_column("roles", sa.Column("collapsed", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("roles", sa.Column("x", sa.Double(), nullable=True))
    op.add_column("roles", sa.Column("y", sa.Double(), nullable=True))
    op.add_column("roles", sa.Column("source", sa.Text(), nullable=True))
    op.add_column("roles", sa.Column("deleted", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.execute(_ALL_UNDER_THE_LEADER)

    for table in ("attempts", "model_calls", "usage_totals"):
        op.add_column(table, sa.Column("role_id", sa.Text(), nullable=True))
    op.execute(_ROLES_OF_EARLIER_CALLS)
    op.execute("DELETE FROM usage_totals WHERE stage_id IS NOT NULL")
    op.execute(_TOTALS_BY_ROLE)
