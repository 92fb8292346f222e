"""Alembic runs this inside the locked transaction that `Database` opens."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
