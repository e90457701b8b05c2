"""Who meets whom in a league. No I/O.

A system is asked for pairs at the start, and again whenever no match is open. The league ends
once it gives none. In between it is asked only to learn whether more are to come. A pair is two
entrants' numbers, the lower first, and meets only once.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

from elements_game.server.clubs.model import Entrant, League

Pairs = Sequence[tuple[int, int]]


def round_robin(league: League) -> Pairs:
    """Each meets each, in any order."""
    return [] if league.pairings else list(combinations(range(len(league.entrants)), 2))


SYSTEMS: dict[str, Callable[[League], Pairs]] = {"round_robin": round_robin}


def next_pairs(league: League) -> Pairs:
    """The pairs that follow those which the league has."""
    return SYSTEMS[league.system](league)


def has_more_to_play(league: League, entrant: Entrant) -> bool:
    """Whether the entrant has a match open, or may be given one."""
    return not entrant.withdrawn and (league.has_open(entrant) or bool(next_pairs(league)))
