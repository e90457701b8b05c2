"""The weakest bot."""

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.rules.moves import Move
from elements_game.rules.view import View


class RandomBot(PolicyBot):
    """Makes any legal move, folding included."""

    def policy(self, view: View) -> dict[Move, float]:
        """The same chance for each legal move."""
        check_turn(view)
        moves = view.legal_moves()
        return dict.fromkeys(moves, 1 / len(moves))
