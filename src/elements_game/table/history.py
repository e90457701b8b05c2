"""The finished rounds. Only here is a card sent that is in nobody's view: after the match."""

from collections.abc import Iterator

from elements_game.rules.match import Match
from elements_game.rules.seat import SEATS, Seat
from elements_game.table.layout import face_up
from elements_game.table.schemas import FinishedRound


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
