"""The search and the proofs, turned into a judgement of one seat's position."""

from dataclasses import dataclass

from elements_game.engine.game.position import contain, pack, unpack
from elements_game.engine.game.stakes import Stakes, opposed
from elements_game.engine.nets.weights import Weights, check_deck, shipped
from elements_game.engine.search.compiling import compile_search
from elements_game.engine.search.planner import Plan, Planner
from elements_game.engine.search.styles import MOST_WORK, SAGE, Style
from elements_game.engine.solver.proof import forced_wins
from elements_game.engine.solver.proved_policy import proved_policy
from elements_game.rules.cards import STANDARD_DECK, Cards, without
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.moves import Move
from elements_game.rules.table import KNOCK_POINTS, knock_wins
from elements_game.rules.view import View


@dataclass(frozen=True)
class Judgement:
    """All that the engine makes of a view. The dictionaries by move are in the moves' order.

    Attributes:
        policy: the moves that the search mixes here, with their chances.
        chances: for each legal move, the estimated chance of winning the match.
        points: the same on the round's own scale, from -2 (a lost showdown) to 2.
        noise: how far each of `chances` moved while the searched tree doubled in size.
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
        self,
        effort: float = 1.0,
        think_ms: int | None = None,
        weights: Weights | None = None,
        style: Style = SAGE,
    ) -> None:
        self._weights = weights or shipped()
        if think_ms is None:
            self._planner = Planner(STANDARD_DECK, self._weights, style.at_effort(effort))
        else:
            style = style._replace(work=MOST_WORK)
            self._planner = Planner(STANDARD_DECK, self._weights, style, think_ms / 1000)
        self._deals = self._planner.deals

    def policy(self, view: View) -> dict[Move, float]:
        """The judgement's policy alone, which is quicker to get."""
        plan, hand, stakes = self._plan(view)
        return proved_policy(view, plan.policy[hand], plan.values[hand], stakes)

    def judge(self, view: View) -> Judgement:
        """Raises an ElementsError unless the view's seat is to move with the standard deck."""
        plan, hand, stakes = self._plan(view)
        wins, prospects = forced_wins(view), self._weights.prospects(view)
        likely, shed = self._deals.chances[hand] * plan.opponent, view.table.shed[view.seat.other]
        likely *= contain(self._deals.hands, pack(shed))
        hands = {
            without(unpack(int(self._deals.hands[other])), shed): float(
                likely[other] / likely.sum()
            )
            for other in likely.nonzero()[0]
        }
        values = {move: float(plan.values[hand, move].clip(-1, 1)) for move in view.legal_moves()}
        if Move.KNOCK in values:
            values[Move.KNOCK] = _knock_value(view, hands)
        if Move.FOLD in values:
            values[Move.FOLD] = stakes.lose
        for move in wins:
            values[move] = 1.0 if move is Move.KNOCK else max(values[move], stakes.win)
        span = prospects.win_two - prospects.lose_two
        return Judgement(
            policy=proved_policy(view, plan.policy[hand], plan.values[hand], stakes, wins),
            chances={move: prospects.chance(value) for move, value in values.items()},
            points={move: KNOCK_POINTS * value for move, value in values.items()},
            noise={move: float(plan.drift[hand, move]) * span / 2 for move in values},
            forced_wins=wins,
            opponent_hands=hands,
            complete=plan.complete,
        )

    def deal_chances(self, view: View) -> tuple[float, float]:
        """The seat's chance of the match just before the round's deal, and once it saw its hand.

        The view is one of an open round. The difference is the luck of the deal. Both seats read
        the starter's search, so their chances before the deal add up to 1.
        """
        check_deck(view)
        stakes, prospects = self._weights.stakes(view), self._weights.prospects(view)
        starts = view.table.starter == view.seat
        plan = self._planner.plan((), stakes if starts else opposed(stakes))
        dealt = self._deals.chances.sum(axis=1)
        starter = (plan.policy * plan.values).sum(axis=1, dtype=float)
        worth = starter if starts else plan.waiting - (plan.waiting + starter) @ dealt
        before, after = worth @ dealt, worth[self._deals.number(pack(view.dealt))].clip(-1, 1)
        return prospects.chance(float(before)), prospects.chance(float(after))

    def _plan(self, view: View) -> tuple[Plan, int, Stakes]:
        check_deck(view)
        if not view.legal_moves():
            raise IllegalMoveError("error.round_over" if view.outcome else "error.not_your_turn")
        stakes = self._weights.stakes(view)
        return self._planner.plan(view.moves, stakes), self._deals.number(pack(view.dealt)), stakes


def prepare() -> None:
    """Compile all that a judgement needs, or load it from the cache."""
    compile_search()
    Judge(effort=0.01).judge(View.from_moves([1, 2, 3, 6, 6, 6], "P6"))


def _knock_value(view: View, hands: dict[Cards, float]) -> float:
    drawn = sum(view.table.drawn[view.seat.other])
    wins = (knock_wins(view.total, sum(hand) + drawn, view.limit) for hand in hands)
    return sum(chance if won else -chance for won, chance in zip(wins, hands.values(), strict=True))
