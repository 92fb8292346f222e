"""Records kept with a document, and its consent to search."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("documents", sa.Column("search_allowed_at", sa.Text))
    op.create_table(
        "records",
        sa.Column("document", sa.Text),
        sa.Column("name", sa.Text),
        sa.Column("record", sa.JSON, nullable=False),
        sa.Column("kept_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("document", "name", name="pk_records"),
    )
