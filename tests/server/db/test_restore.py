"""`elements restore`: every table arrives whole, or nothing does."""

import gzip
import os
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa

from elements_game.server.db import restore
from elements_game.server.db.database import Database, parse_url
from elements_game.server.db.tables import metadata

RELEASES = sorted(Path(__file__).parents[1].glob("fixtures/*.*.*/backup.db"))


def contents(url):
    """Every row, once the database is migrated. Each migration makes a new site's id."""
    Database(parse_url(url)).close()
    with sa.create_engine(parse_url(url), poolclass=sa.NullPool).connect() as db:
        return {
            name: {tuple(row) for row in db.execute(sa.select(table)) if row[0] != "id"}
            for name, table in metadata.tables.items()
        }


@pytest.fixture
def backup(tmp_path):
    return Path(shutil.copy(RELEASES[-1], tmp_path / "backup #1.db"))


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.parent.name)
def test_every_row_of_a_released_backup_arrives(elements, any_database, release, tmp_path):
    backup = Path(shutil.copy(release, tmp_path))
    status, out, _ = elements("restore", backup, "--database", any_database)
    assert backup.read_bytes() == release.read_bytes()
    expected = contents(f"sqlite:///{backup}")
    assert contents(any_database) == expected
    assert (status, out.split()[1]) == (0, str(len(expected["elements_matches"])))


def test_no_table_has_a_counter_that_a_restore_would_leave_behind():
    assert [name for name, t in metadata.tables.items() if t.autoincrement_column is not None] == []


def test_a_database_with_data_is_refused(elements, make_api, any_database, backup):
    api = make_api(database=any_database)
    api.http.post("api/players").raise_for_status()
    api.stop()
    before = contents(any_database)
    status, _, err = elements("restore", backup, "--database", any_database)
    assert (status, "holds data" in err, contents(any_database)) == (1, True, before)


def test_an_interrupted_restore_leaves_nothing_and_can_be_repeated(
    elements, any_database, backup, monkeypatch
):
    def copy_and_fail(reading, writing, copy=restore.copy_rows):
        copy(reading, writing)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(restore, "copy_rows", copy_and_fail)
        assert elements("restore", backup, "--database", any_database).status == 130
    engine = sa.create_engine(parse_url(any_database), poolclass=sa.NullPool)
    assert sa.inspect(engine).get_table_names() == []
    assert elements("restore", backup, "--database", any_database).status == 0


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "no database at"),
        (lambda file: file.write_text(""), "not one of Elements"),
        (lambda file: file.write_text("a letter\n" * 500), "no backup"),
        (lambda file: file.write_bytes(gzip.compress(file.read_bytes())), "unpack it"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9000]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-8192] + b"U" * 8192), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes().replace(b"0009", b"9999")), "newer"),
    ],
)
def test_a_bad_backup_is_named(elements, database, sqlite_file, backup, spoil, message):
    spoil(backup)
    status, _, err = elements("restore", backup, "--database", database)
    assert (status, message in err, backup.name in err) == (1, True, True), err
    assert not sqlite_file.exists()


def test_a_running_server_plays_on_with_the_clocks_stopped(
    elements, make_api, any_database, clock, tmp_path
):
    old = make_api(database=f"sqlite:///{tmp_path / 'old.db'}")
    north, south = old.friends()
    old.stop()
    clock.now += 86_400
    new = make_api(database=any_database)
    assert elements("restore", tmp_path / "old.db", "--database", any_database).status == 0
    new.run(new.wiring.uptime.note_alive)
    assert south.through(new).view()["claim_at"] == clock.now + 600
    assert north.through(new).move("P6")["pile"] == [6]


def test_root_restores_for_the_owner_of_the_folder(
    elements, database, sqlite_file, backup, monkeypatch
):
    given, folder = [], sqlite_file.parent.stat()
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(os, "chown", lambda *arguments: given.append(arguments))
    assert elements("restore", backup, "--database", database).status == 0
    assert given == [(sqlite_file, folder.st_uid, folder.st_gid)]
    assert sqlite_file.stat().st_mode & 0o077 == 0
