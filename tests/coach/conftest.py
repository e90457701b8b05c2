from functools import cache

import pytest

from elements_game import Move
from elements_game.coach.coach import Coach
from elements_game.coach.positions import CARD_MOVES


@pytest.fixture
def new_coach():
    """A coach that remembers nothing. No test depends on its estimates, so it thinks little."""
    return lambda: Coach(effort=0.03)


@pytest.fixture
def coach(new_coach):
    return new_coach()


class ReadableProver:
    """Forced wins by the readable rules alone. It shares nothing with the engine's prover."""

    def __init__(self):
        self._known = {}
        self._sums = cache(lambda view: {sum(hand) for hand in view.opponent_hands()})
        self._views = {}

    def totals(self, view):
        # The unseen cards also say how many the opponent holds.
        sums = self._sums(self._views.setdefault(view.unseen, view))
        return [held + sum(view.table.drawn[view.seat.other]) for held in sums]

    def wins(self, view, move, left):
        """Whether the move wins within `left` own moves, against every hand and every answer."""
        if move is Move.KNOCK:
            return not any(view.total <= theirs <= view.limit for theirs in self.totals(view))
        if move is Move.FOLD:
            return False
        after = view.after(move)
        key = after.hand, after.total, after.pile, after.unseen, min(self.totals(after)), left
        if key not in self._known:
            self._known[key] = self._holds(after, left - 1)
        return self._known[key]

    def _holds(self, view, left):
        mine, limit = view.total, view.limit
        if any(t <= limit and not t <= mine <= limit for t in self.totals(view)):
            return False
        held = view.unseen if view.table.hand_size(view.turn) else ()
        answers = [move for move in CARD_MOVES if (move.card in held if move.card else view.pile)]
        return all(
            left and any(self.wins(after, move, left) for move in reversed(after.legal_moves()))
            for after in map(view.after, answers)
        )


@pytest.fixture(scope="session")
def prover():
    return ReadableProver()
