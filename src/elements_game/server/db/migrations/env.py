"""Run by Alembic, inside the transaction that `migrate.upgrade` has opened and locked."""

from alembic import context

from elements_game.server.db.migrate import VERSION_TABLE

context.configure(
    connection=context.config.attributes["connection"],
    version_table=VERSION_TABLE,
    transactional_ddl=True,
)
context.run_migrations()
