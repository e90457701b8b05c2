"""Every hand that the mover can hold, grouped by total."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

from elements_game.coach.advice import DIGITS, HandAdvice
from elements_game.coach.reasons import move_name
from elements_game.rules.moves import Move
from elements_game.rules.view import View
from elements_game.study.schemas import HandRange, RangeHand, RangeMove, RangeTotal

# The lowest and the highest totals share a row each, until together they are this likely.
_TAIL = 0.025


def range_of(view: View, advised: Sequence[HandAdvice], language: str) -> HandRange:
    """`advised` is what `Coach.all_hands` gives for this view."""
    views = [replace(view, dealt=each.dealt) for each in advised]
    hands = [
        RangeHand(
            dealt=each.dealt,
            hand=own.hand,
            total=own.total,
            chance=each.chance,
            mix=each.mix,
            points=each.points,
            unsure=each.unsure,
        )
        for each, own in zip(advised, views, strict=True)
    ]
    mix, legal = _mix(hands), {move for own in views for move in own.legal_moves()}
    moves = (
        RangeMove(move=str(move), name=move_name(view, move, language), share=mix.get(str(move), 0))
        for move in sorted(legal)
    )
    return HandRange(
        hands=tuple(hands), totals=_totals(hands, view.limit), moves=tuple(moves), limit=view.limit
    )


def _totals(hands: Sequence[RangeHand], limit: int) -> tuple[RangeTotal, ...]:
    rising = sorted(hands, key=lambda hand: hand["total"])
    below = list(zip(rising, accumulate(hand["chance"] for hand in rising), strict=True))
    low, high = (
        next(hand["total"] for hand, chance in below if chance >= share)
        for share in (_TAIL, 1 - _TAIL)
    )

    def row(hand: RangeHand) -> tuple[int, bool]:
        return min(max(hand["total"], low - 1), high + 1), hand["total"] > limit

    return tuple(_total(list(group)) for _, group in groupby(rising, row))


def _total(hands: Sequence[RangeHand]) -> RangeTotal:
    chance = sum(hand["chance"] for hand in hands)
    return RangeTotal(
        least=hands[0]["total"],
        most=hands[-1]["total"],
        chance=chance,
        mix=_mix(hands),
        unsure=2 * sum(hand["chance"] for hand in hands if hand["unsure"]) > chance,
    )


def _mix(hands: Sequence[RangeHand]) -> dict[str, float]:
    """How often each move is made with one of these hands."""
    weights: Counter[str] = Counter()
    for hand in hands:
        weights.update({move: hand["chance"] * share for move, share in hand["mix"].items()})
    shares = {name: round(weights[name] / weights.total(), DIGITS) for name in map(str, Move)}
    return {name: share for name, share in shares.items() if share}
