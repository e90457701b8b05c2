"""Any change of play alters these numbers, as it does Stockfish's `bench`.

If you meant the change, measure it as docs/engine.md says, and then copy the new numbers here.
"""

import numpy as np
import pytest

from elements_game import STANDARD_DECK
from elements_game.engine.game.stakes import FOR_POINTS, Stakes
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.resolving import Resolver
from elements_game.engine.search.settings import LEVELS, SAGE
from elements_game.rules.moves import parse_moves

STAKES = FOR_POINTS, Stakes(0.3, -1.0), Stakes(1.0, -0.4), Stakes(0.6, -0.6)
# Usual play in trees that grow, and odd play into endgames, most of them followed to every end.
OPENINGS = 1.0, ("P5 P4 X", "P6 X", "X P2 P6", "P4 P6")
# Later searches get less work, which only a tree that still grows can show.
MIDDLES = (
    0.4,
    (
        "P5 P4 X P3 D X P2 D X",
        "P6 X P4 D X P5 D P2 P3 D",
        "X P2 P6 D D P4 X P3 D",
        "P4 P6 D X P3 D P5 P1 D X",
    ),
)
ENDGAMES = (
    0.1,
    (
        "X X X P1 D X P2 D P3 P5 D P4 X P4 D P5",
        "P5 P6 X X P3 D D P4 P5 P1 D P2 D X D P4",
        "X X P5 X P6 P1 D D P4 P5 D P3 D P2 D P4",
        "P1 X P2 X D P3 P4 D X P5 D P4 P3 D X D P5",
    ),
)
FINGERPRINTS = {
    OPENINGS: [10.8283, -1.803, -24.124, -16.7637],
    MIDDLES: [15.9807, -34.5716, -16.3002, 1.9723],
    ENDGAMES: [-0.4877, -2.3646, -1.0659, 0.5764],
}


def fingerprints(part, *levels):
    """For each line: every hand's mix and values, and the belief, summed with mixed weights."""
    effort, lines = part
    resolvers = [Resolver(STANDARD_DECK, shipped(), level.at_effort(effort)) for level in levels]
    sums = []
    for moves, stakes in zip(lines, STAKES, strict=True):
        results = [resolver.resolve(tuple(parse_moves(moves)), stakes) for resolver in resolvers]
        parts = [(each.policy, each.values, each.beliefs.opponent) for each in results]
        figures = np.concatenate([each.ravel() for part in parts for each in part], dtype=float)
        sums.append(round(float(figures @ np.sin(np.arange(len(figures)) ** 2)), 4))
    return sums


def are_alike(found, expected):
    # Another processor rounds otherwise, and now and then that tips a line's tree another way.
    return np.isclose(found, expected, rtol=0, atol=0.002).sum() >= 3


@pytest.mark.parametrize("part", FINGERPRINTS, ids=["openings", "middles", "endgames"])
def test_play_is_as_it_was_measured(part):
    found = fingerprints(part, *LEVELS.values())
    assert are_alike(found, FINGERPRINTS[part]), found


CUT_OFFS = "logit_margin", "value_margin"  # A small step of one may change no play.


def nudged(settings):
    """The settings with one number changed, for each in turn. Most grow by a tenth."""
    for name, value in settings._asdict().items():
        if isinstance(value, tuple):
            yield from ((part, settings._replace(**{name: new})) for part, new in nudged(value))
        elif name in CUT_OFFS:
            yield name, settings._replace(**{name: value / 4})
        else:
            larger = value * 1.1 if isinstance(value, float) else value + max(value // 10, 1)
            yield name, settings._replace(**{name: larger})


@pytest.mark.deep
def test_a_change_of_any_setting_alters_the_fingerprint():
    usual = {part: fingerprints(part, SAGE) for part in FINGERPRINTS}
    unnoticed = [
        name
        for name, settings in nudged(SAGE)
        if all(are_alike(fingerprints(part, settings), sums) for part, sums in usual.items())
    ]
    # Spare iterations only polish an endgame that is solved already.
    assert set(unnoticed) <= {"most_spare"}
