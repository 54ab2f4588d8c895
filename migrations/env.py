"""Alembic's entry point. `letopis.store.schema` hands it a connection whose transaction holds the migration lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
