from random import Random

import pytest

from elements_game import Round, View
from elements_game.arena import measure
from elements_game.bots.guide import FIVE, RULES, Count, FiveRulesBot, GuideBot, by_the_guide

# For each rule, a position that it decides.
CASES = {
    "count": ("112246", "P6 P6", "K"),
    "no_move": ("123466", "P5 P3 X X P1 D D D P6 D P4 D P3", "D"),
    "knock": ("124466", "P5 P6 P6", "K"),
    "fold": ("112366", "P4 P6 X X P6", "F"),
    "climb": ("112346", "P5 P6 P6", "D"),
    "race": ("112234", "P5", "P4"),
    "trap": ("456666", "P6 P5 P5 P3", "P4"),
    "bluff": ("356666", "P6 P6", "P6"),
    "squeeze": ("233566", "P4 P5 P4", "D"),
    "shed": ("156666", "P5 P6", "X"),
    "reserve": ("123446", "P4 P5 P2 P1", "D"),
    "build": ("112244", "", "P4"),
}


def test_the_middle_is_halfway_between_their_lowest_and_highest_total():
    # They hold four of 1 2 3 4 4 5 5 6, and have drawn a 2.
    count = Count.of(View.from_moves([1, 2, 3, 6, 6, 6], "P6 P6 P2 D X X"))
    assert (count.least, count.most, count.middle) == (12, 22, 17)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_gives_the_move_that_its_words_say(rule):
    hand, moves, move = CASES[rule]
    name, chosen = by_the_guide(View.from_moves(map(int, hand), moves, target=6))
    assert (name, str(chosen)) == (rule, move)


@pytest.mark.parametrize("rule", FIVE)
def test_each_of_the_five_gives_the_move_of_its_namesake(rule):
    hand, moves, move = CASES["trap" if rule == "race" else rule]
    name, chosen = by_the_guide(View.from_moves(map(int, hand), moves, target=6), FIVE)
    assert (name, str(chosen)) == (rule, move)


def test_the_five_rules_do_not_race_in_below_their_middle():
    hand, moves, _ = CASES["race"]
    assert by_the_guide(View.from_moves(map(int, hand), moves, target=6), FIVE)[0] == "build"


def test_the_fold_rule_never_gives_the_match_away():
    hand, moves, _ = CASES["fold"]
    view = View.from_moves(map(int, hand), moves, score=(0, 5), target=6)
    assert by_the_guide(view)[0] == "climb"


@pytest.mark.parametrize("single", [False, True])
def test_the_guide_has_a_legal_move_wherever_a_round_goes(single):
    rng = Random(1)
    for _ in range(150):
        round_ = Round.deal(rng, single=single)
        while not round_.outcome:
            view = round_.view(round_.turn)
            assert GuideBot().choose(view, rng) in view.legal_moves()
            round_ = round_.play(rng.choice(view.legal_moves()[:-1] or view.legal_moves()))


@pytest.mark.parametrize(("bot", "least"), [(GuideBot, 0.65), (FiveRulesBot, 0.5)])
def test_the_guide_beats_novice(bot, least):
    result = measure(bot(), "novice", matches=60, seed=1)
    assert result.played == 60
    assert result.estimate.low >= least
