"""The search and the proofs, turned into a judgement of one seat's position."""

from dataclasses import dataclass

from elements_game.engine.game.position import pack, unpack
from elements_game.engine.game.stakes import Stakes
from elements_game.engine.nets.weights import Weights, check_deck, shipped
from elements_game.engine.search.planner import Planner
from elements_game.engine.solver.proof import forced_wins
from elements_game.rules.cards import STANDARD_DECK, Cards, without
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.view import View


@dataclass(frozen=True)
class Judgement:
    """All that the engine makes of a view. The dictionaries by move are in the moves' order.

    Attributes:
        policy: the moves that `master` mixes here, with their chances.
        chances: for each legal move, the estimated chance of winning the match.
        points: the same on the round's own scale, from -2 (a lost showdown) to 2.
        noise: how far each of `chances` moved while the search grew its second half.
        forced_wins: the moves that are proved to win the round, with their lengths.
        opponent_hands: the chance of each hand that the opponent may still hold.
        complete: whether the search followed every line to its end.
    """

    policy: dict[Move, float]
    chances: dict[Move, float]
    points: dict[Move, float]
    noise: dict[Move, float]
    forced_wins: dict[Move, int]
    opponent_hands: dict[Cards, float]
    complete: bool


class Judge:
    """Judges views of the standard deck. Without `think_ms`, a view always gets the same answer."""

    def __init__(
        self, effort: float = 1.0, think_ms: int | None = None, weights: Weights | None = None
    ) -> None:
        self._weights = weights or shipped()
        seconds = None if think_ms is None else think_ms / 1000
        self._planner = Planner(STANDARD_DECK, self._weights.nets, effort, seconds)

    def judge(self, view: View) -> Judgement:
        """Raises an ElementsError unless the view's seat is to move with the standard deck."""
        check_deck(view)
        if not (legal := view.legal_moves()):
            raise IllegalMoveError("error.round_over" if view.outcome else "error.not_your_turn")
        stakes, prospects = self._weights.stakes(view), self._weights.prospects(view)
        plan, deals = self._planner.plan(view.moves, stakes), self._planner.deals
        hand, wins = deals.number(pack(view.dealt)), forced_wins(view)
        values = {move: min(max(float(plan.values[hand, move]), -1.0), 1.0) for move in legal}
        if Move.FOLD in values:
            values[Move.FOLD] = stakes.lose  # The tree holds it rounded.
        for move in wins:
            values[move] = 1.0 if move is Move.KNOCK else max(values[move], stakes.win)
        policy = {move: float(plan.policy[hand, move]) for move in legal if plan.policy[hand, move]}
        likely = deals.chances[hand] * plan.opponent
        shed = view.table.shed[view.seat.other]
        span = prospects.win_two - prospects.lose_two
        return Judgement(
            policy=_with_proofs(policy, values, wins, stakes),
            chances={move: prospects.chance(value) for move, value in values.items()},
            points={move: 2 * value for move, value in values.items()},
            noise={move: float(plan.drift[hand, move]) * span / 2 for move in legal},
            forced_wins=wins,
            opponent_hands={
                without(unpack(int(deals.hands[other])), shed): float(likely[other] / likely.sum())
                for other in likely.nonzero()[0]
            },
            complete=plan.complete,
        )

    def deal_chances(self, view: View) -> tuple[float, float]:
        """The seat's chance of the match just before the round's deal, and once it saw its hand.

        The view is one of an open round. The difference is the luck of the deal.
        """
        check_deck(view)
        stakes, prospects = self._weights.stakes(view), self._weights.prospects(view)
        if view.table.starter == view.seat:
            plan = self._planner.plan((), stakes)
            worth = (plan.policy * plan.values).sum(axis=1)
        else:
            worth = self._planner.opening(stakes).worth
        deals = self._planner.deals
        before, after = worth @ deals.chances.sum(axis=1), worth[deals.number(pack(view.dealt))]
        return prospects.chance(float(before)), prospects.chance(float(after))


def prepare() -> None:
    """Compile all that a judgement needs, or load it from the cache."""
    Judge(effort=0.01).judge(View.from_moves([1, 2, 3, 6, 6, 6], "P6 X P6 P5"))


def _with_proofs(
    policy: dict[Move, float], values: dict[Move, float], wins: dict[Move, int], stakes: Stakes
) -> dict[Move, float]:
    """A proof overrules the search where it ends the match, and is otherwise a floor."""
    if wins and (Move.KNOCK in wins or stakes.win >= 1):
        policy = {move: 1.0 for move, length in wins.items() if length == min(wins.values())}
    elif wins:
        best = max(wins, key=values.__getitem__)
        kept = {m: chance for m, chance in policy.items() if m in wins or values[m] > values[best]}
        policy = kept or {best: 1.0}
    return {move: chance / sum(policy.values()) for move, chance in policy.items()}
