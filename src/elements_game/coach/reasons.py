"""One sentence for a move, computed from the position and the opponent's likely hands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from elements_game.coach.positions import CARD_MOVES
from elements_game.locales import translate
from elements_game.rules.cards import Cards
from elements_game.rules.moves import Move
from elements_game.rules.table import FOLD_POINTS, knock_wins
from elements_game.rules.view import View

# Shares of the likely hands from which something is worth saying.
_SOME, _MANY, _MOST = 0.15, 0.35, 0.5
# These hold against every hand, or by the rules alone. The others rest on the likely hands.
_PROVED = {"knock_sure", "knock_lost", "fold", "fold_match", "forced_win", "exposed_sure"}

Facts = dict[str, int]


@dataclass(frozen=True)
class Reason:
    """A sentence, with its kind and the numbers in it. `tenths` is a share of the likely hands."""

    kind: str
    facts: Facts
    text: str
    proved: bool


def move_name(view: View, move: Move, language: str) -> str:
    """A move in words, such as "Draw 4"."""
    card = view.pile[-1] if move is Move.DRAW else move.card
    return translate(language, f"coach.move.{str(move)[0]}", card=card)


class Reasons:
    """The reasons of one position. `likely` has the chance of each hand the opponent may hold."""

    def __init__(
        self, view: View, likely: Mapping[Cards, float], forced_wins: Mapping[Move, int]
    ) -> None:
        self._view, self._forced_wins = view, forced_wins
        drawn = sum(view.table.drawn[view.seat.other])
        self._likely = [(hand, sum(hand) + drawn, chance) for hand, chance in likely.items()]
        self._possible = list(view.opponent_totals())
        self._after = {move: view.after(move) for move in view.legal_moves() if move in CARD_MOVES}
        self._dangers = {move: self._danger(after) for move, after in self._after.items()}

    def of(self, move: Move, fine: bool, language: str) -> Reason:
        """What speaks for a move that is `fine`, or against one that is not."""
        kind, facts = self._find(move, fine)
        words = {"move": move_name(self._view, move, language)}
        if (tenths := facts.get("tenths")) is not None:
            share = {0: "none", 10: "all"}.get(tenths, "some")
            words["share"] = translate(language, f"coach.share.{share}", tenths=tenths)
        text = translate(language, f"coach.why.{kind}", **facts, **words)
        return Reason(kind, facts, text, kind in _PROVED)

    def _find(self, move: Move, fine: bool) -> tuple[str, Facts]:
        if move is Move.KNOCK:
            return self._knock()
        if move is Move.FOLD:
            return self._fold(fine)
        if move in self._forced_wins:
            return "forced_win", {"count": self._forced_wins[move]}
        after = self._after[move]
        facts = {"total": after.total, "limit": after.limit}
        special = self._in_favour(move) if fine else self._against(move)
        kind, share = special or self._plain(move)
        if kind == "race":
            gap = self._median() - after.limit
            return kind, facts | {"gap": after.total - after.limit, "their_gap": gap}
        return kind, facts if share is None else facts | _in_ten(share)

    def _knock(self) -> tuple[str, Facts]:
        view = self._view
        facts = {"total": view.total, "limit": view.limit}
        results = {knock_wins(view.total, theirs, view.limit) for theirs in self._possible}
        if len(results) == 1:
            return "knock_sure" if results.pop() else "knock_lost", facts
        return "knock_odds", facts | _in_ten(self._lead(view))

    def _fold(self, fine: bool) -> tuple[str, Facts]:
        view = self._view
        if view.target and view.score[view.seat.other] + FOLD_POINTS >= view.target:
            return "fold_match", {}
        least = min(self._dangers.values(), default=0)
        if fine and least >= _MANY:
            return "fold_cheap", {"tenths": min(int(least * 10), 9)}
        if not fine and self._dangers and least < _MANY:
            return "fold_early", _in_ten(least)
        return "fold", {}

    def _in_favour(self, move: Move) -> tuple[str, float | None] | None:
        after, danger = self._after[move], self._dangers[move]
        if (lead := self._lead(after)) >= _MOST:
            return "ready", lead
        if danger >= _MANY and after.total > after.limit:
            return "bluff", danger
        others = [other for rival, other in self._dangers.items() if rival is not move]
        if others and min(others) >= danger + _SOME:
            return "safest", danger
        if danger >= _SOME:
            return "risk", danger
        return ("exposed", danger) if after.total <= after.limit else None

    def _against(self, move: Move) -> tuple[str, float | None] | None:
        after = self._after[move]
        if self._dangers[move] < _SOME and (share := self._overtaking(after)) >= _MANY:
            return "overtaken", share
        return None

    def _plain(self, move: Move) -> tuple[str, float | None]:
        after, danger = self._after[move], self._dangers[move]
        if all(knock_wins(theirs, after.total, after.limit) for theirs in self._possible):
            return "exposed_sure", None
        if danger < _SOME and after.total <= after.limit:
            return "ready", self._lead(after)
        if danger < _SOME and self._median() > after.limit:
            return "race", None
        return "exposed", danger

    def _share(self, holds: Callable[[Cards, int], bool]) -> float:
        return sum(chance for hand, total, chance in self._likely if holds(hand, total))

    def _danger(self, after: View) -> float:
        """How much of the likely hands would win by knocking now."""
        mine, limit = after.total, after.limit
        return self._share(lambda _, theirs: knock_wins(theirs, mine, limit))

    def _lead(self, view: View) -> float:
        """How much of the likely hands an own knock would beat, if nothing changed."""
        mine, limit = view.total, view.limit
        return self._share(lambda _, theirs: knock_wins(mine, theirs, limit))

    def _overtaking(self, after: View) -> float:
        """How much of the likely hands have a card move after which their knock would win."""
        mine, limit = after.total, after.limit

        def overtakes(hand: Cards, theirs: int) -> bool:
            steps = [(-card, card) for card in hand] + [(top, -top) for top in after.pile[-1:]]
            steps += [(-card, 0) for card in hand if card == Move.DISCARD.card]
            return any(knock_wins(theirs + own, mine, limit + pile) for own, pile in steps)

        return self._share(overtakes)

    def _median(self) -> int:
        below = 0.0
        for _, total, chance in sorted(self._likely, key=lambda likely: likely[1]):
            if (below := below + chance) >= _MOST:
                return total
        raise AssertionError("the chances add up to 1")


def _in_ten(share: float) -> Facts:
    return {"tenths": round(share * 10)}
