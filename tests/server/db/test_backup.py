"""`elements backup` and `elements remove`, beside a running server."""

import contextlib
import sqlite3
import threading
import time

import pytest


def test_a_backup_made_during_play_can_be_served(elements, make_api, any_database, tmp_path):
    api, stop = make_api(database=any_database), threading.Event()
    north, _ = api.friends()
    before = north.move("P6")

    def keep_playing():
        while not stop.is_set():
            api.friends()[0].move("F")

    playing = threading.Thread(target=keep_playing)
    playing.start()
    copy = tmp_path / "copy #1.db"
    status, out, _ = elements("backup", copy, "--database", any_database)
    stop.set()
    playing.join()
    assert (status, out.startswith("Saved ")) == (0, True)
    assert [path.name for path in tmp_path.iterdir() if "matches" not in path.name] == [copy.name]
    assert copy.stat().st_mode & 0o077 == 0
    assert north.through(make_api(database=f"sqlite:///{copy}")).view() == before


def test_a_backup_never_overwrites(elements, api, database, sqlite_file):
    status, _, err = elements("backup", sqlite_file, "--database", database)
    assert (status, "exists already" in err) == (1, True)


@pytest.mark.parametrize(
    ("content", "message"), [(None, "no database at"), ("a letter\n" * 500, "damaged")]
)
def test_a_failed_backup_leaves_no_file(
    elements, database, sqlite_file, tmp_path, content, message
):
    if content:
        sqlite_file.write_text(content)
    before = set(tmp_path.iterdir())
    status, _, err = elements("backup", tmp_path / "copy.db", "--database", database)
    assert (status, message in err) == (1, True)
    assert set(tmp_path.iterdir()) == before


def test_a_backup_needs_a_folder(elements, api, database, tmp_path):
    status, _, err = elements("backup", tmp_path / "none" / "copy.db", "--database", database)
    assert (status, err.startswith("Cannot write")) == (1, True)


def test_a_full_disk_is_blamed_on_the_backup(elements, api, database, tmp_path, monkeypatch):
    def fill_up(_, draft):
        with contextlib.closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA max_page_count = 1; CREATE TABLE more (room)")

    monkeypatch.setattr("elements_game.server.db.backup._copy_sqlite", fill_up)
    status, _, err = elements("backup", tmp_path / "copy.db", "--database", database)
    assert (status, err.startswith(f"Cannot write {tmp_path / 'copy.db'}")) == (1, True)
    assert not (tmp_path / "copy.db").exists()


def test_the_host_removes_matches_by_link_or_by_age(elements, make_api, any_database, clock):
    api = make_api(database=any_database)
    clock.now = time.time() - 3 * 86_400
    old = api.create("novice")
    clock.now = time.time()
    named, kept = api.create("novice"), api.create("novice")

    def remove(*arguments):
        return elements("remove", "--database", any_database, *arguments)

    assert "--idle-days" in remove().err
    assert "nothing was removed" in remove(named.id, "typo").err
    assert remove(f"https://club.example/game/m/{named.id}#x").out == "Removed 1 match\n"
    assert remove("--idle-days", 2).out == "Removed 1 match\n"
    assert [player.get().status_code for player in (old, named, kept)] == [404, 404, 200]
