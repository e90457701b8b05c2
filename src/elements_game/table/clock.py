"""The time for a move, as values. It stands still while no server runs."""

from dataclasses import dataclass
from typing import NamedTuple, Self


class Moment(NamedTuple):
    """Unix seconds, and for how many seconds until then no move could be made at all."""

    at: float
    downtime: float = 0.0


@dataclass(frozen=True, slots=True)
class MoveClock:
    """The `seconds` for each move. `began` is this move's beginning, less the downtime by then."""

    seconds: float
    began: float = 0.0

    def started(self, now: Moment) -> Self:
        """The clock of a move that begins now."""
        return type(self)(self.seconds, now.at - now.downtime)

    def deadline(self, now: Moment) -> float:
        """When the time runs out, in Unix seconds. Each outage puts that off by its length."""
        return self.began + self.seconds + now.downtime
