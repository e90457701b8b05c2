"""Bring a backup of any version into an empty database of either kind."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError
from elements_game.server.db import migrate
from elements_game.server.db.backup import check, copy_file, copy_rows
from elements_game.server.db.database import (
    LOCK_SECONDS,
    describe,
    existing_path,
    naming,
    plain_faults,
    postgresql_options,
    sqlite_path,
)
from elements_game.server.db.tables import matches, metadata, site, uptime
from elements_game.server.errors import DatabaseError

# A server fills these by itself, before anyone has played.
_BOOKKEEPING = (site, uptime)


def restore(backup: Path, target: sa.URL) -> int:
    """Copy every table in one transaction, and count the matches. The backup is only read.

    Raises ElementsError, and then the target is as it was.
    """
    with _migrated(backup.absolute()) as reading, naming(target), _locked(target) as writing:
        for table in metadata.sorted_tables:
            if table not in _BOOKKEEPING and writing.execute(sa.select(table).limit(1)).first():
                raise ElementsError("host.restore_not_empty", where=describe(target))
        alive_at = writing.scalar(sa.select(uptime.c.alive_at))
        copy_rows(reading, writing)
        if alive_at is not None:
            # A server that runs already has seen no outage, and would let the clocks run out.
            behind = sa.update(uptime).where(uptime.c.alive_at < alive_at)
            downtime = uptime.c.downtime + alive_at - uptime.c.alive_at
            writing.execute(behind.values(alive_at=alive_at, downtime=downtime))
        return writing.execute(sa.select(sa.func.count()).select_from(matches)).scalar_one()


@contextmanager
def _migrated(backup: Path) -> Iterator[sa.Connection]:
    """A checked copy with the newest schema."""
    url = sa.URL.create("sqlite", database=str(backup))
    existing_path(url)
    # Without a name it is a temporary file, which SQLite removes however the process ends.
    with closing(sqlite3.connect("")) as copy:
        engine = sa.create_engine(url, creator=lambda: copy, hide_parameters=True)
        with engine.connect() as connection:
            with naming(url), _naming_damaged(backup):
                copy_file(backup, copy)
                check(copy)
                migrate.upgrade(connection)
            yield connection


@contextmanager
def _naming_damaged(backup: Path) -> Iterator[None]:
    """The usual advice would be to restore a backup."""
    try:
        with plain_faults():
            yield
    except DatabaseError as error:
        if error.key != "server.database_damaged":
            raise
        raise ElementsError("host.restore_damaged", path=backup) from None


@contextmanager
def _locked(url: sa.URL) -> Iterator[sa.Connection]:
    """A transaction with the newest schema, beside which no server can write."""
    if (path := sqlite_path(url)) and not path.exists():
        _create(path)
    options = {"timeout": LOCK_SECONDS} if path else postgresql_options(url)
    engine = sa.create_engine(
        url, poolclass=sa.NullPool, connect_args=options, hide_parameters=True
    )
    with engine.begin() as connection:
        migrate.lock(connection, path)
        migrate.upgrade(connection)
        if not path:
            connection.exec_driver_sql(f"LOCK {', '.join(metadata.tables)} IN EXCLUSIVE MODE")
        yield connection


def _create(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    # Root restores for a service, which owns the folder and must be able to write the file.
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        os.chown(path, folder.st_uid, folder.st_gid)
