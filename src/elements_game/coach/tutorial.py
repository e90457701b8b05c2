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


class _Lesson(NamedTuple):
    hands: tuple[str, str]
    played: str
    # Each step's name, with the learner's move and the answer to it.
    steps: dict[str, str]


_LESSONS = (
    _Lesson(
        ("123566", "123446"),
        "",
        {"total": "", "goal": "", "play": "P6 P6", "play_on": "P2 P4", "knock": "K", "higher": ""},
    ),
    _Lesson(("123666", "455666"), "P6 P5", {"discard": "X P4", "knock_low": "K", "over": ""}),
    _Lesson(("112346", "345566"), "P6 P5 P4 P6", {"fold": "F", "folded": ""}),
    _Lesson(("556666", "112346"), "P6", {"heavy": "P5 P4", "bluff": "P6 F", "bluffed": ""}),
    _Lesson(("123456", "123466"), "P6 P6 P5 P3", {"draw": "D K", "tie": ""}),
)


def steps() -> Iterator[Step]:
    """Every step in order, played out by the rules."""
    match = Match()
    for lesson in _LESSONS:
        own, other = map(parse_cards, lesson.hands)
        match = _play(match.deal_hands(own, other), lesson.played)
        for name, moves in lesson.steps.items():
            yield Step(name, match, next(iter(parse_moves(moves)), None))
            match = _play(match, moves)


def _play(match: Match, moves: str) -> Match:
    for move in parse_moves(moves):
        match = match.play(move)
    return match
