import re

import pytest

from elements_game import Move
from elements_game.coach.coach import Coach
from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.tutorial import steps
from elements_game.locales import LANGUAGES, catalogue
from elements_game.rules.moves import PLAYS

STEPS = {step.name: step for step in steps()}


def test_the_learner_makes_every_kind_of_move_and_wins_the_match():
    moves = {str(step.move)[0] for step in STEPS.values() if step.move}
    assert moves == set("PDXKF")
    assert all(step.match.turn == 0 for step in STEPS.values() if step.move)
    assert STEPS["tie"].match.winner == 0


@pytest.mark.parametrize(
    ("name", "winner", "reason"),
    [
        ("higher", 0, "higher"),
        ("over", 0, "over"),
        ("folded", 1, "fold"),
        ("bluffed", 0, "fold"),
        ("tie", 0, "tie"),
    ],
)
def test_a_lesson_ends_as_its_text_says(name, winner, reason):
    outcome = STEPS[name].match.round.outcome
    assert (outcome.winner, outcome.reason) == (winner, reason)


@pytest.mark.slow
def test_the_coach_would_make_every_move_that_is_taught():
    coach, taught = Coach(), [step for step in STEPS.values() if step.move]
    shares = {step.name: coach.policy(step.match.view(0)).get(step.move, 0) for step in taught}
    assert min(shares.values()) >= 0.2, shares


def test_the_bluff_is_one():
    round_ = STEPS["bluff"].match.round
    for move in set(round_.legal_moves()) & set(CARD_MOVES):
        assert round_.play(move).total(0) > round_.play(move).limit
    called = round_.play(Move.P6).play(Move.KNOCK).outcome
    assert (called.winner, called.totals[1]) == (1, 7)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_steps_text_has_the_numbers_of_its_table(language):
    texts = catalogue(language)
    for name, step in STEPS.items():
        assert (f"tutorial.{name}.do" in texts) == (step.move is not None)
        if step.move in PLAYS:
            assert str(step.move.card) in texts[f"tutorial.{name}.do"]
        round_ = step.match.round
        on_table = {round_.total(0), round_.total(1), round_.limit, len(round_.table.deck.cards)}
        # Up to 6, a number is a card or points.
        said = {int(number) for number in re.findall(r"\d+", texts[f"tutorial.{name}"])}
        assert {number for number in said if number > 6} <= on_table, name
