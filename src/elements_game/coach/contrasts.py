"""What separates a better move from a worse one: a theme, and one claim about each of the two.

The search says which move is better. The claims are facts of the position, and they are tried in
the order in which they agree with the search most often.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from elements_game.coach.grading import grades_of, ranked
from elements_game.coach.outlook import Outlook, by_total
from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.themes import Theme
from elements_game.rules.cards import YIN_YANG
from elements_game.rules.moves import PLAYS, Move
from elements_game.rules.table import FOLD_POINTS, knock_wins
from elements_game.rules.view import View

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judgement

# Shares of the likely hands, or differences between two, from which something is worth saying.
_HINT, _SOME, _CLEAR, _MANY, _MOST = 0.05, 0.15, 0.2, 0.35, 0.5
_ALIKE = 0.3  # In points of the round.
_LOW_CARD = 3
_STEP = 2  # The least difference between two gaps that is worth saying.


class Claim(NamedTuple):
    """One thing that is true of a move. In its facts, `tenths` is a share of the likely hands."""

    kind: str
    facts: dict[str, int]


class Contrast(NamedTuple):
    """Without a theme, no fact was found, and the claims only repeat the search's verdict."""

    theme: Theme | None
    merit: Claim
    fault: Claim


class Contrasts:
    """The contrasts of one position."""

    def __init__(self, view: View, judgement: "Judgement") -> None:
        self._view, self._judgement = view, judgement
        self.grades, self.best = grades_of(judgement), ranked(judgement)[0]
        legal = view.legal_moves()
        self._outlooks = {m: Outlook(view, judgement, m) for m in legal if m in CARD_MOVES}

    def of(self, move: Move) -> tuple[Move, Contrast] | None:
        """A slip against the best move, or a fine move against the slip that it best refutes.

        None for a fine move that has no rival worth naming.
        """
        if not self.grades[move].is_fine:
            return self.best, self.between(self.best, move)
        points = self._judgement.points
        slips = [slip for slip in points if not self.grades[slip].is_fine]
        found = [(slip, self.between(move, slip)) for slip in slips]
        if self.looks_lost(move):
            # Whatever else sets it apart, a player wonders why such a move is made at all.
            found = [each for each in found if each[1].merit == self.alone(move)]
        else:
            found = [(s, c) for s, c in found if s is not Move.FOLD or c.theme is Theme.BLUFF]
        return max(found, key=lambda f: (f[1].theme is not None, points[f[0]]), default=None)

    def theme(self, move: Move) -> Theme | None:
        found = self.of(move)
        return found[1].theme if found else None

    def looks_lost(self, move: Move) -> bool:
        """Whether their knock would nearly always win after it."""
        return move in self._outlooks and self._outlooks[move].danger >= 1 - _SOME

    def are_alike(self, moves: Iterable[Move]) -> bool:
        """Whether all are fine, and valued much the same."""
        points = {move: self._judgement.points[move] for move in moves}
        fine = all(self.grades[move].is_fine for move in points)
        return fine and len(points) > 1 and max(points.values()) - min(points.values()) < _ALIKE

    def between(self, good: Move, bad: Move) -> Contrast:
        if good is Move.KNOCK:
            return Contrast(Theme.KNOCK, self.alone(good), self._instead_of_knock(bad))
        if bad is Move.KNOCK:
            merit = self.alone(good)
            return Contrast(_THEMES.get(merit.kind, Theme.KNOCK), merit, self._bad_knock())
        if good is Move.FOLD:
            return Contrast(Theme.FOLD, self.alone(good), _instead_of_fold(self._outlooks[bad]))
        if bad is Move.FOLD:
            merit = self.alone(good)
            return Contrast(_THEMES.get(merit.kind, Theme.FOLD), merit, self._bad_fold())
        better, worse = self._outlooks[good], self._outlooks[bad]
        found = next(_differences(better, worse), None)
        wins = self._judgement.forced_wins
        if good in wins and bad not in wins:
            stuck = wins[good] == 1 or not self._view.table.hand_size(self._view.seat.other)
            theme = found.theme if found else Theme.RACE
            fault = found.fault if found else Claim("misses", {})
            return Contrast(Theme.NO_MOVE if stuck else theme, self.alone(good), fault)
        return found or Contrast(None, Claim("edge", {}), Claim("worse", {}))

    def alone(self, move: Move) -> Claim:
        """What speaks for a move by itself."""
        wins = self._judgement.forced_wins
        if move is Move.FOLD:
            return Claim("fold", {})
        if move is Move.KNOCK:
            facts = {"total": self._view.total, "limit": self._view.limit}
            if move in wins:
                return Claim("knock_sure", facts)
            return Claim("knock_odds", facts | _tenths(self._knock_share()))
        if move in wins:
            return Claim("forced_win", {"count": wins[move]})
        outlook = self._outlooks[move]
        if outlook.danger >= _MOST:
            return _about(outlook, "bluff" if _is_bluff(outlook) else "long_shot", outlook.danger)
        if _is_trap(outlook):
            return _about(outlook, "trap", outlook.lure)
        if outlook.lead >= _MOST:
            return _about(outlook, "ready", outlook.lead)
        return _about(outlook, "plays_on", outlook.danger)

    def _knock_share(self) -> float:
        view = self._view
        totals = by_total(self._judgement.opponent_hands, sum(view.table.drawn[view.seat.other]))
        return sum(c for theirs, c in totals.items() if knock_wins(view.total, theirs, view.limit))

    def _bad_knock(self) -> Claim:
        view = self._view
        facts = {"total": view.total, "limit": view.limit}
        if any(knock_wins(view.total, theirs, view.limit) for theirs in view.opponent_totals()):
            return Claim("knock_risky", facts | _tenths(1 - self._knock_share()))
        return Claim("knock_lost", facts)

    def _bad_fold(self) -> Claim:
        return Claim("fold_match" if self._point_wins(self._view.seat.other) else "fold_early", {})

    def _instead_of_knock(self, move: Move) -> Claim:
        if move is Move.FOLD:
            return self._bad_fold()
        if (outlook := self._outlooks[move]).danger >= _MANY:
            return _exposed(outlook)
        if self._point_wins(self._view.seat):
            return Claim("waits", {})
        return Claim("lets_fold" if move in self._judgement.forced_wins else "lets_go", {})

    def _point_wins(self, seat: int) -> bool:
        view = self._view
        return view.target is not None and view.score[seat] + FOLD_POINTS >= view.target


_THEMES = {"bluff": Theme.BLUFF, "long_shot": Theme.BLUFF, "trap": Theme.TRAP}


def _instead_of_fold(worse: Outlook) -> Claim:
    if _is_bluff(worse):
        return _about(worse, "rash_bluff", worse.danger)
    if worse.danger >= _MANY and worse.danger >= worse.cornered - _CLEAR:
        return _exposed(worse)
    if worse.cornered >= _MANY:
        return _about(worse, "cornered", worse.cornered)
    if worse.overtaken >= _MOST:
        return _about(worse, "overtaken", worse.overtaken)
    return Claim("risks_two", {})


def _differences(better: Outlook, worse: Outlook) -> Iterator[Contrast]:
    """All that sets two card moves apart, the most telling first."""
    yield from _about_a_knock(better, worse)
    yield from _about_the_cards(better, worse)
    yield from _about_the_race(better, worse)


def _about_a_knock(better: Outlook, worse: Outlook) -> Iterator[Contrast]:
    """What they can do at once, or with their next move."""
    draws, safer = better.move is Move.DRAW, worse.danger - better.danger >= _SOME
    if _is_trap(better) and better.lure - worse.lure >= _CLEAR:
        fault = _exposed(worse) if safer else _about(worse, "no_trap", worse.lure)
        yield Contrast(Theme.TRAP, _about(better, "trap", better.lure), fault)
    if safer and better.limit < worse.limit:
        kind = "lowers" if draws else "lifts_less" if better.move in PLAYS else "holds"
        merit = _about(better, kind, better.danger)
        lifts = worse.move in PLAYS and not worse.is_beaten
        fault = _about(worse, "lifts", worse.danger) if lifts else _exposed(worse)
        yield Contrast(Theme.DRAW if draws else Theme.LIMIT, merit, fault)
    if safer:
        yield Contrast(Theme.RACE, _within(better), _exposed(worse))
    if _is_bluff(better):
        merit = _about(better, "bluff", better.danger)
        if worse.danger >= _MANY and better.feared - worse.feared >= _HINT:
            yield Contrast(Theme.BLUFF, merit, Claim("unconvincing", {}))
        if worse.gap > max(better.gap, 0):
            yield Contrast(Theme.BLUFF, merit, _gap(worse, "slow"))
    if worse.cornered - better.cornered >= _CLEAR:
        merit = _about(better, "backs_off" if draws else "firm", 1 - better.cornered)
        theme = Theme.DRAW if draws else Theme.LIMIT if better.limit < worse.limit else Theme.RACE
        yield Contrast(theme, merit, _about(worse, "cornered", worse.cornered))
    if worse.total < better.total <= better.limit and worse.gap <= 0:
        merit = _within(better, "stays_high")
        if better.lead - worse.lead >= _CLEAR:
            yield Contrast(Theme.RACE, merit, _about(worse, "too_low", worse.lead))
        if worse.overtaken - better.overtaken >= _CLEAR:
            yield Contrast(Theme.RACE, merit, _about(worse, "overtaken", worse.overtaken))


def _about_the_cards(better: Outlook, worse: Outlook) -> Iterator[Contrast]:
    """Who has which moves left."""
    view = better.view
    held = view.table.hand_size(view.seat.other)
    if held <= 1 and better.move not in PLAYS and worse.move in PLAYS:
        yield Contrast(Theme.NO_MOVE, Claim("starves", {"count": held}), Claim("feeds", {}))
    if better.hand and not worse.hand:
        yield Contrast(Theme.RESERVE, Claim("keeps_card", {}), Claim("empties", {}))
    if YIN_YANG in better.hand and YIN_YANG not in worse.hand:
        yield Contrast(Theme.RESERVE, Claim("keeps_six", {}), Claim("spends_six", {}))


def _about_the_race(better: Outlook, worse: Outlook) -> Iterator[Contrast]:
    """Who comes closer to a knock."""
    gains = worse.gap > 0 and worse.gap - better.gap >= _STEP
    ahead = _gap(better, "closer") if better.gap > 0 else _within(better)
    if worse.move is Move.DRAW and gains:
        yield Contrast(Theme.DRAW, ahead, _gap(worse, "burden"))
    theme = Theme.DRAW if better.move is Move.DRAW else Theme.LIMIT
    farther = better.their_gap > max(worse.their_gap, 0)
    distance = Claim("distance", {"their_gap": better.their_gap})
    if farther and worse.overtaken - better.overtaken >= _CLEAR:
        yield Contrast(theme, distance, _about(worse, "overtaken", worse.overtaken))
    if better.hand and worse.hand and better.hand[0] < min(worse.hand[0], _LOW_CARD + 1):
        card = {"card": better.hand[0]}
        yield Contrast(Theme.RESERVE, Claim("keeps_low", card), Claim("spends_low", card))
    if gains:
        yield Contrast(Theme.RACE, ahead, _gap(worse, "slow"))
    if farther and worse.their_gap > 0 and better.their_gap - worse.their_gap >= _STEP:
        yield Contrast(theme, distance, Claim("helps", {"their_gap": worse.their_gap}))


def _is_bluff(outlook: Outlook) -> bool:
    return outlook.danger >= _MOST and outlook.feared >= _SOME


def _is_trap(outlook: Outlook) -> bool:
    """They often may knock, would mostly lose by it, and have reason to expect a win."""
    return outlook.lure >= max(_CLEAR, outlook.danger) and outlook.feared <= 1 - _MANY


def _within(outlook: Outlook, kind: str = "ready") -> Claim:
    """Being ahead is praised only where it is likely enough to be a merit."""
    if outlook.lead >= _MANY:
        return _about(outlook, kind, outlook.lead)
    plain = "within" if kind == "ready" else "keeps_more"
    return Claim(plain, {"total": outlook.total, "limit": outlook.limit})


def _exposed(outlook: Outlook) -> Claim:
    if outlook.is_beaten:
        return Claim("exposed_sure", {"total": outlook.total, "limit": outlook.limit})
    return _about(outlook, "exposed", outlook.danger)


def _about(outlook: Outlook, kind: str, share: float) -> Claim:
    return Claim(kind, {"total": outlook.total, "limit": outlook.limit} | _tenths(share))


def _gap(outlook: Outlook, kind: str) -> Claim:
    return Claim(kind, {"total": outlook.total, "limit": outlook.limit, "gap": outlook.gap})


def _tenths(share: float) -> dict[str, int]:
    return {"tenths": round(share * 10)}
