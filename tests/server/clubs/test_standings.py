"""The tie-breaks, and names in a spreadsheet."""

from itertools import combinations

import pytest

from elements_game.server.clubs.exports import as_text
from elements_game.server.clubs.model import Entrant, League, Outcome, Pairing
from elements_game.server.clubs.standings import standings


def order(results, withdrawn=""):
    """`ab63` says that a beat b 6:3, and `ab` that b gave up. `withdrawn` is in their order."""
    outcomes = {}
    for winner, loser, *points in results.split():
        pair = ["abcd".index(winner), "abcd".index(loser)]
        outcomes[tuple(sorted(pair))] = Outcome(pair[0], "points", tuple(map(int, points)) or None)
    field = tuple(
        Entrant(at, name, None, name in withdrawn, withdrawn.find(name) + 1)
        for at, name in enumerate("abcd")
    )
    pairs = tuple(Pairing(*pair, None, outcomes.get(pair)) for pair in combinations(range(4), 2))
    league = League("", "", 1, None, 6, 60, 0, None, field, pairs)
    return " ".join(f"{line.place}{line.entrant.id}" for line in standings(league))


@pytest.mark.parametrize(
    ("results", "withdrawn", "wanted"),
    [
        ("", "", "1a 1b 1c 1d"),
        # The direct match counts before the points.
        ("ba65 ac60 ad60 bc65 db65 cd65", "", "1b 2a 3c 4d"),
        # In a circle it says nothing.
        ("ab65 bc60 ca63 ad60 bd60 cd60", "", "1b 2a 3c 4d"),
        ("ab63 bc63 ca63 ad60 bd60 cd60", "", "1a 1b 1c 4d"),
        # Giving up saves no points.
        ("ab61 cd", "", "1c 2a 3b 4d"),
        ("ab60 ac60", "a", "1d 2b 2c 4a"),
        # Whoever withdraws second keeps the win that the first gave them.
        ("cd60", "ab", "1c 2d 3b 4a"),
        ("cd60", "ba", "1c 2d 3a 4b"),
    ],
)
def test_the_order(results, withdrawn, wanted):
    assert order(results, withdrawn) == wanted


FORMULAS = ["=A1", "+49", "-x", "@home", "\uff1dA1", "'t", "TRUE", "wahr", "#N/A", "#REF!"]
NUMBERS = ["007", "1/2", "1e5", "1,5", "50%", "$5", "(12)"]
DATES = ["May 4", "4. März", "Sept2", "12:30", "3 pm"]


@pytest.mark.parametrize("name", FORMULAS + NUMBERS + DATES)
def test_what_a_spreadsheet_would_convert_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


def test_plain_names_stay_and_no_separator_uncovers_a_formula():
    for name in ("Ada", "Zoë-Ann", "May", "R2D2", "李", "Ada (2)", "Jan (2)", "#1 fan", "_x_"):
        assert as_text(name) == name
    for name in ("Julia2", "Mark 1", "Maya 3", "2Pac", "3 Kings", "(Kim)", "🦊 Fox", "True Love"):
        assert as_text(name) == name
    assert as_text("a;=1,@b") == "a;'=1,'@b"
