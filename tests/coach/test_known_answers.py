"""The search against the drills' answers, which a far deeper search has confirmed."""

import pytest

from elements_game.coach.advice import advice_from
from elements_game.coach.course.drills import shipped_drills
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.judge import Judge
from elements_game.engine.search.settings import SAGE

LEAST_RIGHT = 0.9


def share_right(settings=SAGE, weights=None):
    judge, right = Judge(0.03, weights=weights, settings=settings), []
    for drill in list(shipped_drills().values())[::8]:
        view = drill.question.view
        answers = drill.question.right_by(advice_from(view, judge.judge(view), "en"))
        right.append(answers[0] in drill.right)
    return sum(right) / len(right)


def test_even_a_small_search_answers_most_drills():
    assert share_right() >= LEAST_RIGHT


@pytest.mark.slow
def test_a_search_that_steps_the_wrong_way_is_noticed():
    assert share_right(SAGE._replace(step_size=-0.1)) < LEAST_RIGHT


@pytest.mark.slow
def test_a_critic_that_has_lost_its_weights_is_noticed():
    nets = shipped().nets._replace(critic=0 * shipped().nets.critic)
    assert share_right(weights=shipped()._replace(nets=nets)) < LEAST_RIGHT
