"""How things stand after one card move, against the hands that the opponent is likely to hold."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from elements_game.rules.cards import YIN_YANG, Cards
from elements_game.rules.moves import Move
from elements_game.rules.table import knock_wins
from elements_game.rules.view import View

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judgement

# No move rules a hand out, so even one that the search never makes leaves a range.
_STRAY = 0.01


class Outlook:
    """The opponent is to move. Shares are of their likely hands."""

    def __init__(self, view: View, judgement: "Judgement", move: Move) -> None:
        self._before, self._judgement, self.move = view, judgement, move
        self.view = after = view.after(move)
        self.hand, self.total, self.limit = after.hand, after.total, after.limit
        self.gap = self.total - self.limit
        self._drawn = sum(view.table.drawn[view.seat.other])
        self._totals = by_total(judgement.opponent_hands, self._drawn)

    @cached_property
    def danger(self) -> float:
        """How often their knock wins now."""
        return self._share(lambda theirs: knock_wins(theirs, self.total, self.limit))

    @cached_property
    def is_beaten(self) -> bool:
        """Whether their knock wins with every hand that they can hold, likely or not."""
        return all(knock_wins(t, self.total, self.limit) for t in self.view.opponent_totals())

    @cached_property
    def lead(self) -> float:
        """How often an own knock would win, if nothing changed."""
        return self._share(lambda theirs: knock_wins(self.total, theirs, self.limit))

    @cached_property
    def lure(self) -> float:
        """How often they may knock, and would lose by it."""
        return self._share(lambda theirs: theirs <= self.total <= self.limit)

    @cached_property
    def their_gap(self) -> int:
        """How far their median total is over the limit."""
        below = zip(self._totals, accumulate(self._totals.values()), strict=True)
        return next(total for total, share in below if share >= 0.5) - self.limit

    @cached_property
    def overtaken(self) -> float:
        """How often they can knock and win, or have an answer that threatens to."""
        return self._answered(lambda theirs, pile: knock_wins(theirs, self.total, sum(pile)))

    @cached_property
    def cornered(self) -> float:
        """How often they can knock and win, now or after an answer that no own move parries."""

        def corners(theirs: int, pile: Cards) -> bool:
            parries = _card_moves(self.hand, self.total, pile)
            beaten = all(knock_wins(theirs, mine, sum(then)) for mine, then in parries)
            return beaten and not knock_wins(self.total, theirs, sum(pile))

        return self._answered(corners)

    @cached_property
    def feared(self) -> float:
        """How often a knock would lose as they see it, among the hands that may knock."""
        able = {total: share for total, share in self._totals.items() if total <= self.limit}
        beaten = sum(
            share * chance
            for theirs, share in able.items()
            for mine, chance in self._seeming.items()
            if theirs <= mine <= self.limit
        )
        return beaten / (sum(able.values()) or 1)

    @cached_property
    def _seeming(self) -> dict[int, float]:
        """The own totals that this move suggests to them."""
        card, mixes = self.move.card, self._judgement.own_mixes
        hands = {
            hand: chance * (mixes[hand].get(self.move, 0) + _STRAY)
            for hand, chance in self._judgement.own_hands.items()
            if not card or card in hand
        }
        totals = by_total(hands, self.total - sum(self._before.hand))
        return {total: chance / sum(totals.values()) for total, chance in totals.items()}

    def _share(self, holds: Callable[[int], bool]) -> float:
        return sum(share for total, share in self._totals.items() if holds(total))

    def _answered(self, strong: Callable[[int, Cards], bool]) -> float:
        strong = cache(strong)

        def has_answer(hand: Cards) -> bool:
            theirs = sum(hand) + self._drawn
            answers = _card_moves(hand, theirs, self.view.pile)
            return knock_wins(theirs, self.total, self.limit) or any(strong(*a) for a in answers)

        return sum(c for hand, c in self._judgement.opponent_hands.items() if has_answer(hand))


def by_total(hands: Mapping[Cards, float], drawn: int) -> dict[int, float]:
    """The chance of each total, lowest first."""
    totals: defaultdict[int, float] = defaultdict(float)
    for hand, chance in hands.items():
        totals[sum(hand) + drawn] += chance
    return dict(sorted(totals.items()))


def _card_moves(hand: Cards, total: int, pile: Cards) -> Iterator[tuple[int, Cards]]:
    """The total and the pile after each card move. Whole views would be far too slow here."""
    for card in set(hand):
        yield total - card, (*pile, card)
    if YIN_YANG in hand:
        yield total - YIN_YANG, pile
    if pile:
        yield total + pile[-1], pile[:-1]
