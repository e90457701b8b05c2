"""Open a database, run transactions off the event loop, and put its faults into plain words."""

import asyncio
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError
from elements_game.server.db import migrate
from elements_game.server.db.commits import SharedCommits
from elements_game.server.db.locks import afresh
from elements_game.server.db.news import take_announced
from elements_game.server.db.tables import site
from elements_game.server.errors import DatabaseError

T = TypeVar("T")

LOCK_SECONDS = 2.0
_QUEUE_SECONDS = 3.0
_POSTGRESQL_THREADS = 4

_SQLITE_FAULTS = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_LOCKED: "locked",
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_ERROR: "damaged",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
    sqlite3.SQLITE_IOERR: "unwritable",
}
_POSTGRESQL_FAULTS = {
    "55P03": "locked",
    "57014": "locked",
    "53100": "full",
    "XX001": "damaged",
    "XX002": "damaged",
    "42P01": "damaged",
    "25006": "unwritable",
    "42501": "unwritable",
}

log = logging.getLogger(__name__)


def parse_url(text: str) -> sa.URL:
    """The database that a host has named. Raises ElementsError."""
    scheme, _, rest = text.strip().partition("://")
    if scheme == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        # A path is taken as it is typed, even with `?` or `%` in it.
        return sa.URL.create("sqlite", database=str(Path(os.path.expanduser(rest[1:])).absolute()))
    if scheme not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise ElementsError("server.bad_database_url")
    if find_spec("psycopg") is None:
        raise ElementsError("server.postgresql_missing")
    try:
        return sa.make_url(f"postgresql+psycopg://{rest}")
    except (sa.exc.ArgumentError, ValueError):
        raise ElementsError("server.bad_database_url") from None


def sqlite_path(url: sa.URL) -> Path | None:
    """The file of an SQLite database, and None for PostgreSQL."""
    return Path(url.database or "") if url.drivername == "sqlite" else None


def existing_path(url: sa.URL) -> Path | None:
    """The SQLite file, or None for PostgreSQL. Raises ElementsError if it is missing."""
    path = sqlite_path(url)
    if path and not path.is_file():
        raise ElementsError("server.database_missing", where=describe(url))
    return path


def describe(url: sa.URL) -> str:
    """Where the database is, without any secret."""
    # Built from parts that cannot hold a password, even one with an unescaped `@`.
    host = (url.host or "").rpartition("@")[2] + (f":{url.port}" if url.port else "")
    return str(sqlite_path(url) or f"postgresql://{host}/{(url.database or '').rpartition('@')[2]}")


@contextmanager
def plain_faults() -> Iterator[None]:
    """Turn a driver's error into a DatabaseError, which keeps the original as its cause."""
    try:
        yield
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        fault = _SQLITE_FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
        fault = fault or _POSTGRESQL_FAULTS.get(getattr(cause, "sqlstate", ""), "unreachable")
        raise DatabaseError(f"server.database_{fault}") from cause
    except OSError as error:
        raise DatabaseError("server.database_unwritable") from error


@contextmanager
def naming(url: sa.URL) -> Iterator[None]:
    """For the host's eyes: say which database is at fault, and what its driver said."""
    try:
        with plain_faults():
            yield
    except DatabaseError as error:
        said = f" ({first_line(error.__cause__)})" if error.__cause__ else ""
        raise ElementsError(
            "server.cannot_use", where=describe(url), why=error, said=said
        ) from error


def first_line(error: BaseException) -> str:
    """A driver's message without its details, which can quote stored values."""
    return " ".join(str(error).partition("\n")[0].split())


class Database:
    """A database with the newest schema. Opening raises ElementsError if it cannot be used.

    `hear` is called with each topic that a transaction has announced, once it is committed.
    """

    def __init__(self, url: sa.URL, hear: Callable[[str], object] = lambda _: None) -> None:
        self.url, self._hear = url, hear
        self.path = sqlite_path(url)
        # SQLite is written through one connection: older versions have a rare fault with more.
        writers, readers = (1, 2) if self.path else (_POSTGRESQL_THREADS, _POSTGRESQL_THREADS)
        self._writing, self._reading = self._engine(writers), self._engine(readers + 1)
        self._writers = ThreadPoolExecutor(writers, "store-write")
        self._readers = ThreadPoolExecutor(readers, "store-read")
        self._long_reader = ThreadPoolExecutor(1, "store-long-read")
        self._commits = SharedCommits(partial(self._submit, self._writers, self._writing))
        self._last_fault: tuple[str, float] = ("", 0.0)
        try:
            with naming(url):
                self._open_sqlite(self.path) if self.path else self._open_postgresql()
                with self._reading.begin() as db:
                    named = sa.select(site.c.value).where(site.c.name == "id")
                    self.site_id: str = db.scalar(named) or ""
        except ElementsError:
            self.close()
            raise

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        """Run queries. Raises DatabaseError."""
        return await self._submit(self._readers, self._reading, work)

    async def read_long(self, work: Callable[[sa.Connection], T]) -> T:
        """Run queries that may take seconds. They wait for each other, and hold up no others."""
        return await self._submit(self._long_reader, self._reading, work)

    async def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run `work` wholly or not at all, and return once it is on disk. Raises DatabaseError."""
        work = partial(afresh, work)
        if self.path:
            with self._reporting():
                return await self._commits.write(work)
        return await self._submit(self._writers, self._writing, work)

    def close(self) -> None:
        """Finish the transactions that were begun, and disconnect."""
        self._long_reader.shutdown(cancel_futures=True)
        for threads, engine in ((self._readers, self._reading), (self._writers, self._writing)):
            threads.shutdown()
            engine.dispose()

    async def _submit(
        self, threads: ThreadPoolExecutor, engine: sa.Engine, work: Callable[[sa.Connection], T]
    ) -> T:
        asked = time.monotonic()

        def run() -> tuple[T, list[str]]:
            # Otherwise each request in the queue would wait out a lock of its own, in turn.
            if threads is not self._long_reader and time.monotonic() - asked > _QUEUE_SECONDS:
                raise DatabaseError("server.database_locked")
            with engine.begin() as connection:
                # Taken now, since a connection that is lost meanwhile would refuse to give it.
                notes = connection.info
                try:
                    if not self.path:
                        # For each transaction, since a pooler may give each another session.
                        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")
                    result = work(connection)
                finally:
                    topics = take_announced(notes)
            return result, topics

        with self._reporting():
            result, topics = await asyncio.get_running_loop().run_in_executor(threads, run)
        for topic in topics:
            self._hear(topic)
        return result

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            with plain_faults():
                yield
        except DatabaseError as error:
            key, when = self._last_fault
            if error.key != key or time.monotonic() - when > 60:
                self._last_fault = error.key, time.monotonic()
                said = first_line(error.__cause__ or error)
                log.error("%s: %s (%s)", describe(self.url), error, said)
            raise

    def _engine(self, connections: int) -> sa.Engine:
        engine = sa.create_engine(
            self.url,
            pool_size=connections,
            max_overflow=0,
            # Each use ends with a commit or a rollback of its own.
            pool_reset_on_return=None,
            pool_pre_ping=self.path is None,
            hide_parameters=True,
            connect_args={"timeout": LOCK_SECONDS} if self.path else postgresql_options(self.url),
        )
        sa.event.listen(engine, "connect", _set_up_sqlite if self.path else _set_up_postgresql)
        return engine

    def _open_sqlite(self, path: Path) -> None:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        with self._writing.connect() as connection:
            migrate.lock(connection, path)
            migrate.upgrade(connection)
            connection.commit()
            _switch_to_wal(connection)

    def _open_postgresql(self) -> None:
        with self._writing.begin() as connection:
            migrate.lock(connection, None)
            migrate.upgrade(connection)


def postgresql_options(url: sa.URL) -> dict[str, Any]:
    """Settings by which a dead connection is noticed in seconds, unless the URL has its own."""
    options = {
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "keepalives_count": 2,
        "tcp_user_timeout": 15_000,
        "client_encoding": "utf8",
    }
    own = {name: value for name, value in options.items() if name not in url.query}
    # A prepared statement belongs to one session, and a pooler changes those.
    return own | {"prepare_threshold": None}


def _switch_to_wal(connection: sa.Connection) -> None:
    # Unlike other statements, this one fails at once while another process writes.
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            with plain_faults():
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except DatabaseError as error:
            if error.key != "server.database_locked" or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")


def _set_up_postgresql(connection: Any, _: object) -> None:
    # A pooler can lend a session that listens, and psycopg would keep all that it hears.
    connection.add_notify_handler(lambda _: None)
