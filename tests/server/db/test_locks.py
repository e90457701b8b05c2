"""Rows are locked in one order."""

import pytest
import sqlalchemy as sa

from elements_game.server.db.locks import lock, note_locks
from elements_game.server.db.tables import clubs, matches, players


def test_a_lock_out_of_order_fails_its_transaction(make_api, any_database):
    api = make_api(database=any_database)
    api.http.post("api/players").raise_for_status()

    def write(work):
        return api.run(api.wiring.database.write, work)

    def in_order(db):
        note_locks(db, matches, [("a",)])
        first = lock(db, sa.select(players.c.id))
        note_locks(db, clubs, [("b",)])
        return len(first), lock(db, sa.select(players.c.id)) == first

    def club_first(db):
        note_locks(db, clubs, [("b",)])
        lock(db, sa.select(players.c.id))

    assert write(in_order) == (1, True)
    with pytest.raises(RuntimeError, match="players was locked too late"):
        write(club_first)
    assert write(in_order) == (1, True)
