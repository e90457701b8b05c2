"""A match's deals and moves as stored text, from which the rules derive the rest.

Each round is a line: the starter, both hands as dealt, then the moves, as in
`a 123666 245566 P6 X P6 P5 K`. Servers and browsers hold this, so a change needs a migration.
"""

from collections.abc import Iterable
from functools import lru_cache

from elements_game.rules.moves import Move
from elements_game.rules.round import Round

_MOVES = {str(move): move for move in Move}


def write_rounds(rounds: Iterable[Round]) -> str:
    return "\n".join(" ".join((_write_deal(each), *map(str, each.moves))) for each in rounds)


def read_rounds(text: str, target: int) -> tuple[Round, ...]:
    """Raises ValueError or KeyError for a text that was not written by `write_rounds`."""
    return tuple(_read_round(line, target == 1) for line in text.split("\n"))


def _write_deal(round_: Round) -> str:
    return " ".join((round_.starter.letter, *("".join(map(str, hand)) for hand in round_.dealt)))


@lru_cache(maxsize=16_384)
def _read_round(line: str, single: bool) -> Round:
    starter, hand_a, hand_b, *moves = line.split()
    round_ = Round.from_hands(
        map(int, hand_a), map(int, hand_b), "ab".index(starter), single=single
    )
    for move in moves:
        round_ = round_.play(_MOVES[move])
    return round_
