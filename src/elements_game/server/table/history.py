"""The finished rounds. Only here is a card sent that is in nobody's view: after the match."""

from collections.abc import Iterator

from pydantic_core import to_json

from elements_game.rules.match import Match
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS, Seat
from elements_game.server.recent import Recent
from elements_game.server.table.layout import face_up
from elements_game.server.table.schemas import FinishedRound

Rounds = tuple[Round, ...]

# By the last round alone, since hashing them all would make a late move slower than an early one.
_written: Recent[tuple[Round, Seat | None, bool], tuple[Rounds, bytes]] = Recent(48 * 2**20)
# About what a kept round takes besides its text.
_ROUND_BYTES = 400


def finished_rounds(
    match: Match, viewer: Seat | None, all_hands: bool, skip: int = 0
) -> Iterator[FinishedRound]:
    """Each finished round after the first `skip`. A fold shows no hand but the viewer's own."""
    score = [0, 0]
    for number, round_ in enumerate(match.rounds, start=1):
        if not (outcome := round_.outcome):
            continue
        score[outcome.winner] += outcome.points
        if number <= skip:
            continue
        shown = [all_hands or outcome.reason != "fold" or seat is viewer for seat in SEATS]
        shown = [shown[seat] and round_.knows(seat) for seat in SEATS]
        hands = [round_.hand(seat) if shown[seat] else None for seat in SEATS]
        totals = [round_.total(seat) if shown[seat] else None for seat in SEATS]
        yield {
            **face_up(round_.table),
            "number": number,
            "winner": outcome.winner,
            "points": outcome.points,
            "reason": outcome.reason,
            "ended_by": outcome.ended_by,
            "dealt": None if viewer is None else round_.dealt[viewer] or None,
            "hands": (hands[0], hands[1]),
            "totals": (totals[0], totals[1]),
            "score": (score[0], score[1]),
        }


def finished_rounds_json(match: Match, viewer: Seat | None, all_hands: bool) -> bytes:
    """The same as the items of a JSON array. Each round is written once, however long the match."""
    rounds = match.rounds if match.round.outcome else match.rounds[:-1]
    if text := _recall(rounds, viewer, all_hands):
        return text
    if not rounds:
        return b""
    items = [earlier] if (earlier := _recall(rounds[:-1], viewer, all_hands)) else []
    if earlier:
        _written.forget((rounds[-2], viewer, all_hands))
    skip = len(rounds) - 1 if earlier else 0
    text = b",".join([*items, *map(to_json, finished_rounds(match, viewer, all_hands, skip))])
    size = len(text) + _ROUND_BYTES * len(rounds)
    _written.put((rounds[-1], viewer, all_hands), (rounds, text), size)
    return text


def _recall(rounds: Rounds, viewer: Seat | None, all_hands: bool) -> bytes | None:
    found = _written.get((rounds[-1], viewer, all_hands)) if rounds else None
    return found[1] if found and found[0] == rounds else None
