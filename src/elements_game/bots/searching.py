"""The bots that search: `expert`, `master`, `sage` and the arena's `exploiter`."""

from elements_game.bots.base import PolicyBot
from elements_game.engine.nets.weights import Weights
from elements_game.engine.search import judge
from elements_game.engine.search.settings import LEVELS
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class SearchingBot(PolicyBot):
    """The search with a level's settings. `effort` scales its work; `think_ms` sets a clock."""

    def __init__(
        self,
        level: str,
        effort: float = 1.0,
        think_ms: int | None = None,
        weights: Weights | None = None,
    ) -> None:
        self.judge = judge.Judge(effort, think_ms, weights, LEVELS[level])

    def policy(self, view: View) -> dict[Move, float]:
        return self.judge.policy(view)

    def prepare(self) -> None:
        judge.prepare()
