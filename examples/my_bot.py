"""A bot in ten lines. Try: elements arena examples/my_bot.py:Counter novice"""

from elements_game import Move


class Counter:
    """Knocks when counting the cards favours it, and else plays its highest card."""

    def choose(self, view, rng):
        legal, totals = view.legal_moves(), view.opponent_totals()
        risk = sum(chance for total, chance in totals.items() if view.total <= total <= view.limit)
        if Move.KNOCK in legal and risk < 0.4:
            return Move.KNOCK
        return max(legal, key=lambda move: move.card or 0)
