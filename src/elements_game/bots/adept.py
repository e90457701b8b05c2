"""`adept`: the self-play network, without search."""

import numpy as np

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.engine.game.position import pack, position_after
from elements_game.engine.jit.compiled import aligned
from elements_game.engine.jit.vectors import ROW
from elements_game.engine.nets.network import Scratch, played_policies
from elements_game.engine.nets.weights import Weights, check_deck, shipped
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class AdeptBot(PolicyBot):
    """Samples from the policy network, and so answers at once."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = weights or shipped()

    def policy(self, view: View) -> dict[Move, float]:
        check_deck(view)
        check_turn(view)
        nets, stakes = self._weights.nets, self._weights.stakes(view)
        hands, rows = np.array([pack(view.dealt)]), aligned((1, ROW))
        played_policies(nets, Scratch.new(), position_after(view.moves), hands, stakes, rows)
        chances = rows[0].astype(float) / rows[0].sum(dtype=float)
        return {move: float(chances[move]) for move in Move if chances[move]}

    def prepare(self) -> None:
        self.policy(View.from_moves([1, 2, 3, 6, 6, 6]))
