"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "documents",
        sa.Column("id", sa.Text),
        sa.Column("original", sa.Text),
        sa.Column("marked", sa.Boolean, nullable=False),
        sa.Column("llm_allowed_at", sa.Text),
        sa.PrimaryKeyConstraint("id", name="pk_documents"),
    )
    op.create_table(
        "contents",
        sa.Column("digest", sa.Text),
        sa.Column("stored_at", sa.Double, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_contents"),
    )
    op.create_table(
        "readings",
        sa.Column("digest", sa.Text),
        sa.Column("reader_version", sa.Integer),
        sa.Column("stored_at", sa.Double, nullable=False),
        sa.Column("source", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("digest", "reader_version", name="pk_readings"),
    )
    op.create_table(
        "sources",
        sa.Column("id", sa.Text),
        sa.Column("document", sa.Text, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False, index=True),
        sa.Column("digest", sa.Text, index=True),
        sa.Column("entry", sa.JSON, nullable=False),
        sa.Column("added_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_sources"),
    )
    op.create_table(
        "citations",
        sa.Column("document", sa.Text),
        sa.Column("key", sa.Text),
        sa.Column("citation", sa.JSON, nullable=False),
        sa.Column("cited_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("document", "key", name="pk_citations"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text),
        sa.Column("document", sa.Text, nullable=False, index=True),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False, index=True),
        sa.Column("activity", sa.JSON, nullable=False),
        sa.Column("failure", sa.JSON),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    op.create_table(
        "tasks",
        sa.Column("job", sa.Text, sa.ForeignKey("jobs.id", name="fk_tasks_job", ondelete="CASCADE")),
        sa.Column("position", sa.Integer),
        sa.Column("task", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("job", "position", name="pk_tasks"),
    )
    op.create_table(
        "workers",
        sa.Column("id", sa.Text),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("preparing", sa.JSON),
        sa.PrimaryKeyConstraint("id", name="pk_workers"),
    )
    op.create_table(
        "working_copies",
        sa.Column("id", sa.Text),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_working_copies"),
    )
    op.create_table(
        "locks",
        sa.Column("name", sa.Text),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_locks"),
    )
    op.create_table(
        "secrets",
        sa.Column("name", sa.Text),
        sa.Column("value", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_secrets"),
    )
