"""Whose turn a document's work takes, and where a job that gave up its place carries on."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("documents", sa.Column("used_by", sa.Text))
    op.add_column("jobs", sa.Column("next_task", sa.Integer, nullable=False, server_default="0"))
