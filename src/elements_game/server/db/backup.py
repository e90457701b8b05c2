"""Copy a database, as it is at one moment, to a new SQLite file while servers go on."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError
from elements_game.server.db import migrate
from elements_game.server.db.database import (
    LOCK_SECONDS,
    Database,
    existing_path,
    naming,
    plain_faults,
    postgresql_options,
)
from elements_game.server.db.tables import matches, metadata
from elements_game.server.errors import DatabaseError

DRAFT = ".part"


def back_up(source: sa.URL, target: Path) -> int:
    """Write the copy and count its matches. The source is neither changed nor migrated.

    The copy gets its name only once it is whole and checked. Raises ElementsError.
    """
    if target.exists() or target.is_symlink():
        raise ElementsError("server.backup_exists", path=target)
    try:
        with _draft_of(target) as draft, naming(source), _blaming_full_disk_on(target):
            path = existing_path(source)
            _copy_sqlite(path, draft) if path else _copy_postgresql(source, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = DELETE")
                check(copy)
                return int(copy.execute(f"SELECT count(*) FROM {matches.name}").fetchone()[0])
    except OSError as error:
        raise ElementsError("server.backup_unwritable", path=target, why=error.strerror) from None


def copy_file(path: Path, copy: sqlite3.Connection) -> None:
    """Fill `copy` from an SQLite file of ours, which may be in use."""
    address = f"{path.as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, timeout=LOCK_SECONDS, uri=True)) as source:
        # The read fixes the moment, and fails on a lock for which `backup` would wait for ever.
        source.execute("BEGIN")
        tables = source.execute("SELECT name FROM sqlite_master").fetchall()
        if (migrate.VERSION_TABLE,) not in tables:
            raise DatabaseError("server.database_foreign")
        source.backup(copy)


def copy_rows(reading: sa.Connection, writing: sa.Connection) -> None:
    """Replace the rows of every table. Both databases have the newest schema."""
    for table in metadata.sorted_tables:
        writing.execute(sa.delete(table))
        rows = reading.execute(sa.select(table).execution_options(yield_per=1000))
        for batch in rows.mappings().partitions():
            writing.execute(sa.insert(table), [dict(row) for row in batch])


def check(copy: sqlite3.Connection) -> None:
    """Raises DatabaseError unless every page and index is sound."""
    if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DatabaseError("server.database_damaged")


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """A file that becomes the target if all goes well. It replaces one that a kill has left."""
    draft = target.with_name(target.name + DRAFT)

    def discard() -> None:
        # With SQLite's own files beside it.
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(f"{draft}{suffix}").unlink(missing_ok=True)

    discard()
    try:
        draft.touch(mode=0o600, exist_ok=False)
        yield draft
        draft.rename(target)
    finally:
        discard()


@contextmanager
def _blaming_full_disk_on(target: Path) -> Iterator[None]:
    try:
        with plain_faults():
            yield
    except DatabaseError as error:
        if error.key != "server.database_full":
            raise
        why = os.strerror(errno.ENOSPC)
        raise ElementsError("server.backup_unwritable", path=target, why=why) from None


def _copy_sqlite(path: Path, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy_file(path, copy)


def _copy_postgresql(url: sa.URL, draft: Path) -> None:
    draft_url = sa.URL.create("sqlite", database=str(draft))
    Database(draft_url).close()
    source = sa.create_engine(url, poolclass=sa.NullPool, connect_args=postgresql_options(url))
    copy = sa.create_engine(draft_url, poolclass=sa.NullPool, hide_parameters=True)
    # One snapshot for all tables, so that no match is copied without its seats or its result.
    one_moment = source.execution_options(isolation_level="REPEATABLE READ")
    with one_moment.connect() as reading, copy.begin() as writing:
        if migrate.revision(reading) != migrate.revision(writing):
            raise DatabaseError("server.backup_other_version")
        copy_rows(reading, writing)
