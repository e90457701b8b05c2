"""One test for each rule and each ruling."""

from random import Random

import pytest

from elements_game import (
    STANDARD_DECK,
    DealError,
    IllegalMoveError,
    Match,
    Move,
    Round,
    parse_moves,
)

NORTH, SOUTH = [1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]
SIXES, SMALL = [6] * 6, [1, 1, 2, 2, 3, 3]


def after(moves, first=NORTH, second=SOUTH, **options):
    round_ = Round.from_hands(first, second, **options)
    for move in parse_moves(moves):
        round_ = round_.play(move)
    return round_


def legal(round_):
    return " ".join(map(str, round_.legal_moves()))


def refusal(round_, move):
    with pytest.raises(IllegalMoveError) as caught:
        round_.play(move)
    return str(caught.value)


def test_the_deck_has_two_each_of_one_to_five_and_six_sixes():
    assert STANDARD_DECK.cards == (1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6)


def test_each_player_gets_six_cards_and_four_stay_unseen():
    round_ = Round.deal(Random(1))
    assert [len(round_.hand(seat)) for seat in (0, 1)] == [6, 6]
    assert len(round_.view(0).unseen) == 6 + 4


def test_players_alternate():
    assert [after(moves).turn for moves in ("", "6", "6 D", "6 D X")] == [0, 1, 0, 1]
    assert after("6", starter=1).turn == 0


def test_playing_a_card_raises_the_limit_and_lowers_the_total():
    round_ = after("3 5")
    assert (round_.pile, round_.limit, round_.total(0), round_.total(1)) == ((3, 5), 8, 21, 23)


def test_only_a_card_in_the_hand_can_be_played():
    assert refusal(after(""), "5") == "You have no 5 in your hand"


def test_drawing_lowers_the_limit_and_raises_the_total():
    round_ = after("3 5 D")
    assert (round_.pile, round_.total(0), round_.table.drawn[0]) == ((3,), 26, (5,))


def test_nothing_can_be_drawn_from_an_empty_pile():
    assert refusal(after("X"), "D") == "There is no card on the pile to draw"


def test_a_drawn_card_can_never_be_played():
    assert "drawn card stays" in refusal(after("3 5 D 2"), "5")


def test_a_drawn_six_can_never_be_discarded():
    assert "drawn card stays" in refusal(after("6 D X", SIXES, SMALL), "X")


def test_a_discarded_six_is_out_of_the_round():
    round_ = after("X")
    assert (round_.pile, round_.total(0), round_.table.discards(0)) == ((), 18, 1)


def test_discarding_needs_a_six():
    assert refusal(after("", SMALL, SIXES), "X") == "You have no 6 in your hand"


def test_knocking_over_the_limit_is_illegal():
    assert refusal(after("6 5"), "K") == "Your total 18 is over the limit 11"


def test_knocking_exactly_at_the_limit_is_legal():
    round_ = after("6 X 6 X")
    assert round_.total(0) == round_.limit == 12
    assert Move.KNOCK in round_.legal_moves()


def test_drawn_cards_count_against_a_knock():
    assert refusal(after("3 6 D 6", SMALL, SIXES), "K") == "Your total 15 is over the limit 9"


def test_the_higher_total_within_the_limit_scores_two():
    lost = after("6 X 6 5 K").outcome
    assert (lost.winner, lost.points, lost.reason, lost.totals) == (1, 2, "higher", (12, 17))
    won = after("6 X 6 5 1 K").outcome
    assert (won.winner, won.points, won.ended_by, won.totals) == (1, 2, 1, (11, 17))


def test_a_knock_shows_both_hands():
    assert after("6 X 6 5 K").view(0).outcome.hands == ((1, 2, 3, 6), (2, 4, 5, 6))


def test_on_a_tie_the_player_who_did_not_knock_scores_two():
    outcome = after("6 6 5 5 K", [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]).outcome
    assert (outcome.winner, outcome.points, outcome.reason) == (1, 2, "tie")


def test_the_knocker_scores_two_if_the_opponent_is_over_the_limit():
    outcome = after("6 2 6 4 K").outcome
    assert (outcome.winner, outcome.points, outcome.reason) == (0, 2, "over")


def test_folding_gives_the_opponent_one_point():
    outcome = after("6 F").outcome
    assert (outcome.winner, outcome.points) == (0, 1)


def test_folding_is_legal_as_the_first_move():
    assert after("F").outcome.winner == 1


def test_hands_stay_hidden_after_a_fold():
    view = after("6 F").view(0)
    assert view.outcome.hands is None
    assert view.outcome.totals is None
    assert len(view.opponent_hands()) > 1


@pytest.mark.parametrize("ending", ["F", "6 X 6 5 K"])
def test_a_knock_or_a_fold_ends_the_round(ending):
    assert legal(after(ending)) == ""
    assert refusal(after(ending), "2") == "The round is over"


def test_the_top_card_may_be_drawn_whoever_played_it():
    assert after("3 X D").table.drawn[0] == (3,)


def test_a_card_that_a_draw_uncovered_may_be_drawn():
    assert after("3 5 D D").table.drawn == ((5,), (3,))


def test_a_draw_that_names_another_card_than_the_top_one_is_illegal():
    assert "the 5 and not a 3" in refusal(after("3 5"), "draw 3")


def test_a_total_of_zero_may_knock_on_an_empty_table():
    round_ = after("X 1 X D X 1 X D X 2 X D", SIXES, SMALL)
    assert (round_.total(0), round_.pile, legal(round_)) == (0, (), "K F")
    assert round_.play("K").outcome.winner == 0


def test_play_goes_on_with_an_empty_hand():
    round_ = after("X 1 X 1 X 2 X 2 X 3 X 3", SIXES, SMALL)
    assert (round_.hand(0), round_.outcome, legal(round_)) == ((), None, "D K F")


def test_chance_picks_who_starts_the_first_round():
    assert {Match().deal(Random(seed)).turn for seed in range(20)} == {0, 1}


@pytest.mark.parametrize("seat", [0, 1])
def test_the_players_may_choose_who_starts_the_first_round(seat):
    assert {Match().deal(Random(seed), seat).turn for seed in range(20)} == {seat}


def test_whoever_scored_starts_the_next_round():
    match = Match().deal_hands(NORTH, SOUTH).play("F")
    assert {match.deal(Random(seed)).turn for seed in range(20)} == {1}
    with pytest.raises(IllegalMoveError, match="player b starts"):
        match.deal(Random(0), starter=0)


def test_the_first_to_reach_six_points_wins_the_match():
    match = Match()
    for _ in range(6):
        assert match.winner is None
        match = match.deal_hands(NORTH, SOUTH, starter=1).play("X").play("F")
    assert (match.score, match.winner, match.needs_deal) == ((0, 6), 1, False)


def test_resigning_gives_up_the_whole_match():
    match = Match().deal_hands(NORTH, SOUTH).resign(1)
    assert (match.winner, match.score, match.legal_moves()) == (0, (0, 0), ())


def test_one_round_decides_the_single_round():
    match = Match(1).deal_hands(NORTH, SOUTH)
    for move in parse_moves("6 X 6 5 K"):
        match = match.play(move)
    assert match.winner == 1


def test_folding_is_left_out_of_the_single_round():
    match = Match(1).deal_hands(NORTH, SOUTH)
    assert legal(match) == "P1 P2 P3 P6 X"
    assert "single round" in refusal(match, "F")


def test_the_single_round_allows_a_fold_when_nothing_else_is_legal():
    moves = "X 1 D 1 X D X 2 X D X 2 X 3 D D"
    assert legal(after(moves, SIXES, SMALL, single=True)) == "F"


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ([1, 1, 2, 3, 4, 5], [1, 2, 3, 6, 6, 6], "3 cards of value 1"),
        ([6] * 6, [1, 2, 3, 4, 5, 6], "7 cards of value 6"),
        ([1, 2, 3], SOUTH, "6 cards, not 3"),
        ([0, 2, 3, 6, 6, 6], SOUTH, "not a list of cards"),
        ([True, 2, 3, 6, 6, 6], SOUTH, "not a list of cards"),
        ([1.0, 2, 3, 6, 6, 6], SOUTH, "not a list of cards"),
    ],
)
def test_no_card_is_dealt_twice_or_invented(first, second, reason):
    with pytest.raises(DealError, match=reason):
        Round.from_hands(first, second)
