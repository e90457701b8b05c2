"""The queries for matches, on SQLite and on PostgreSQL."""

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
from elements_game.server.db.database import Database, _switch_to_wal, parse_url
from elements_game.server.db.migrate import VERSION_TABLE
from elements_game.server.db.tables import matches, metadata
from elements_game.server.errors import DatabaseError
from elements_game.server.matches.repository import MatchRepository
from elements_game.table.clock import Moment
from elements_game.table.match import OnlineMatch, Rematch, Terms, new_id
from elements_game.table.occupants import Bot, Person

run = asyncio.run
NORTH, SOUTH = Person("North", "1" * 64), Person("Süd 🌊", "2" * 64)
NOW = Moment(100.25, 7.5)
WAITING = {"guest": Seat.B, "waiting": True}


@pytest.fixture
def store(any_database, closing):
    database = Database(parse_url(any_database))
    closing.callback(database.close)
    return MatchRepository(database, lease_seconds=10)


def added(store, other=SOUTH, starter=0, target=6, **more):
    match = OnlineMatch.deal((NORTH, other), Terms(target, 90, starter), None, Random(1), NOW)
    match = replace(match, **more)
    run(store.add(match))
    return match


def following(match, **changes):
    return replace(match, version=match.version + 1, **changes)


@pytest.mark.parametrize("target", [1, 30])
def test_a_match_comes_back_as_it_was_saved_after_every_move(store, target):
    async def play_out(match, rng):
        while (seat := match.turn) is not None:
            move = rng.choice(match.game.legal_moves())
            before, match = match, following(match.play(seat, match.version, move, rng, NOW))
            assert await store.save(before, match)
            assert await store.load(match.id) == match

    run(play_out(added(store, target=target), Random(target)))


def test_every_field_is_kept(store):
    match = added(
        store,
        seats=(Bot("novice"), None),
        game=Match().deal(Random(1)).resign(0),
        one_device=True,
        claimed=True,
        stand_in=True,
        removed_by=frozenset([Seat.B]),
        rematch=Rematch(new_id(), Seat.A, 5.5),
        rematch_of=new_id(),
        updated_at=1_800_000_000.123456,
        guest=Seat.A,
        waiting=True,
    )
    assert run(store.load_many([match.id, new_id()])) == {match.id: match}


def test_of_two_endings_of_one_version_the_second_leaves_nothing_behind(store, any_database, sql):
    match, finished = added(store), []
    store.finishers.append(lambda db, ended: finished.append(ended.result.winner))

    async def race():
        endings = [following(match.resign(seat, NOW)) for seat in (*Seat, *Seat)]
        return await asyncio.gather(*(store.save(match, ended) for ended in endings))

    assert sorted(run(race())) == [False, False, False, True]
    winner = run(store.load(match.id)).result.winner
    assert not run(store.remove(match.id, version=0))
    assert run(store.remove(match.id, version=1))
    assert sql(any_database, "SELECT * FROM elements_seats") == []
    won = sql(any_database, "SELECT seat FROM elements_results WHERE outcome = 'won'")
    assert (won, finished) == ([(winner,)], [winner])


def test_a_match_ends_together_with_its_result_or_not_at_all(store, any_database, sql):
    match = added(store)
    store.finishers.append(lambda db, _: db.exec_driver_sql("SELECT * FROM no_such_table"))
    with pytest.raises(DatabaseError):
        run(store.save(match, following(match.resign(Seat.A, NOW))))
    assert run(store.load(match.id)) == match
    assert sql(any_database, "SELECT * FROM elements_results") == []


def test_writes_that_queue_up_share_a_commit_and_fail_alone(database, closing):
    store, commits = MatchRepository(Database(parse_url(database))), []
    closing.callback(store.database.close)
    first = added(store)
    others = [replace(first, id=new_id()) for _ in range(5)]

    def note(connection):
        commits.append(connection)

    sa.event.listen(sa.Engine, "commit", note)
    closing.callback(sa.event.remove, sa.Engine, "commit", note)

    async def add_all(match):
        return await asyncio.gather(*map(store.add, match), return_exceptions=True)

    answers = run(add_all([*others[:2], first, *others[2:]]))
    assert isinstance(answers.pop(2), DatabaseError)
    assert (answers, len(commits)) == ([True] * 5, 1)
    assert [run(store.load(match.id)) for match in others] == others


def test_a_bots_turn_goes_to_one_taker_once_its_lease_is_out(store):
    match = added(store, Bot("novice"), starter=1)
    added(store, Bot("novice"), starter=0), added(store, starter=1)
    assert run(store.take_bot_turns(110, 10)) == []
    run(store.renew_bot_turns([match.id], 110))
    assert run(store.take_bot_turns(119, 10)) == []

    async def race():
        return await asyncio.gather(*[store.take_bot_turns(120, 10) for _ in range(4)])

    assert sorted(run(race())) == [[], [], [], [match.id]]
    assert run(store.take_bot_turns(0, 10, early=True)) == [match.id]


def test_removal_goes_on_past_one_batch(store, monkeypatch):
    monkeypatch.setattr("elements_game.server.matches.repository._BATCH", 2)
    ids = [added(store, **WAITING).id for _ in range(5)]
    kept = [added(store).id, added(store, created_at=300, updated_at=300, **WAITING).id]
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
    store, plans = MatchRepository(Database(parse_url(database))), []
    closing.callback(store.database.close)
    match = added(store, Bot("novice"), starter=1)
    added(store, **WAITING)

    def explain(_, cursor, statement, parameters, *__):
        if not statement.startswith("INSERT"):
            plans.extend(cursor.execute(f"EXPLAIN QUERY PLAN {statement}", parameters).fetchall())

    sa.event.listen(sa.Engine, "before_cursor_execute", explain)
    closing.callback(sa.event.remove, sa.Engine, "before_cursor_execute", explain)
    run(store.load(match.id)), run(store.load_many([match.id])), run(store.versions([match.id]))
    (
        run(store.save(match, following(match.resign(Seat.A, NOW)))),
        run(store.renew_bot_turns([match.id], 0)),
    )
    run(store.take_bot_turns(1000, 10)), run(store.remove_invitations(1000))
    assert len(plans) >= 9
    assert [plan[-1] for plan in plans if not plan[-1].startswith("SEARCH")] == []
