"""The strategy guide's rules of thumb, and a bot that follows nothing else.

A rule's words are `learn.rule.NAME` in the catalogue, and must say just what its code does.
"""

from collections.abc import Callable
from typing import NamedTuple

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.rules.cards import YIN_YANG, Cards
from elements_game.rules.moves import PLAYS, Move
from elements_game.rules.table import FOLD_POINTS
from elements_game.rules.view import View


class Count(NamedTuple):
    """What a player can work out at the table. `least` and `most` bound the opponent's total."""

    hand: Cards
    total: int
    limit: int
    top: int | None
    their_cards: int
    least: int
    most: int
    fold_loses_match: bool

    @classmethod
    def of(cls, view: View) -> "Count":
        other, unseen = view.seat.other, view.unseen
        held, drawn = view.table.hand_size(other), sum(view.table.drawn[other])
        return cls(
            hand=view.hand,
            total=view.total,
            limit=view.limit,
            top=view.pile[-1] if view.pile else None,
            their_cards=held,
            least=drawn + sum(unseen[:held]),
            most=drawn + sum(unseen[len(unseen) - held :]),
            fold_loses_match=view.score[other] + FOLD_POINTS == view.target,
        )

    @property
    def middle(self) -> int:
        """The guess at their total."""
        return (self.least + self.most) // 2

    @property
    def is_in(self) -> bool:
        return self.total <= self.limit

    @property
    def has_six(self) -> bool:
        return YIN_YANG in self.hand

    @property
    def way_in(self) -> int | None:
        """The lowest card that brings the own total within the limit."""
        return next((card for card in self.hand if self.total - card <= self.limit + card), None)


def _count(now: Count) -> Move | None:
    return Move.KNOCK if now.is_in and (now.least > now.limit or now.most < now.total) else None


def _no_move(now: Count) -> Move | None:
    shuts_out = now.top and not now.their_cards and now.least > now.limit - now.top
    return Move.DRAW if shuts_out else None


def _knock(now: Count) -> Move | None:
    clear = now.middle <= now.total - 3 or now.middle >= now.limit + 3
    return Move.KNOCK if now.is_in and (now.total == now.limit or clear) else None


def _fold(now: Count) -> Move | None:
    beaten = now.total + 3 <= now.middle <= now.limit - 3
    return Move.FOLD if beaten and not now.has_six and not now.fold_loses_match else None


def _climb(now: Count) -> Move | None:
    return Move.DRAW if now.top and now.is_in else None


def _trap(now: Count) -> Move | None:
    card = now.way_in
    return PLAYS[card - 1] if card and now.total - card >= now.middle + 3 else None


def _race(now: Count) -> Move | None:
    card = now.way_in
    return PLAYS[card - 1] if card and (now.total - card >= now.middle or not now.has_six) else None


def _race_ahead(now: Count) -> Move | None:
    card = now.way_in
    return PLAYS[card - 1] if card and now.total - card >= now.middle else None


def _bluff(now: Count) -> Move | None:
    near = now.their_cards >= 3 and now.middle <= now.limit + 3
    return Move.P6 if near and now.has_six and not now.way_in else None


def _squeeze(now: Count) -> Move | None:
    return Move.DRAW if now.top and now.middle <= now.limit + 3 else None


def _shed(now: Count) -> Move | None:
    stays_over = now.has_six and now.total - YIN_YANG > now.limit
    return Move.DISCARD if stays_over and now.middle <= now.limit + 6 else None


def _reserve(now: Count) -> Move | None:
    return Move.DRAW if now.top and len(now.hand) <= 4 else None


def _build(now: Count) -> Move | None:
    if low := [card for card in now.hand if card < YIN_YANG]:
        return PLAYS[low[-1] - 1]
    return Move.DISCARD if now.hand else Move.FOLD


Rules = dict[str, Callable[[Count], Move | None]]

# The first rule that gives a move decides. The last always gives one.
RULES: Rules = {
    "count": _count,
    "no_move": _no_move,
    "knock": _knock,
    "fold": _fold,
    "climb": _climb,
    "trap": _trap,
    "race": _race,
    "bluff": _bluff,
    "squeeze": _squeeze,
    "shed": _shed,
    "reserve": _reserve,
    "build": _build,
}

# Few enough to keep in mind at a real table. Their words are `learn.five.NAME`.
FIVE: Rules = {
    "knock": _knock,
    "climb": _climb,
    "race": _race_ahead,
    "reserve": _reserve,
    "build": _build,
}


def by_the_guide(view: View, rules: Rules = RULES) -> tuple[str, Move]:
    """The rule that decides, and its move. Raises IllegalMoveError if the seat has no move."""
    check_turn(view)
    now, legal = Count.of(view), view.legal_moves()
    moves = ((name, rule(now)) for name, rule in rules.items())
    # A single round forbids the fold while there is another move.
    return next(((name, move) for name, move in moves if move in legal), ("build", legal[0]))


class GuideBot(PolicyBot):
    """Shows what the guide is worth. It is no level, since it never varies its play."""

    _rules = RULES

    def policy(self, view: View) -> dict[Move, float]:
        return {by_the_guide(view, self._rules)[1]: 1.0}


class FiveRulesBot(GuideBot):
    """Shows what the five rules at the head of the guide are worth."""

    _rules = FIVE
