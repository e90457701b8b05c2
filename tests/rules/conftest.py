from random import Random

import pytest

from elements_game import Match, Move


@pytest.fixture(scope="session")
def random_match():
    """Plays up to `length` random moves. Folds are rare, so that rounds get long."""

    def play(seed, target=6, length=10_000):
        rng, match = Random(seed), Match(target)
        for _ in range(length):
            if match.is_over:
                break
            if match.needs_deal:
                match = match.deal(rng)
                continue
            moves = match.legal_moves()
            weights = [0.05 if move is Move.FOLD else 1 for move in moves]
            match = match.play(rng.choices(moves, weights)[0])
        return match

    return play
