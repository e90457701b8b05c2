"""One transaction's trouble is its own, also through a restart and through a pooler."""

import asyncio
import os
import socket
import subprocess
import tempfile
import threading
from contextlib import closing as closed
from pathlib import Path

import pytest
import sqlalchemy as sa

from elements_game.server.db.database import Database, parse_url
from elements_game.server.db.tables import site
from elements_game.server.errors import DatabaseError
from elements_game.table.refusals import ConflictError

POOLER = """
[databases]
* = host=127.0.0.1 port={database}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def test_a_write_that_fails_is_undone_alone(any_database, sql):
    def work(number, db):
        db.execute(sa.insert(site), {"name": f"row {number}", "value": "new"})
        if number == 2:
            raise ConflictError("server.stale")
        if number == 5:
            db.execute(sa.insert(site), {"name": "id", "value": "twice"})
        return number

    async def write_all(database):
        writes = (database.write(lambda db, n=n: work(n, db)) for n in range(8))
        return await asyncio.gather(*writes, return_exceptions=True)

    with closed(Database(parse_url(any_database))) as database:
        results = asyncio.run(write_all(database))
    assert (type(results.pop(5)), type(results.pop(2))) == (DatabaseError, ConflictError)
    assert results == [0, 1, 3, 4, 6, 7]
    stored = sql(any_database, "SELECT name FROM elements_site WHERE value = 'new' ORDER BY name")
    assert stored == [(f"row {number}",) for number in results]


def test_long_reads_wait_for_each_other_and_hold_up_nobody(database, monkeypatch):
    done = threading.Event()

    async def read(database):
        long = [asyncio.create_task(database.read_long(lambda _: done.wait(30))) for _ in range(8)]
        await asyncio.sleep(0)
        assert await database.read(lambda db: db.scalar(sa.select(1))) == 1
        assert not any(task.done() for task in long)
        monkeypatch.setattr("elements_game.server.db.database._QUEUE_SECONDS", 0)
        done.set()
        assert await asyncio.gather(*long) == [True] * 8

    with closed(Database(parse_url(database))) as opened:
        asyncio.run(read(opened))


def test_a_restart_in_the_middle_of_a_transaction_is_a_503(make_api, postgresql, postgresql_url):
    def restart(db):
        postgresql.stop()
        postgresql.start()
        db.execute(sa.select(site))

    api = make_api(database=postgresql_url)
    north, _ = api.friends()
    with pytest.raises(DatabaseError, match="does not answer"):
        api.run(api.wiring.database.write, restart)
    assert north.move("P6")["pile"] == [6]


@pytest.fixture
def pooled_url(need, postgresql, postgresql_url, free_port, closing, wait_for):
    """The database through PgBouncer, which gives each transaction another session."""
    port, folder = free_port(), Path(closing.enter_context(tempfile.TemporaryDirectory()))
    folder.chmod(0o755)
    (folder / "users").write_text('"elements" ""\n')
    (folder / "pooler.ini").write_text(POOLER.format(database=postgresql.port, port=port))
    command = [need.program("pgbouncer"), "--quiet", "pooler.ini"]
    user = "nobody" if os.geteuid() == 0 else None
    closing.callback(closing.enter_context(subprocess.Popen(command, cwd=folder, user=user)).kill)

    def listens():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    wait_for(listens)
    return postgresql_url.replace(f":{postgresql.port}/", f":{port}/")


def test_two_servers_play_through_a_pooler(pooled_url, make_live_api):
    here, there = (make_live_api(database=pooled_url) for _ in range(2))
    for _ in range(10):
        north, south = here.friends()
        with south.through(there).stream() as events:
            north.move("P6")
            assert events.view(lambda view: view["pile"])["pile"] == [6]
