from random import Random

import pytest

from elements_game.arena.interval import estimate


def test_many_samples_give_the_textbook_interval():
    found = estimate([-1, 1] * 5000, -2, 2)
    assert (found.low, found.mean, found.high) == pytest.approx((-0.0196, 0, 0.0196), abs=2e-5)


@pytest.mark.parametrize("count", [1, 10, 1000])
def test_equal_results_still_leave_doubt(count):
    found = estimate([1] * count, 0, 1)
    assert 0 <= found.low < found.mean == found.high == 1


@pytest.mark.parametrize("count", [5, 40])
@pytest.mark.parametrize("weights", [(1, 2, 1), (1, 10, 40)])
def test_the_interval_covers_the_truth_19_times_in_20(count, weights):
    rng, truth = Random(0), (weights[1] / 2 + weights[2]) / sum(weights)
    found = [estimate(rng.choices((0, 0.5, 1), weights, k=count), 0, 1) for _ in range(500)]
    assert sum(each.low <= truth <= each.high for each in found) >= 0.94 * 500
