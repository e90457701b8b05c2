"""The tutorial: one match with set deals. A step's text is `tutorial.NAME` in the catalogue."""

from collections.abc import Iterator
from typing import NamedTuple

from elements_game.rules.cards import parse_cards
from elements_game.rules.match import Match
from elements_game.rules.moves import Move, parse_moves


class Step(NamedTuple):
    """The learner, in seat 0, sees `match` and makes `move`, or with None just reads on."""

    name: str
    match: Match
    move: Move | None


class _Round(NamedTuple):
    hands: tuple[str, str]
    played: str
    # Each step's name, with the learner's move and the answer to it.
    steps: dict[str, str]


# Each move that the learner is asked to make is one that the coach would make too.
_ROUNDS = (
    _Round(
        ("122556", "133446"),
        "",
        {"total": "", "goal": "", "play": "P5 P6", "play_on": "P2 P4", "knock": "K", "higher": ""},
    ),
    _Round(("123666", "245666"), "P6 P5", {"discard": "X P2", "knock_low": "K", "over": ""}),
    _Round(("233556", "144666"), "P5 P4 X X P5 P4", {"fold": "F", "folded": ""}),
    _Round(("556666", "112344"), "P4", {"heavy": "P5 P4", "bluff": "P6 F", "bluffed": ""}),
    _Round(("123456", "123466"), "P5 P6 P6 P3", {"draw": "D K", "tie": ""}),
)


def steps() -> Iterator[Step]:
    """Every step in order, played out by the rules."""
    match = Match()
    for round_ in _ROUNDS:
        own, other = map(parse_cards, round_.hands)
        match = _play(match.deal_hands(own, other), round_.played)
        for name, moves in round_.steps.items():
            yield Step(name, match, next(iter(parse_moves(moves)), None))
            match = _play(match, moves)


def _play(match: Match, moves: str) -> Match:
    for move in parse_moves(moves):
        match = match.play(move)
    return match
