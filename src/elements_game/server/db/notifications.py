"""Hear of the changes that other processes commit to PostgreSQL."""

import logging
import threading
from collections.abc import Callable

import psycopg
import sqlalchemy as sa

from elements_game.server.db.database import first_line, postgresql_options
from elements_game.server.db.news import CHANNEL, read_notice

_RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Notifications(threading.Thread):
    """Calls `changed(topic, version)` for each commit, and reconnects by itself.

    PostgreSQL does not repeat what was sent while the connection was down, so `connected`
    must read again whatever matters. Both are called on this thread.
    """

    def __init__(
        self,
        url: sa.URL,
        changed: Callable[[str, int | None], object],
        connected: Callable[[], object],
    ) -> None:
        super().__init__(name="store-listen", daemon=True)
        self._engine = sa.create_engine(
            url, poolclass=sa.NullPool, connect_args=postgresql_options(url) | {"autocommit": True}
        )
        self._changed, self._connected = changed, connected
        self._stopping = threading.Event()
        self._lost = False

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen()
            except (psycopg.Error, sa.exc.DBAPIError) as error:
                if not self._lost:
                    log.warning("Lost the database's notifications: %s", first_line(error))
                self._lost = True
                self._stopping.wait(_RETRY_SECONDS)

    def stop(self) -> None:
        """Disconnect, and return when no more calls can come."""
        self._stopping.set()
        self.join()

    def _listen(self) -> None:
        pooled = self._engine.raw_connection()
        try:
            connection = pooled.driver_connection
            assert isinstance(connection, psycopg.Connection)
            connection.execute(f"LISTEN {CHANNEL}")
            if self._lost:
                log.info("The database's notifications are back")
            self._lost = False
            self._connected()
            while not self._stopping.is_set():
                for notification in connection.notifies(timeout=0.2):
                    self._changed(*read_notice(notification.payload))
        finally:
            pooled.invalidate()
