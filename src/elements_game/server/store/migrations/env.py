"""Run by Alembic, inside the transaction that `schema.upgrade` has opened and locked."""

from alembic import context

from elements_game.server.store.schema import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
context.run_migrations()
