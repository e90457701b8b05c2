"""A habit is claimed when it is there, and not when chance could explain it."""

import runpy
from pathlib import Path

import pytest

from elements_game.study.progress.habits import habits_of
from elements_game.study.progress.model import Case


def verdict(*counts):
    cases = [
        Case("knock", share, made, 1, 1) for share, made, times in counts for _ in range(times)
    ]
    return habits_of({"match": cases}, (), 0)["habits"][1]["verdict"]


@pytest.mark.parametrize(
    ("counts", "right"),
    [
        ([], None),
        ([(0, False, 200), (0, True, 2)], None),
        ([(0, True, 12), (1, False, 7)], None),
        ([(0, True, 6)], "more"),
        ([(1, False, 6)], "less"),
        ([(0.5, True, 24), (0.5, False, 16)], None),
        ([(0.5, True, 10), (0.5, False, 30)], "less"),
    ],
)
def test_a_few_slips_or_slips_both_ways_are_no_habit(counts, right):
    assert verdict(*counts) == right


@pytest.mark.slow
def test_on_the_coachs_own_mixes_a_folder_is_found_and_a_follower_is_not_accused():
    rates = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/habits.py"))["rates"]
    found, accused = rates(1000)
    assert min(found.values()) >= 0.8
    assert accused <= 0.1
