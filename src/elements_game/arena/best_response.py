"""A best response to a known policy, for all own hands at once, found by asking the policy.

The tree of replies grows along the lines that are played, and stays from round to round. Beyond
its edge stand estimates. They steer the reply and calm the measurement, but cannot bias it: each
round follows one sampled line to its real end, and corrects every estimate on the way.

Arrays are by own hand. A value is a payoff times the chance of the deal and of the victim's moves.
"""

from collections.abc import Callable

import numpy as np

from elements_game.arena.lines import Line, Policy
from elements_game.engine.game.position import CARD_MOVES, FOLD, KNOCK
from elements_game.engine.game.stakes import FOR_POINTS, Stakes
from elements_game.engine.jit.compiled import Array
from elements_game.engine.search.appraisal import Appraisal
from elements_game.rules.cards import Deck

Appraise = Callable[[tuple[int, ...], Stakes, Array, Array], Appraisal]

_SEEMING_FLOOR = 2e-3
_SURE = 0.99  # A knock that pays this much is made without looking further.
_DOUBT = 4.0  # How many turns' worth of evidence it takes to believe in a weak victim.


class BestResponse:
    """Rounds for points against a policy. Without `appraise`, the edge is worth an even game."""

    def __init__(self, deck: Deck, policy: Policy, appraise: Appraise | None, seed: int) -> None:
        self.policy, self.appraise, self.rng = policy, appraise, np.random.default_rng(seed)
        self._surplus, self._evidence = 0.0, _DOUBT
        self._start = Line.start(deck)
        self._everyone = everyone = np.ones(len(self._start.deals.hands))
        self._first = _OwnTurn(self, None, self._start, everyone, everyone)
        self._second = _TheirTurn(self, None, self._start, everyone, everyone)

    @property
    def optimism(self) -> float:
        """How far the victim has so far fallen short of the estimates, which assume good play."""
        return min(max(self._surplus / self._evidence, 0.0), 1.0)

    def play(self, starts: bool, looks: int) -> float:
        """An unbiased estimate of one round's payoff, over all deals."""
        arriving = self._everyone > 0
        if starts:
            return self._play_own(self._first, arriving, looks)
        return self._follow(self._second.value().sum(), self._second.branches(arriving), looks)

    def _play_own(self, turn: "_OwnTurn", arriving: Array, looks: int) -> float:
        is_new, mass = not turn.replies, turn.mass @ arriving
        looks_left = looks - turn.look(arriving)
        for _ in range(looks_left):
            # Where the best line is known to its end, an estimate may be hiding a better one.
            if not self._look_deeper(turn, arriving, any_move=False):
                self._look_deeper(turn, arriving, any_move=True)
        # The value must be the sum of the estimates as they are now, or it would be biased.
        turn.choose()
        result = self._follow(float(turn.value() @ arriving), turn.branches(arriving), looks)
        if is_new:
            self._surplus += (result - turn.estimate @ arriving) / mass
            self._evidence += turn.room @ arriving / mass
        return result

    def _follow(self, expected: float, branches: "_Branches", looks: int) -> float:
        if not branches:
            return expected
        turn, arriving, share = self._pick(branches)
        before = turn.value() @ arriving
        return float(expected + (self._play_own(turn, arriving, looks) - before) / share)

    def _look_deeper(self, turn: "_OwnTurn", arriving: Array, any_move: bool) -> bool:
        while branches := turn.branches(arriving, any_move):
            turn, arriving, _ = self._pick(branches)
            if turn.look(arriving):
                return True
        return False

    def _pick(self, branches: "_Branches") -> tuple["_OwnTurn", Array, float]:
        shares = np.array([turn.mass @ arriving for turn, arriving in branches])
        shares /= shares.sum()
        picked = self.rng.choice(len(shares), p=shares)
        return *branches[picked], shares[picked]


class _TheirTurn:
    """`reach` is the victim's range, and `seeming` the one that the exploiter seems to have."""

    def __init__(
        self,
        response: BestResponse,
        parent: "_OwnTurn | None",
        line: Line,
        reach: Array,
        seeming: Array,
    ) -> None:
        self.parent = parent
        flows = line.policies(response.policy, reach) * reach[:, None]
        folds = line.deals.chances @ flows[:, FOLD] * FOR_POINTS.win
        self._endings = folds - flows[:, KNOCK] @ line.knocks()
        self._children = [
            _OwnTurn(response, self, line.after(move), flows[:, move], seeming)
            for move in range(CARD_MOVES)
            if flows[:, move].any()
        ]

    def value(self) -> Array:
        value: Array = self._endings + sum(child.value() for child in self._children)
        return value

    def branches(self, arriving: Array) -> "_Branches":
        reached = ((child, arriving & (child.mass > 0)) for child in self._children)
        return [(child, hands) for child, hands in reached if hands.any()]


class _OwnTurn:
    def __init__(
        self,
        response: BestResponse,
        parent: _TheirTurn | None,
        line: Line,
        reach: Array,
        seeming: Array,
    ) -> None:
        self._response, self._parent, self._line = response, parent, line
        self._reach, self._seeming, table = reach, seeming, line.table
        self.mass = line.deals.chances @ reach * line.fitting(table.turn)
        may_knock = (line.totals(table.turn) <= table.limit) & (self.mass > 0)
        folding = self.mass * FOR_POINTS.lose
        self._stop = np.where(may_knock, np.maximum(line.knocks() @ reach, folding), folding)
        self._moves = line.card_moves() & (self._stop < _SURE * self.mass)[:, None]
        self._moves &= (self.mass > 0)[:, None]

        payoffs, self._usual = np.zeros(len(reach)), np.ones((len(reach), CARD_MOVES), np.float32)
        if response.appraise:
            payoffs, usual = response.appraise(table.moves, FOR_POINTS, seeming, reach)
            self._usual = usual[:, :CARD_MOVES].astype(np.float32)
        plays_on = self._moves.any(axis=1)
        self.estimate = np.where(plays_on, np.maximum(payoffs * self.mass, self._stop), self._stop)
        # A victim's faults pay most where the round is still open.
        self.room = (1 - payoffs) * np.maximum(payoffs + 0.6, 0) * self.mass * plays_on
        self.replies: dict[int, _TheirTurn] = {}
        self._best, self._value = np.full(len(reach), FOLD, np.int8), self.estimate

    def value(self) -> Array:
        return self._value if self.replies else self._hoped()

    def look(self, arriving: Array) -> bool:
        """Ask what the victim does after each move of these hands. Answers whether any was new."""
        allowed = np.flatnonzero(self._moves[arriving].any(axis=0)).tolist()
        new = [move for move in allowed if move not in self.replies]
        for move in new:
            seeming = self._seeming * (self._usual[:, move] + _SEEMING_FLOOR)
            line = self._line.after(move)
            self.replies[move] = _TheirTurn(self._response, self, line, self._reach, seeming)
        turn: _OwnTurn | None = self
        while new and turn:
            turn.choose()
            turn = turn._parent.parent if turn._parent else None
        return bool(new)

    def branches(self, arriving: Array, any_move: bool = False) -> "_Branches":
        """The own turns that can follow the best move, each with the hands that get there."""
        made = self._moves if any_move else self._best[:, None] == np.arange(CARD_MOVES)
        moves = ((reply, arriving & made[:, move]) for move, reply in self.replies.items())
        return [branch for reply, hands in moves if hands.any() for branch in reply.branches(hands)]

    def _hoped(self) -> Array:
        hoped: Array = self.estimate + self._response.optimism * self.room
        return hoped

    def choose(self) -> None:
        """Give each hand its best move by what is known now."""
        values = np.full((len(self.mass), CARD_MOVES + 1), -np.inf)
        values[:, CARD_MOVES], unasked = self._stop, self._moves.copy()
        for move, reply in self.replies.items():
            values[:, move] = np.where(self._moves[:, move], reply.value(), -np.inf)
            unasked[:, move] = False
        self._best = values.argmax(axis=1).astype(np.int8)
        self._value = np.where(unasked.any(axis=1), self._hoped(), values.max(axis=1))


_Branches = list[tuple[_OwnTurn, Array]]
