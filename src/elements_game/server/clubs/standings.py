"""The order of a league. No I/O."""

from dataclasses import dataclass
from itertools import groupby

from elements_game.server.clubs.model import Entrant, League


@dataclass(slots=True)
class Line:
    """`direct` counts the wins against those who have as many wins."""

    entrant: Entrant
    place: int = 0
    wins: int = 0
    losses: int = 0
    direct: int = 0
    difference: int = 0


def standings(league: League) -> list[Line]:
    """Best first: by wins, then by direct wins, then by the difference in points.

    Those who are level in all three share a place. Whoever has withdrawn comes last.
    """
    lines, meetings = [Line(entrant) for entrant in league.entrants], []
    for pairing in league.pairings:
        if outcome := league.outcome(pairing):
            winner, loser = lines[outcome.winner], lines[pairing.other(outcome.winner)]
            # Or giving up early would save points.
            won, lost = outcome.points or (league.target, 0)
            winner.wins += 1
            loser.losses += 1
            winner.difference += won - lost
            loser.difference -= won - lost
            meetings.append((winner, loser))
    for winner, loser in meetings:
        winner.direct += _merit(winner)[:2] == _merit(loser)[:2]
    lines.sort(key=_merit, reverse=True)
    for _, level in groupby(enumerate(lines, 1), lambda placed: _merit(placed[1])):
        shared = list(level)
        for _, line in shared:
            line.place = shared[0][0]
    return lines


def _merit(line: Line) -> tuple[bool, int, int, int]:
    return not line.entrant.withdrawn, line.wins, line.direct, line.difference
