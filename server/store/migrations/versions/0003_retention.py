"""When each document was last used, and which document a working copy belongs to."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("documents", sa.Column("used_at", sa.Double))
    op.add_column("working_copies", sa.Column("document", sa.Text))
    # Retention counts from this upgrade for whatever is already here.
    op.execute(sa.text("UPDATE documents SET used_at = :now").bindparams(now=time.time()))
