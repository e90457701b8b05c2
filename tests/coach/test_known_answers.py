"""The search against the drills' answers, which a far deeper search has confirmed."""

import pytest

from elements_game.coach.advice import advice_from
from elements_game.coach.course.drills import shipped_drills
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.judge import Judge
from elements_game.engine.search.settings import SAGE

MOST_WRONG = 1


def wrong_answers(settings=SAGE, weights=None):
    judge, wrong = Judge(0.03, weights=weights, settings=settings), []
    for drill in list(shipped_drills().values())[::8]:
        view = drill.question.view
        answers = drill.question.right_by(advice_from(view, judge.judge(view), "en"))
        if answers[0] not in drill.right:
            wrong.append(drill.question.id)
    return wrong


def test_even_a_small_search_answers_the_drills():
    assert len(wrong := wrong_answers()) <= MOST_WRONG, wrong


@pytest.mark.deep
def test_a_broken_solver_or_network_is_noticed():
    nets, beliefs, _ = weights = shipped()
    no_critic = weights._replace(nets=nets._replace(critic=0 * nets.critic))
    no_beliefs = weights._replace(beliefs=beliefs._replace(readout=0 * beliefs.readout))
    assert len(wrong_answers(SAGE._replace(step_size=-0.1))) > MOST_WRONG
    assert len(wrong_answers(weights=no_critic)) > MOST_WRONG
    assert len(wrong_answers(weights=no_beliefs)) > MOST_WRONG
