from random import Random

import pytest

from elements_game import ElementsError, IllegalMoveError, Match, Move, View
from elements_game.bots import make_bot

FIRST_BOTS = ["random", "beginner", "novice"]


def play(bots, seed, target=3):
    rng, match = Random(seed), Match(target)
    while not match.is_over:
        if match.needs_deal:
            match = match.deal(rng)
        match = match.play(bots[match.turn].choose(match.view(match.turn), rng))
    return match


@pytest.mark.parametrize("target", [1, 6])
@pytest.mark.parametrize("name", FIRST_BOTS)
def test_a_policy_spreads_a_chance_of_one_over_legal_moves(name, target):
    bot = make_bot(name)
    for seed in range(5):
        for match, _ in play([bot, make_bot("random")], seed, target).history():
            policy = bot.policy(match.view(match.turn))
            assert set(policy) <= set(match.legal_moves())
            assert sum(policy.values()) == pytest.approx(1)


@pytest.mark.parametrize("name", FIRST_BOTS)
def test_a_bot_repeats_with_a_seed(name):
    assert play([make_bot(name)] * 2, 7) == play([make_bot(name)] * 2, 7)


@pytest.mark.parametrize("name", FIRST_BOTS)
def test_a_bot_does_not_move_out_of_turn(name):
    with pytest.raises(IllegalMoveError, match="not your turn"):
        make_bot(name).choose(View.from_moves([1, 2, 3, 6, 6, 6], starter=1), Random(0))


def test_novice_beats_random():
    bots = [make_bot("novice"), make_bot("random")]
    assert sum(play(bots, seed, 6).winner == 0 for seed in range(40)) >= 36


def test_novice_takes_a_sure_knock():
    view = View.from_moves([1, 1, 2, 2, 3, 3], "3 6 3 X")
    assert make_bot("novice").policy(view) == {Move.KNOCK: 1}


def test_novice_folds_a_lost_round_unless_that_loses_the_match():
    hand, moves = [2, 5, 6, 6, 6, 6], "X 5 5 D 3 D 2"
    assert make_bot("novice").policy(View.from_moves(hand, moves, target=6)) == {Move.FOLD: 1}
    at_match_point = View.from_moves(hand, moves, score=(0, 5), target=6)
    assert Move.FOLD not in make_bot("novice").policy(at_match_point)


def test_an_unknown_name_lists_the_bots():
    with pytest.raises(ElementsError, match=r"random, beginner, novice, .*, master, sage"):
        make_bot("nobody")
