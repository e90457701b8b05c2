"""`sage`: the sound search, and proofs."""

from elements_game.bots.base import PolicyBot
from elements_game.engine.nets.weights import Weights
from elements_game.engine.search import judge
from elements_game.engine.search.styles import SAGE, Style
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class SageBot(PolicyBot):
    """Expects the opponent's best play. `effort` scales its work; `think_ms` sets a clock."""

    def __init__(
        self,
        think_ms: int | None = None,
        effort: float = 1.0,
        weights: Weights | None = None,
        style: Style = SAGE,
    ) -> None:
        self._judge = judge.Judge(effort, think_ms, weights, style)

    def policy(self, view: View) -> dict[Move, float]:
        return self._judge.policy(view)

    def prepare(self) -> None:
        judge.prepare()
