"""Runs migrations on the connection, and in the transaction, that `storage.migrating` opened."""

from alembic import context

from papayoo_league.storage.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    transactional_ddl=True,
    render_item=context.config.attributes.get("render_item"),
)
context.run_migrations()
