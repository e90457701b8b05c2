"""A card counter that looks one move ahead. It reads nothing into moves and never bluffs."""

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.rules.moves import Move
from elements_game.rules.table import FOLD_POINTS, KNOCK_POINTS, knock_wins
from elements_game.rules.view import View

# Guesses, in points. The opponent does not see every winning knock, and can answer a threat.
_EXPOSED = -1.6
_THREATENING = 0.8
_NEARER_TO_KNOCKING = 0.02
# Moves this close to the best are chosen alike, so that matches vary.
_MARGIN = 0.03


class NoviceBot(PolicyBot):
    """A fair first opponent."""

    def policy(self, view: View) -> dict[Move, float]:
        """The same chance for each move that looks about best."""
        check_turn(view)
        # None of its own moves tells the bot anything new about the opponent's total.
        totals = {total: float(chance) for total, chance in view.opponent_totals().items()}
        worth = {move: _worth(view, move, totals) for move in view.legal_moves()}
        best = [move for move in worth if worth[move] >= max(worth.values()) - _MARGIN]
        return dict.fromkeys(best, 1 / len(best))


def _worth(view: View, move: Move, totals: dict[int, float]) -> float:
    if move is Move.FOLD:
        loses_match = view.score[view.seat.other] + FOLD_POINTS == view.target
        return -2 * KNOCK_POINTS if loses_match else -FOLD_POINTS
    if move is Move.KNOCK:
        own, limit = view.total, view.limit
        beaten = sum(totals[total] for total in totals if not knock_wins(own, total, limit))
        return KNOCK_POINTS * (1 - 2 * beaten)
    after = view.after(move)
    own, limit = after.total, after.limit
    return sum(chance * _standing(own, total, limit) for total, chance in totals.items())


def _standing(own: int, other: int, limit: int) -> float:
    """What these totals are worth to the bot when the opponent is to move."""
    if knock_wins(other, own, limit):
        return _EXPOSED
    if own <= limit:
        return _THREATENING
    return _NEARER_TO_KNOCKING * (other - own)
