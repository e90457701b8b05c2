"""Tell whose database this is and of which version, and bring it up to date."""

import logging
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from elements_game.server.errors import DatabaseError

VERSION_TABLE = "elements_version"

_LOCK = 0x656C656D
_SMALLEST_SQLITE_FILE = 512

log = logging.getLogger(__name__)


def revision(connection: sa.Connection) -> str | None:
    """The version of the schema, or None if the database holds none of ours."""
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    return context.get_current_revision()


def lock(connection: sa.Connection, file: Path | None) -> None:
    """Keep other processes from migrating until the commit. `file` is None for PostgreSQL.

    Raises DatabaseError for a damaged file.
    """
    if file is None:
        connection.exec_driver_sql("SET LOCAL lock_timeout = '60s'")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_LOCK)))
        return
    # SQLite would take a very short file for an empty one, and write over it.
    short = 0 < file.stat().st_size < _SMALLEST_SQLITE_FILE
    if short or connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
        raise DatabaseError("server.database_damaged")
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def upgrade(connection: sa.Connection) -> None:
    """Apply the migrations that are due. The caller holds the `lock` and commits.

    Raises DatabaseError, before any write, for a newer database or another program's file.
    """
    config = Config(attributes={"connection": connection})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    current, newest = revision(connection), known[0]
    if current is None:
        # A PostgreSQL database may well be shared. A file with other tables is a slip.
        if connection.dialect.name == "sqlite" and sa.inspect(connection).get_table_names():
            raise DatabaseError("server.database_foreign")
    elif current not in known:
        raise DatabaseError("server.database_newer")
    if current != newest:
        command.upgrade(config, "head")
        log.info("Migrated the database to schema %s", newest)
