"""The daily backups, and backups that are cut short."""

import os
import shutil
import signal
from datetime import date
from types import SimpleNamespace

import pytest

from elements_game.server.db.daily import back_up_day, backups_of


def kept(sqlite_file):
    return sorted(path.name for path in backups_of(sqlite_file).iterdir())


def test_the_last_seven_days_are_kept_and_other_files_left_alone(api, make_api, sqlite_file):
    north, _ = api.friends()
    folder = backups_of(sqlite_file)
    folder.mkdir()
    (folder / "before the upgrade.db").touch()
    (folder / "2029-12-31.db.part").touch()
    for day in (*range(1, 10), 9):
        back_up_day(sqlite_file, date(2030, 1, day), 7)
    days = [f"2030-01-0{day}.db" for day in range(3, 10)]
    assert kept(sqlite_file) == [*days, "before the upgrade.db"]
    assert north.through(make_api(database=f"sqlite:///{folder / days[-1]}")).view() == north.view()


@pytest.mark.parametrize("fault", ["damaged", "No space left"])
def test_a_failed_one_is_logged_and_the_older_ones_stay(
    api, sqlite_file, caplog, monkeypatch, fault
):
    api.stop()
    back_up_day(sqlite_file, date(2030, 1, 1), 1)
    if fault == "damaged":
        sqlite_file.write_bytes(sqlite_file.read_bytes()[:-8192] + b"U" * 8192)
    else:
        monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    back_up_day(sqlite_file, date(2030, 1, 2), 1)
    assert kept(sqlite_file) == ["2030-01-01.db"]
    assert "The daily backup failed" in caplog.text
    assert fault in caplog.text


def test_a_killed_backup_clears_up_or_else_the_next_does(
    elements, api, database, tmp_path, monkeypatch
):
    folder = tmp_path / "copies"
    folder.mkdir()
    with monkeypatch.context() as patch:
        kill = lambda _: os.kill(os.getpid(), signal.SIGTERM)  # noqa: E731
        patch.setattr("elements_game.server.db.backup.check", kill)
        assert elements("backup", folder / "copy.db", "--database", database).status == 130
    assert list(folder.iterdir()) == []
    (folder / "copy.db.part").write_text("half of it")
    assert elements("backup", folder / "copy.db", "--database", database).status == 0
    assert list(folder.iterdir()) == [folder / "copy.db"]
