"""`master`: search with beliefs about both hands, and proofs."""

from elements_game.bots.base import PolicyBot
from elements_game.engine.nets.weights import Weights
from elements_game.engine.search import judge
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class MasterBot(PolicyBot):
    """Solves from the current position. `effort` scales its work; `think_ms` sets a clock."""

    def __init__(
        self, think_ms: int | None = None, effort: float = 1.0, weights: Weights | None = None
    ) -> None:
        self._judge = judge.Judge(effort, think_ms, weights)

    def policy(self, view: View) -> dict[Move, float]:
        return self._judge.judge(view).policy

    def prepare(self) -> None:
        judge.prepare()
