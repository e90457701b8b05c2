"""The search and the proofs, turned into a judgement of one seat's position."""

import sys
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from elements_game.engine.game.position import contain, pack, position_after, unpack
from elements_game.engine.game.stakes import Stakes, opposed
from elements_game.engine.game.tree import all_deals
from elements_game.engine.jit.compiled import Array
from elements_game.engine.nets.weights import Weights, check_deck, shipped
from elements_game.engine.search.beliefs import Beliefs
from elements_game.engine.search.resolving import Resolved, Resolver
from elements_game.engine.search.settings import MOST_WORK, SAGE, Settings
from elements_game.engine.solver.proof import forced_wins
from elements_game.engine.solver.proved_policy import proved_policy
from elements_game.rules.cards import STANDARD_DECK, Cards, without
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.table import KNOCK_POINTS, knock_wins
from elements_game.rules.view import View

_MOVES = tuple(Move)


@dataclass(frozen=True)
class Judgement:
    """All that the engine makes of a view. The dictionaries by move are in the moves' order.

    All of it rests on one belief about the opponent, of which `opponent_hands` is the sum.

    Attributes:
        policy: the moves that the search mixes here, with their chances.
        chances: for each legal move, the estimated chance of winning the match.
        points: the same on the round's own scale, from -2 (a lost showdown) to 2.
        noise: how far each of `chances` moved while the searched tree doubled in size.
        forced_wins: the moves that are proved to win the round, with their lengths.
        opponent_hands: the chance of each hand that the opponent may still hold.
        complete: whether the search followed every line to its end.
        own_hands: the chance that the opponent gives each hand that the seat may still hold.
        own_mixes: what the search would play here with each of those.
    """

    policy: dict[Move, float]
    chances: dict[Move, float]
    points: dict[Move, float]
    noise: dict[Move, float]
    forced_wins: dict[Move, int]
    opponent_hands: dict[Cards, float]
    complete: bool
    own_hands: dict[Cards, float] = field(default_factory=dict)
    own_mixes: dict[Cards, dict[Move, float]] = field(default_factory=dict)


class Judge:
    """Judges views of the standard deck. Without `think_ms`, a view always gets the same answer."""

    def __init__(
        self,
        effort: float = 1.0,
        think_ms: int | None = None,
        weights: Weights | None = None,
        settings: Settings = SAGE,
    ) -> None:
        self._weights = weights or shipped()
        if think_ms is None:
            self._resolver = Resolver(STANDARD_DECK, self._weights, settings.at_effort(effort))
        else:
            settings = settings._replace(work=MOST_WORK)
            self._resolver = Resolver(STANDARD_DECK, self._weights, settings, think_ms / 1000)
        self._deals = self._resolver.deals

    def policy(self, view: View) -> dict[Move, float]:
        """The judgement's policy alone, which is quicker to get."""
        found, hand, stakes = self._resolve(view)
        return proved_policy(view, found.policy[hand], found.values[hand], stakes)

    def judge(self, view: View) -> Judgement:
        """Raises an ElementsError unless the view's seat is to move with the standard deck."""
        found, hand, stakes = self._resolve(view)
        wins, prospects = forced_wins(view), self._weights.prospects(view)
        theirs, mine = _held(view.table.shed[view.seat.other]), _held(view.table.shed[view.seat])
        likely = _among(self._deals.chances[hand] * found.beliefs.opponent, theirs)
        hands = {held: float(likely[other]) for other, held in theirs.items() if likely[other]}
        # Each of their hands rules out some of ours, so each has a belief of its own.
        beliefs = self._deals.chances * _among(found.beliefs.own, mine)
        seeming = likely @ (beliefs / np.maximum(beliefs.sum(axis=1, keepdims=True), 1e-300))
        values = {move: float(found.values[hand, move].clip(-1, 1)) for move in view.legal_moves()}
        if Move.KNOCK in values:
            values[Move.KNOCK] = _knock_value(view, hands)
        if Move.FOLD in values:
            values[Move.FOLD] = stakes.lose
        for move in wins:
            values[move] = 1.0 if move is Move.KNOCK else max(values[move], stakes.win)
        span = prospects.win_two - prospects.lose_two
        return Judgement(
            policy=proved_policy(view, found.policy[hand], found.values[hand], stakes, wins),
            chances={move: prospects.chance(value) for move, value in values.items()},
            points={move: KNOCK_POINTS * value for move, value in values.items()},
            noise={move: float(found.drift[hand, move]) * span / 2 for move in values},
            forced_wins=wins,
            opponent_hands=hands,
            complete=found.complete,
            own_hands={held: float(seeming[own]) for own, held in mine.items() if seeming[own]},
            own_mixes={held: _mix(found.policy[own]) for own, held in mine.items() if seeming[own]},
        )

    def replies(self, view: View, move: Move) -> dict[Cards, dict[Move, float]]:
        """How the opponent is believed to answer a card move, by the hand that they hold."""
        replies = self._resolve(view)[0].replies[move]
        theirs = _held(view.table.shed[view.seat.other])
        return {held: _mix(replies[other]) for other, held in theirs.items()}

    def dealt_hands(self, view: View) -> dict[Cards, float]:
        """The chance of each hand that the mover can have been dealt, to one who sees no cards."""
        beliefs, position = self._resolve(view)[0].beliefs, position_after(view.moves)
        chances = beliefs.own * (self._deals.possible(position) @ beliefs.opponent)
        hands = zip(self._deals.hands.tolist(), (chances / chances.sum()).tolist(), strict=True)
        return {unpack(hand): chance for hand, chance in hands if chance}

    def deal_chances(self, view: View) -> tuple[float, float]:
        """The seat's chance of the match just before the round's deal, and once it saw its hand.

        The view is one of an open round. The difference is the luck of the deal. Both seats read
        the starter's search, so their chances before the deal add up to 1.
        """
        check_deck(view)
        stakes, prospects = self._weights.stakes(view), self._weights.prospects(view)
        starts = view.table.starter == view.seat
        found = self._resolver.resolve((), stakes if starts else opposed(stakes))
        dealt = self._deals.chances.sum(axis=1)
        starter, other = found.sound_values
        worth = starter if starts else other - (other + starter) @ dealt
        before, after = worth @ dealt, worth[self._deals.number(pack(view.dealt))].clip(-1, 1)
        return prospects.chance(float(before)), prospects.chance(float(after))

    def notes(self, view: View, move: Move) -> bytes:
        """The beliefs after the seat's card move, for a judge that has not seen the round."""
        beliefs = self._resolver.beliefs_after((*view.moves, move), self._weights.stakes(view))
        return np.array(beliefs, "<f8").tobytes()

    def resume(self, view: View, notes: bytes) -> None:
        """Take the `notes` of the seat's last move. Raises ValueError for ones of another size."""
        parts = np.frombuffer(notes, "<f8").reshape(len(Beliefs._fields), len(self._deals.hands))
        self._resolver.resume(view.moves[:-1], self._weights.stakes(view), Beliefs(*parts))

    def _resolve(self, view: View) -> tuple[Resolved, int, Stakes]:
        check_deck(view)
        if not view.legal_moves():
            raise IllegalMoveError("error.round_over" if view.outcome else "error.not_your_turn")
        stakes = self._weights.stakes(view)
        return (
            self._resolver.resolve(view.moves, stakes),
            self._deals.number(pack(view.dealt)),
            stakes,
        )


def prepare() -> None:
    """Compile all that a judgement needs, or load it from the cache."""
    if sys.platform != "emscripten":
        from elements_game.engine.search.compiling import compile_search

        compile_search()
    Judge(effort=0.01).judge(View.from_moves([1, 2, 3, 6, 6, 6], "P6"))


@lru_cache(maxsize=8)  # All hands of one turn ask for the same two.
def _held(shed: Cards) -> dict[int, Cards]:
    """What is left of each dealt hand that can have shed these cards, by the hand's number."""
    hands = all_deals(STANDARD_DECK).hands
    fitting = np.flatnonzero(contain(hands, pack(shed)))
    return {int(number): without(unpack(int(hands[number])), shed) for number in fitting}


def _among(weights: Array, hands: dict[int, Cards]) -> Array:
    chances: Array = weights * np.isin(np.arange(len(weights)), list(hands))
    chances /= chances.sum()
    return chances


def _mix(shares: Array) -> dict[Move, float]:
    return {move: share for move, share in zip(_MOVES, shares.tolist(), strict=True) if share}


def _knock_value(view: View, hands: dict[Cards, float]) -> float:
    drawn = sum(view.table.drawn[view.seat.other])
    wins = (knock_wins(view.total, sum(hand) + drawn, view.limit) for hand in hands)
    return sum(chance if won else -chance for won, chance in zip(wins, hands.values(), strict=True))
