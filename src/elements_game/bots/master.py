"""`master`: a search that hunts the habits of the networks, and proofs."""

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.engine.game.position import pack
from elements_game.engine.hunting.planner import Planner
from elements_game.engine.nets.weights import Weights, check_deck, shipped
from elements_game.engine.solver.proved_policy import proved_policy
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class MasterBot(PolicyBot):
    """Solves from the current position. `effort` scales its work; `think_ms` sets a clock."""

    def __init__(
        self, think_ms: int | None = None, effort: float = 1.0, weights: Weights | None = None
    ) -> None:
        self._weights = weights or shipped()
        seconds = None if think_ms is None else think_ms / 1000
        self._planner = Planner(self._weights.nets, effort, seconds)

    def policy(self, view: View) -> dict[Move, float]:
        check_deck(view)
        check_turn(view)
        stakes, hand = self._weights.stakes(view), self._planner.deals.number(pack(view.dealt))
        plan = self._planner.plan(view.moves, stakes)
        return proved_policy(view, plan.policy[hand], plan.values[hand], stakes)

    def prepare(self) -> None:
        MasterBot(effort=0.01).policy(View.from_moves([1, 2, 3, 6, 6, 6], "P6", target=1))
