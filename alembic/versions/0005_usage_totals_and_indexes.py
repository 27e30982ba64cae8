"""Usage totals and indexes"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TOTALS_OF_EARLIER_CALLS = """
INSERT INTO usage_totals (
    id, created_at, project_id, iteration_id, stage_id, stage, user_id, model, day,
    calls, unpriced_calls, cost, input_tokens, cached_tokens, cache_write_tokens, output_tokens
)
SELECT
    min(c.id), min(c.created_at), c.project_id, c.iteration_id, c.stage_id, s.number, c.user_id, c.model,
    substr(CAST(c.created_at AS TEXT), 1, 10), count(*), count(*) - count(c.cost), coalesce(sum(c.cost), 0),
    sum(c.input_tokens), sum(c.cached_tokens), sum(c.cache_write_tokens), sum(c.output_tokens)
FROM model_calls c LEFT JOIN stages s ON s.id = c.stage_id
GROUP BY 3, 4, 5, 6, 7, 8, 9
"""


def upgrade() -> None:
    op.create_table(
        "usage_totals",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("iteration_id", sa.Text(), nullable=False),
        sa.Column("stage_id", sa.Text(), nullable=True),
        sa.Column("stage", sa.Integer(), nullable=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("calls", sa.Integer(), nullable=False),
        sa.Column("unpriced_calls", sa.Integer(), nullable=False),
        sa.Column("cost", sa.Double(), nullable=False),
        sa.Column("input_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cached_tokens", sa.BigInteger(), nullable=False),
        sa.Column("cache_write_tokens", sa.BigInteger(), nullable=False),
        sa.Column("output_tokens", sa.BigInteger(), nullable=False),
        sa.Column("project_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["iteration_id"], ["iterations.id"], name=op.f("fk_usage_totals_iteration_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["project_id"], ["projects.id"], name=op.f("fk_usage_totals_project_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_usage_totals_user_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_usage_totals")),
    )
    with op.batch_alter_table("usage_totals", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_usage_totals_iteration_id_day"), ["iteration_id", "day"], unique=False)
        batch_op.create_index(batch_op.f("ix_usage_totals_project_id"), ["project_id"], unique=False)

    with op.batch_alter_table("attempts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_attempts_end"), ["end"], unique=False)
        batch_op.create_index(batch_op.f("ix_attempts_worker_id"), ["worker", "id"], unique=False)

    with op.batch_alter_table("documents", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_documents_project_id"))
        batch_op.create_index(batch_op.f("ix_documents_project_id_id"), ["project_id", "id"], unique=False)

    with op.batch_alter_table("events", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_events_actor_project_id_id"),
            ["actor", "project_id", "id"],
            unique=False,
            sqlite_where=sa.text("actor IS NOT NULL"),
            postgresql_where=sa.text("actor IS NOT NULL"),
        )
        batch_op.create_index(
            batch_op.f("ix_events_task_id_project_id_id"),
            ["task_id", "project_id", "id"],
            unique=False,
            sqlite_where=sa.text("task_id IS NOT NULL"),
            postgresql_where=sa.text("task_id IS NOT NULL"),
        )
        batch_op.create_index(batch_op.f("ix_events_type_project_id_id"), ["type", "project_id", "id"], unique=False)

    with op.batch_alter_table("model_calls", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_model_calls_project_id"))
        batch_op.create_index(
            batch_op.f("ix_model_calls_project_id_created_at"), ["project_id", "created_at"], unique=False
        )

    with op.batch_alter_table("tasks", schema=None) as batch_op:
        batch_op.drop_index(batch_op.f("ix_tasks_project_id"))
        batch_op.create_index(batch_op.f("ix_tasks_project_id_id"), ["project_id", "id"], unique=False)

    op.execute(_TOTALS_OF_EARLIER_CALLS)
