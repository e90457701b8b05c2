"""The hasty side of `beginner`, which races for the limit."""

from elements_game.bots.base import PolicyBot, check_turn
from elements_game.rules.moves import Move
from elements_game.rules.table import FOLD_POINTS, knock_wins
from elements_game.rules.view import View

_EAGER = 0.5  # It knocks at this chance of winning, even where waiting would do better.
_LAST_RESORT = 0.25


class RacingBot(PolicyBot):
    """Takes the quickest way under the limit, and sees only a loss that is certain."""

    def policy(self, view: View) -> dict[Move, float]:
        check_turn(view)
        legal, totals = view.legal_moves(), view.opponent_totals()
        knock = sum(totals[other] for other in totals if knock_wins(view.total, other, view.limit))
        if knock >= _EAGER:
            return {Move.KNOCK: 1.0}
        ahead = {move: view.after(move) for move in legal if move < Move.KNOCK}
        safe = {
            move: after.total - after.limit
            for move, after in ahead.items()
            if not all(knock_wins(other, after.total, after.limit) for other in totals)
        }
        if safe:
            best = [move for move in safe if safe[move] == min(safe.values())]
        elif knock >= _LAST_RESORT:
            best = [Move.KNOCK]
        elif view.score[view.seat.other] + FOLD_POINTS == view.target:
            best = [Move.KNOCK] if knock else [*ahead] or [Move.FOLD]
        else:
            best = [Move.FOLD]
        return dict.fromkeys(best, 1 / len(best))
