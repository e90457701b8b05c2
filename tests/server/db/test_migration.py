"""From the first release's schema to seats and results, on SQLite and on PostgreSQL."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from elements_game import Match, Seat
from elements_game.server.db import migrate
from elements_game.server.db.database import Database, parse_url
from elements_game.server.matches.rows import result_row, write_rounds
from elements_game.table.match import new_id

RELEASE = Path(__file__).parents[1] / "fixtures" / "0.1.0"
MADE_AT = 1_800_000_600
OLD_ROWS = "SELECT * FROM elements_matches ORDER BY id"
DYING = """
import os, sys, sqlalchemy as sa
from elements_game.server.db.database import Database, parse_url

def die(connection, cursor, statement, *_):
    if sys.argv[2] in statement:
        os._exit(9)

sa.event.listen(sa.Engine, "after_cursor_execute", die)
Database(parse_url(sys.argv[1]))
"""


@pytest.fixture
def released(tmp_path):
    """The rows of the release's own database."""
    copy = shutil.copy(RELEASE / "matches.db", tmp_path / "released.db")
    with sa.create_engine(f"sqlite:///{copy}", poolclass=sa.NullPool).connect() as db:
        table = sa.Table("elements_matches", sa.MetaData(), autoload_with=db)
        return [dict(row) for row in db.execute(sa.select(table)).mappings()]


def store_at_0001(url, rows):
    with sa.create_engine(parse_url(url), poolclass=sa.NullPool).begin() as db:
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", str(Path(migrate.__file__).parent / "migrations"))
        command.upgrade(config, "0001")
        db.execute(sa.insert(sa.Table("elements_matches", sa.MetaData(), autoload_with=db)), rows)


def test_matches_keep_their_seats_and_get_their_results(
    any_database, released, make_api, clock, sql, caplog
):
    caplog.set_level("INFO", "elements_game")
    store_at_0001(any_database, released)
    clock.now = MADE_AT + 5000
    anyone, players = make_api(database=any_database).create(), {}
    assert "Migrating matches: 0 of 8" in caplog.text
    for line in (RELEASE / "seats.jsonl").read_text(encoding="utf-8").splitlines():
        stored = json.loads(line)
        players[stored["case"]] = [anyone.at(stored["id"]).with_token(t) for t in stored["tokens"]]
        assert players[stored["case"]][0].view()["names"] == stored["view"]["names"]
    results = "SELECT outcome, ending, points, bot FROM elements_results WHERE seat = 1"
    assert set(sql(any_database, results)) == {
        ("called_off", "claimed", 0, None),
        ("won", "points", 6, None),
        ("won", "resigned", 0, "novice"),
    }
    north, south = players["running"]
    assert south.post("/claim").json()["key"] == "server.claim_early"
    assert north.move("P1")["pile"] == [1]
    assert players["finished"][0].view()["rematch_status"] == "waiting"
    players["rematch"][1].delete()
    assert players["finished"][0].view()["rematch"] is None


def test_the_results_are_those_that_the_server_would_store(any_database, released, make_api):
    rng, rows = Random(1), []
    for _ in range(150):
        game = Match(rng.choice([1, 2, 6])).deal(rng)
        for _ in range(rng.choice([0, 1, 2, 10, 200])):
            if not game.is_over:
                game = game.play(rng.choice(game.legal_moves()))
                game = game.deal(rng) if game.needs_deal else game
        resigned = None if game.is_over else rng.choice([None, 0, 1])
        changes = {"id": new_id(), "target": game.target, "rounds": write_rounds(game.rounds)}
        changes |= {"resigned": resigned, "claimed": resigned is not None and rng.random() < 0.5}
        changes |= {"rematch_id": rows[-1]["id"] if rows else new_id(), "rematch_by": 0}
        rows.append(released[0] | changes)
    damaged = released[0] | {"id": new_id(), "rounds": "a 111111 2 K"}
    store_at_0001(any_database, [*rows, damaged])
    api = make_api(database=any_database)
    loaded = api.run(api.wiring.repository.load_many, [row["id"] for row in rows])
    ended = [match for match in loaded.values() if match.result]
    query = sa.text("SELECT * FROM elements_results")
    stored = api.run(api.wiring.database.read, lambda db: db.execute(query).mappings().all())
    assert {(row["match_id"], row["seat"]): dict(row) for row in stored} == {
        (match.id, seat): result_row(match, seat, False) for match in ended for seat in Seat
    }
    assert {row["outcome"] for row in stored} == {"won", "lost", "called_off"}
    assert {match.rematch.id for match in loaded.values() if match.rematch} == {
        row["id"] for row in rows[:-1] if not loaded[row["id"]].result
    }
    assert damaged["id"] in api.run(api.wiring.repository.versions, [damaged["id"]])


@pytest.mark.parametrize("moment", ["INSERT INTO elements_seats", "DROP TABLE"])
def test_a_migration_that_is_killed_leaves_the_old_database_whole(
    any_database, released, sql, moment
):
    store_at_0001(any_database, released)
    before = sql(any_database, OLD_ROWS)
    assert subprocess.run([sys.executable, "-c", DYING, any_database, moment]).returncode == 9
    assert sql(any_database, OLD_ROWS) == before
    assert sql(any_database, "SELECT * FROM elements_version") == [("0001",)]
    Database(parse_url(any_database)).close()
    assert sql(any_database, "SELECT count(*) FROM elements_seats") == [(16,)]
