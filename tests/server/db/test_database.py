"""A database that cannot be used gets a clear message, and stays as it is."""

import sqlite3
from contextlib import closing as closed

import pytest
import sqlalchemy as sa

from elements_game import ElementsError
from elements_game.server.db.database import Database, describe, parse_url


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr("elements_game.server.db.database.LOCK_SECONDS", 0.05)


def execute(url, *statements):
    with sa.create_engine(parse_url(url), poolclass=sa.NullPool).begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def newer(url, file):
    Database(parse_url(url)).close()
    execute(url, "UPDATE elements_version SET version_num = '9999'")


def scribbled(url, file):
    Database(parse_url(url)).close()
    file.write_bytes(file.read_bytes()[:-8192] + b"\x55" * 8192)


def cut_short(url, file):
    Database(parse_url(url)).close()
    file.write_bytes(file.read_bytes()[:6000])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "newer version"),
        (scribbled, "damaged"),
        (cut_short, "damaged"),
        (lambda url, file: file.write_text("a letter\n" * 500), "damaged"),
        (lambda url, file: file.write_text("x"), "damaged"),
        (lambda url, file: execute(url, "CREATE TABLE recipes (name)"), "not one of Elements"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone(elements, database, sqlite_file, spoil, message):
    spoil(database, sqlite_file)
    before = sqlite_file.read_bytes()
    status, _, err = elements("serve", "--port", 0, "--database", database)
    assert (status, len(err.splitlines())) == (1, 1)
    assert str(sqlite_file) in err
    assert message in err
    assert sqlite_file.read_bytes() == before


def test_a_newer_postgresql_database_is_refused(postgresql_url):
    newer(postgresql_url, None)
    with pytest.raises(ElementsError, match="newer version"):
        Database(parse_url(postgresql_url))


def test_postgresql_may_hold_other_tables_too(postgresql_url, make_api):
    execute(postgresql_url, "CREATE TABLE matches (result text)")
    assert make_api(database=postgresql_url).create().view()["status"] == "waiting"


def test_a_missing_postgresql_database_is_named_without_its_password(elements, postgresql_url):
    url = postgresql_url.replace("elements@", "elements:hush-hush@") + "_missing"
    status, _, err = elements("serve", "--port", 0, "--database", url)
    assert (status, len(err.splitlines())) == (1, 1)
    assert "does not exist" in err
    assert "hush" not in err


@pytest.mark.needs_module("psycopg")
@pytest.mark.parametrize(
    "url", ["postgres://north:hush@hush@db:5/club", "postgresql://db:5/club?password=hush"]
)
def test_a_description_holds_no_password(url):
    assert describe(parse_url(url)) == "postgresql://db:5/club"


def test_a_folder_is_no_database(tmp_path):
    with pytest.raises(ElementsError, match="cannot be written"):
        Database(parse_url(f"sqlite:///{tmp_path}"))


def test_a_path_is_taken_as_it_is_typed(tmp_path):
    file = tmp_path / "new folder" / "50% #1?.db"
    Database(parse_url(f"sqlite:///{file}")).close()
    assert file.stat().st_size > 0


def test_a_locked_file_stops_the_start(database, sqlite_file):
    with closed(sqlite3.connect(sqlite_file)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(ElementsError, match="locked"):
            Database(parse_url(database))


def test_a_lock_refuses_a_move_and_loses_nothing(make_api, any_database):
    north, _ = make_api(database=any_database).friends()
    before = north.view()
    with sa.create_engine(parse_url(any_database), poolclass=sa.NullPool).connect() as other:
        other.exec_driver_sql("UPDATE elements_matches SET version = version")
        refused = north.try_move("P6")
        assert (refused.status_code, refused.json()["key"]) == (503, "server.database_locked")
        assert refused.headers["retry-after"]
        assert north.view() == before
    assert north.move("P6")["pile"] == [6]


def test_a_full_disk_refuses_new_matches_and_keeps_the_old(api, caplog):
    def allow_pages(count):
        pragma = f"PRAGMA max_page_count = {count}"
        api.run(api.wiring.database.write, lambda db: db.exec_driver_sql(pragma).close())

    north, _ = api.friends()
    allow_pages(1)
    answers = [api.http.post("api/matches", json={"opponent": "friend"}) for _ in range(60)]
    assert (answers[-1].status_code, answers[-1].json()["key"]) == (503, "server.database_full")
    assert caplog.text.count("disk is full, so") == 1
    for answer in answers:
        assert north.with_token(None).at(answer.json().get("id", north.id)).view()
    allow_pages(10_000)
    assert api.create().view()["status"] == "waiting"
