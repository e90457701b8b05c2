"""Keep a backup of an SQLite database for each of the last days on which its server ran."""

import errno
import logging
import os
import shutil
import time
from datetime import date
from pathlib import Path

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError
from elements_game.server.db.backup import DRAFT, back_up

_PAUSE_SECONDS = 3600
_DATED = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"

log = logging.getLogger(__name__)


def backups_of(database: Path) -> Path:
    """The folder of the daily backups."""
    return database.with_name(f"{database.stem}-backups")


def keep_backups(database: Path, kept: int) -> None:
    """For a thread of its own. It looks each hour, so a failed backup is soon tried again."""
    while True:
        back_up_day(database, date.today(), kept)
        time.sleep(_PAUSE_SECONDS)


def back_up_day(database: Path, day: date, kept: int) -> None:
    """Make the day's backup, unless it is there. Older ones go only once it has been checked."""
    folder = backups_of(database)
    target = folder / f"{day.isoformat()}.db"
    try:
        if target.exists():
            return
        folder.mkdir(mode=0o700, exist_ok=True)
        for unfinished in folder.glob(f"{_DATED}{DRAFT}*"):
            unfinished.unlink()
        # A backup that filled the disk, even for a moment, would make moves fail.
        if shutil.disk_usage(folder).free < 2 * database.stat().st_size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        back_up(sa.URL.create("sqlite", database=str(database)), target)
        log.info("Made and checked the backup %s", target)
        for old in sorted(set(folder.glob(_DATED)) - {target}, reverse=True)[kept - 1 :]:
            old.unlink()
    except (ElementsError, OSError) as error:
        log.error("The daily backup failed: %s", error)
