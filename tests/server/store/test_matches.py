"""The store's queries, on SQLite and on PostgreSQL."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from threading import Timer

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from elements_game import Match, Seat
from elements_game.server.errors import DatabaseError
from elements_game.server.hosted import HostedMatch, new_id
from elements_game.server.players import Player
from elements_game.server.store.database import Database, _switch_to_wal, parse_url
from elements_game.server.store.matches import Store
from elements_game.server.store.rows import matches, metadata
from elements_game.server.store.schema import VERSION_TABLE

run = asyncio.run
PLAYERS = Player("North", "1" * 64), Player("Süd 🌊", "2" * 64)


@pytest.fixture
def store(any_database, closing):
    database = Database(parse_url(any_database))
    closing.callback(database.close)
    return Store(database, lease_seconds=10)


def added(store, opponent="friend", starter=0, **more):
    match = Match().deal(Random(1), starter)
    hosted = replace(HostedMatch(new_id(), opponent, PLAYERS, match, 100.25, 100.25), **more)
    run(store.add(hosted))
    return hosted


@pytest.mark.parametrize("target", [1, 30])
def test_a_match_comes_back_as_it_was_saved_after_every_move(store, target):
    rng = Random(target)
    hosted = added(store, match=Match(target).deal(rng))

    async def play_out(hosted):
        while (seat := hosted.turn) is not None:
            played = hosted.play(seat, hosted.version, rng.choice(hosted.match.legal_moves()), rng)
            hosted = replace(played, version=hosted.version + 1)
            assert await store.save(hosted)
            assert await store.load(hosted.id) == hosted

    run(play_out(hosted))


def test_every_field_is_kept(store):
    hosted = added(
        store,
        match=Match().deal(Random(1)).resign(0),
        waiting_for=Seat.A,
        claimed=True,
        stand_in=True,
        rematch_id=new_id(),
        rematch_by=Seat.A,
        updated_at=1_800_000_000.123456,
    )
    assert run(store.load_many([hosted.id, new_id()])) == {hosted.id: hosted}


def test_of_two_writes_to_one_version_the_second_leaves_nothing_behind(store):
    hosted = replace(added(store), version=1)
    rematches = [replace(hosted, id=new_id()) for _ in range(4)]

    async def race():
        saves = [store.save(replace(hosted, rematch_id=new.id), new) for new in rematches]
        return await asyncio.gather(*saves)

    assert sorted(run(race())) == [False, False, False, True]
    stored = run(store.versions([rematch.id for rematch in rematches]))
    assert list(stored) == [run(store.load(hosted.id)).rematch_id]
    assert not run(store.remove(hosted.id, version=0))
    assert run(store.remove(hosted.id, version=1))
    assert not run(store.save(replace(hosted, version=2)))


def test_writes_that_queue_up_share_a_commit_and_its_fate(database, closing):
    store, commits = Store(Database(parse_url(database))), []
    closing.callback(store.database.close)
    first = added(store)
    others = [replace(first, id=new_id()) for _ in range(5)]

    def note(connection):
        commits.append(connection)

    sa.event.listen(sa.Engine, "commit", note)
    closing.callback(sa.event.remove, sa.Engine, "commit", note)

    async def add_all(hosted):
        return await asyncio.gather(*map(store.add, hosted), return_exceptions=True)

    assert {type(error) for error in run(add_all([*others, first]))} == {DatabaseError}
    assert run(add_all(others)) == [None] * 5
    assert len(commits) == 1


def test_a_bots_turn_goes_to_one_taker_once_its_lease_is_out(store):
    hosted = added(store, "novice", starter=1)
    added(store, "novice", starter=0), added(store, "friend", starter=1)
    assert run(store.take_bot_turns(110, 10)) == []
    run(store.renew_bot_turns([hosted.id], 110))
    assert run(store.take_bot_turns(119, 10)) == []

    async def race():
        return await asyncio.gather(*[store.take_bot_turns(120, 10) for _ in range(4)])

    assert sorted(run(race())) == [[], [], [], [hosted.id]]
    assert run(store.take_bot_turns(0, 10, early=True)) == [hosted.id]


def test_removal_goes_on_past_one_batch(store, monkeypatch):
    monkeypatch.setattr("elements_game.server.store.matches._BATCH", 2)
    ids = [added(store, waiting_for=Seat.B).id for _ in range(5)]
    kept = [added(store).id, added(store, waiting_for=Seat.B, created_at=300, updated_at=300).id]
    assert run(store.remove_invitations(200)) == 5
    assert run(store.versions(ids + kept)).keys() == set(kept)
    assert run(store.remove_idle(200)) == 1


def test_one_damaged_match_harms_no_other(store):
    damaged, sound = added(store), added(store)
    spoil = sa.update(matches).where(matches.c.id == damaged.id).values(rounds="a 111111 2 K")
    run(store.database.write(lambda db: db.execute(spoil).close()))
    with pytest.raises(DatabaseError, match="match is damaged"):
        run(store.load(damaged.id))
    assert run(store.load_many([damaged.id, sound.id])) == {sound.id: sound}


def test_the_migrations_make_the_table_that_the_code_expects(store):
    def differences(db):
        context = MigrationContext.configure(db, opts={"version_table": VERSION_TABLE})
        return compare_metadata(context, metadata)

    assert run(store.database.read(differences)) == []


def test_servers_that_start_together_migrate_once(any_database, caplog):
    caplog.set_level("INFO", "elements_game")
    with ThreadPoolExecutor(4) as threads:
        for database in threads.map(Database, [parse_url(any_database)] * 4):
            database.close()
    assert caplog.text.count("Migrated") == 1


def test_the_switch_to_wal_waits_for_another_starting_server(tmp_path):
    other = sqlite3.connect(tmp_path / "new.db", check_same_thread=False)
    other.executescript("CREATE TABLE anything (x); BEGIN IMMEDIATE")
    engine = sa.create_engine(f"sqlite:///{tmp_path / 'new.db'}", poolclass=sa.NullPool)
    with engine.connect() as connection:
        Timer(0.1, other.close).start()
        _switch_to_wal(connection)
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_no_routine_query_reads_the_whole_table(database, closing):
    store, plans = Store(Database(parse_url(database))), []
    closing.callback(store.database.close)
    hosted = added(store, "novice", starter=1, waiting_for=None)
    added(store, waiting_for=Seat.B)

    def explain(_, cursor, statement, parameters, *__):
        plans.extend(cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall())

    sa.event.listen(sa.Engine, "before_cursor_execute", explain)
    closing.callback(sa.event.remove, sa.Engine, "before_cursor_execute", explain)
    run(store.load(hosted.id)), run(store.load_many([hosted.id])), run(store.versions([hosted.id]))
    run(store.save(replace(hosted, version=1))), run(store.renew_bot_turns([hosted.id], 0))
    run(store.take_bot_turns(1000, 10)), run(store.remove_invitations(1000))
    assert len(plans) >= 9
    assert [plan[-1] for plan in plans if not plan[-1].startswith("SEARCH")] == []
