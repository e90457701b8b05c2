"""The days on which a player has answered all of that day's drills.

Such a day has a mark like `2027-03-01_11010_-480`: its date, whether each first answer was right,
and the minutes that the player's clock was east of UTC.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from math import ceil
from typing import NamedTuple

_MARK = re.compile(r"(\d{4}-\d\d-\d\d)_[01]{5}_(-?\d{1,3})", re.ASCII)
_MINUTES_A_DAY = 24 * 60
# No two clocks on Earth are more days apart.
_MOST_DAYS_AHEAD = 2


class Day(NamedTuple):
    """A date, by a clock that was this far east."""

    date: date
    minutes_east: int


def day_of(mark: str, today: date) -> Day | None:
    """None for a damaged mark, and for a day that has begun nowhere yet."""
    with suppress(ValueError):
        if found := _MARK.fullmatch(mark):
            day = Day(date.fromisoformat(found[1]), int(found[2]))
            return day if (day.date - today).days <= _MOST_DAYS_AHEAD else None
    return None


def streak(marks: Iterable[str], today: Day) -> int:
    """The days in a row up to today or yesterday. A journey east may skip a date."""
    days = {day.date: day for mark in marks if (day := day_of(mark, today.date))}
    count, later = 0, today
    for day in sorted(days.values(), reverse=True):
        skipped = ceil(max(0, later.minutes_east - day.minutes_east) / _MINUTES_A_DAY)
        if (later.date - day.date).days > 1 + skipped:
            break
        count, later = count + 1, day
    return count
