from dataclasses import replace
from itertools import pairwise

import pytest

from elements_game import STANDARD_DECK, ElementsError, Match, Move, Seat, View
from elements_game.coach.advice import Advice, advice_from
from elements_game.coach.coach import Coach
from elements_game.coach.grading import Grade
from elements_game.coach.positions import public_position, read_position, read_score
from elements_game.coach.review import GradedMove, RoundReview, TurningPoint, seat_view, sum_up
from elements_game.engine.search.judge import Judgement

SPAN = 0.4


def match_of(other_hand, moves="P6 X P6 P5 K", target=6):
    match = Match(target).deal_hands([1, 2, 3, 6, 6, 6], map(int, other_hand))
    for move in moves.split():
        match = match.play(move)
    return match


def judged(points, mix, noise=0.0, even=0.5):
    """The advice for made-up estimates, in points of the round."""
    view = View.from_moves([1, 2, 3, 6, 6, 6], target=6)
    points = dict(zip(view.legal_moves(), points, strict=True))
    chances = {move: even + value * SPAN / 4 for move, value in points.items()}
    noises = {move: 0.0 if move in mix else noise * SPAN / 4 for move in points}
    hands = {hand: float(chance) for hand, chance in view.opponent_hands().items()}
    advice = advice_from(view, Judgement(mix, chances, points, noises, {}, hands, False), "en")
    return [advice.choice(move) for move in view.legal_moves()]


def test_a_grade_follows_the_value_lost():
    choices = judged([0, 0.05, -0.1, -0.2, -0.5, -1], {Move.P1: 1.0})
    expected = ["best", "good", "good", "inaccuracy", "mistake", "blunder"]
    assert [choice.grade for choice in choices] == expected
    assert [choice.loss for choice in choices] == [0, 0, 0.01, 0.02, 0.05, 0.1]


def test_any_move_in_the_mix_is_fine_whatever_its_estimate():
    rare = judged([1, -1, 0, 0, 0, -1], {Move.P1: 0.95, Move.P2: 0.05})[1]
    assert (rare.grade, rare.loss, rare.share) == (Grade.BEST, 0, 0.05)


def test_an_unsettled_estimate_is_graded_like_any_other():
    choices = judged([0, -0.1, -0.2, -0.5, -0.9, -1.8], {Move.P1: 1.0}, noise=0.9)
    expected = ["good", "inaccuracy", "mistake", "blunder", "blunder"]
    assert [choice.grade for choice in choices[1:]] == expected


@pytest.mark.parametrize(
    ("hand", "moves"), [("112466", "5 2 6 D D 4 D 6 D"), ("124466", "P5 P6 X X P3 D D P4 P5")]
)
def test_folding_the_match_away_is_a_blunder(hand, moves):
    advice = Coach(effort=0.2).advise(read_position(hand, moves, (5, 5)))
    assert advice.chance > 0.005
    assert advice.choice(Move.FOLD).grade is Grade.BLUNDER


@pytest.mark.parametrize(("best", "grade"), [(-1.9, "blunder"), (-2, "good")])
def test_folding_the_match_is_excused_only_where_nothing_has_a_chance(best, grade):
    assert judged([best, -2, -2, -2, -2, -2], {Move.P1: 1.0}, even=0.2)[-1].grade == grade


@pytest.mark.parametrize(
    ("hand", "moves", "score"),
    [
        ("134566", "X X P5 X P6 P1 D D P4 P5 D P3", (0, 0)),
        ("124466", "P5 P6 X X P3 D D P4 P5", (5, 5)),
        ("112566", "P5 P5 P2 X P6 D D X D", (0, 0)),
    ],
)
def test_after_odd_moves_every_hand_plays_what_it_values(hand, moves, score):
    coach, view = Coach(), read_position(hand, moves, score)
    for each in coach.all_hands(view):
        choices = coach.advise(replace(view, dealt=each.dealt)).choices
        top = max(choice.points for choice in choices)
        assert all(top - choice.points <= 0.3 for choice in choices if choice.share >= 0.1)


def test_all_hands_have_the_mix_that_their_own_advice_gives(coach, new_coach):
    view = public_position("P6 P5 X P2 D", (3, 1))
    hands, other = coach.all_hands(view), new_coach()
    assert {each.dealt for each in hands} == {
        hand for hand in STANDARD_DECK.hands() if 5 in hand and 2 in hand and hand.count(6) <= 4
    }
    assert sum(each.chance for each in hands) == pytest.approx(1)
    for each in hands[::9]:
        hand = "".join(map(str, each.dealt))
        choices = other.advise(read_position(hand, "P6 P5 X P2 D", (3, 1))).choices
        assert each.mix == {choice.move: choice.share for choice in choices if choice.share}
        worth = sum(choice.share * choice.points for choice in choices)
        assert each.points == pytest.approx(worth, abs=0.001)


def test_before_any_move_a_watcher_judges_the_hands_by_the_deal(coach):
    chances = {each.dealt: each.chance for each in coach.all_hands(public_position())}
    assert chances[(6,) * 6] == pytest.approx(1 / 8008)


@pytest.mark.parametrize("moves", ["1 1 1", "1 1 2 2 1 6", "D", "6 K", "6 6 6 6 6 6 6"])
def test_moves_that_fit_no_deal_are_no_public_position(moves):
    with pytest.raises(ElementsError, match="is not possible"):
        public_position(moves)


def test_advice_covers_every_legal_move_and_every_possible_total(coach):
    view = read_position("123566", "P6 P6 P2 P4")
    advice = coach.advise(view)
    assert sorted(Move.parse(choice.move) for choice in advice.choices) == list(view.legal_moves())
    assert (advice.move, advice.choices[0].grade) == (advice.choices[0].move, Grade.BEST)
    assert sum(choice.share for choice in advice.choices) == pytest.approx(1, abs=0.001)
    assert [likely.total for likely in advice.opponent_totals] == list(view.opponent_totals())
    assert sum(likely.chance for likely in advice.opponent_totals) == pytest.approx(1, abs=0.002)


def test_a_forced_win_of_the_match_is_advised_as_proved(coach):
    best = coach.advise(read_position("234556", "P5 D P2 P1 P3 D", (5, 5))).choices[0]
    assert (best.move, best.chance, best.wins_in, best.reason.proved) == ("P6", 1, 4, True)


@pytest.mark.parametrize("score", [(0, 29), (29, 0)])
def test_a_match_that_is_all_but_decided_still_gets_advice(coach, score):
    advice = coach.advise(read_position("123566", "P6 P6", score, 30))
    assert all(0 <= choice.chance <= 1 for choice in advice.choices)


def test_the_opponents_hidden_cards_change_no_hint_and_no_grade(new_coach):
    lost, won = match_of("245566"), match_of("455666")
    assert (lost.round.outcome.winner, won.round.outcome.winner) == (1, 0)
    hints = [
        [new_coach().advise(before.view(0)) for before, _ in match.history() if before.turn == 0]
        for match in (lost, won)
    ]
    assert hints[0] == hints[1]
    before_knock = ([*match.history()][-1][0].view(0) for match in (lost, won))
    assert len({new_coach().line(view, Move.KNOCK) for view in before_knock}) == 1
    first, second = (new_coach().review(seat_view(match, 1, Seat.A), 1) for match in (lost, won))
    assert [move.advice for move in first.moves] == hints[0]
    assert replace(first, chances=first.chances[:-1]) == replace(
        second, chances=second.chances[:-1]
    )
    assert first.chances[-1] < 0.5 < second.chances[-1]


def test_a_review_does_not_depend_on_what_was_asked_before(new_coach):
    match = match_of("245566").deal_hands([4, 4, 5, 6, 6, 6], [1, 1, 2, 3, 5, 6])
    match = match.play("P6").play("D").play("P5").play("F")
    parts = [(number, seat) for number in (1, 2) for seat in Seat]

    def review(order):
        coach = new_coach()
        return {(n, seat): coach.review(seat_view(match, n, seat), n) for n, seat in order}

    assert review(parts) == review(reversed(parts))


def test_a_review_follows_one_seat_to_the_end_of_the_match(coach):
    match = match_of("245566", target=2)
    north, south = (coach.review(seat_view(match, 1, seat), 1) for seat in Seat)
    assert [(move.index, move.move) for move in south.moves] == [(1, "X"), (3, "P5")]
    assert (len(north.chances), north.chances[-1], south.chances[-1]) == (6, 0, 1)
    assert [north.chances[move.index + 1] for move in north.moves[:-1]] == [
        move.choice.chance for move in north.moves[:-1]
    ]
    summary = sum_up([north])
    assert (summary.moves, sum(summary.grades.values()), summary.luck) == (3, 3, north.luck)
    assert summary.loss == pytest.approx(sum(move.loss for move in north.moves))


def reviewed(number, before, after, *points):
    """A round from one chance to another, with a move for each of these losses in points."""
    view, moves = View.from_moves([1, 2, 3, 6, 6, 6], target=6), []
    for index, lost in enumerate(points):
        choices = judged([0, -lost, 0, 0, 0, 0], {Move.P1: 1.0})
        advice = Advice("P1", 0.5, view.total, view.limit, tuple(choices), (), (), None)
        moves.append(GradedMove(2 * index, "P2", choices[1].grade, choices[1].loss, advice))
    return RoundReview(number, 0, 0.1, (before + 0.1, after), tuple(moves))


def test_a_lost_match_turns_on_its_costliest_mistake():
    summary = sum_up([reviewed(1, 0.5, 0.7, 0, 0.5), reviewed(2, 0.7, 0, 0.1, 0.2, 1)])
    assert summary.accuracy == 0.4
    assert summary.turning_point == TurningPoint(
        2, 4, "Round 2: “Play 1” was better than “Play 2”."
    )


@pytest.mark.parametrize(
    ("chances", "lost", "said"),
    [
        (
            [0.48, 0.7, 0.45, 0.6, 1],
            1,
            "Round 4 lifted your chance to win the match from 60% to 100%.",
        ),
        ([0.5, 0.7, 0.3, 0], 0.2, "Round 2 cut your chance to win the match from 70% to 30%."),
        ([0.48, 0.7], 0, None),
    ],
)
def test_any_other_finished_match_turns_on_its_largest_swing(chances, lost, said):
    rounds = [reviewed(n, *pair, lost) for n, pair in enumerate(pairwise(chances), 1)]
    point = sum_up(rounds).turning_point
    assert (point and point.text) == said


SOUND, LOSS = "You made no real mistake.", [0.5, 0.3, 0.15, 0]


@pytest.mark.parametrize(
    ("chances", "luck", "move", "lost", "said"),
    [
        (LOSS, -0.12, "P2", 0, f"The deals were against you: you got 3 weak hands. {SOUND}"),
        (LOSS, 0.01, "K", 0, f"you were right to knock 3 times, and still lost. {SOUND}"),
        (LOSS, 0.01, "P2", 0, f"so your cards brought less than they promised. {SOUND}"),
        (LOSS, 0.01, "K", 0.01, "than they promised. You also made 3 mistakes."),
        (LOSS, 0.01, "P2", 0.07, "You gave too much away: 3 of your 3 moves cost you chances."),
        ([0.5, 1], 0.3, "K", 0, f"The deals were with you: you got a strong hand. {SOUND}"),
        ([0.5, 1], 0, "K", 0.1, "than they promised. You got away with one mistake."),
        ([0.5, 0.6], 0, "P2", 0, "When play stopped, your chance to win the match was 60%."),
        ([0.5, 0.2], -0.2, "P2", 0, "20%. The deals were against you: you got a weak hand."),
    ],
)
def test_a_summary_says_what_decided_the_match(chances, luck, move, lost, said):
    made = reviewed(1, 0, 0, 0).moves[0]
    grade, choices = Grade.MISTAKE if lost else Grade.BEST, made.advice.choices
    advice = replace(made.advice, choices=(*choices, replace(choices[0], move="K")))
    moves = (GradedMove(0, move, grade, lost, advice),)
    rounds = [
        RoundReview(number, 0, luck, (before + luck, after), moves)
        for number, (before, after) in enumerate(pairwise(chances), 1)
    ]
    assert sum_up(rounds).story.endswith(said)


def test_what_they_read_from_the_moves_does_not_know_the_own_hand(coach):
    view = read_position("123566", "P6 P6 P2 P4")
    totals = {likely.total: likely.chance for likely in coach.advise(view).own_totals}
    assert sum(totals.values()) == pytest.approx(1, abs=0.002)
    assert len(totals) > 5
    assert totals[view.total] < 0.9


def test_luck_is_the_deals_alone(coach):
    careful, careless = match_of("245566"), match_of("245566", "F")
    lucks = {coach.review(seat_view(match, 1, Seat.A), 1).luck for match in (careful, careless)}
    assert len(lucks) == 1


@pytest.mark.parametrize("moves", ["", "P6", "P6 X"])
def test_an_unfinished_round_is_reviewed_as_far_as_it_goes(coach, moves):
    review = coach.review(seat_view(match_of("245566", moves), 1, Seat.B), 1)
    assert len(review.chances) == len(moves.split()) + 1


@pytest.mark.parametrize(
    ("hand", "moves", "said"),
    [
        ("12366", "", "A hand has 6 cards, not 5"),
        ("111666", "", "3 cards of value 1"),
        ("123666", "P5 P6", r"Move 1 \(P5, yours\).*no 5 in your hand"),
        ("112366", "P6 P1", r"Move 2 \(P1, the opponent's\).*another 1"),
        ("123666", "D", "Move 1 .* no card on the pile"),
        ("123666", "P6 draw 4", "Move 2 .* the 6 and not a 4"),
        ("123666", "P6 F", "Move 2 .* ends the round"),
        ("123666", "P6 Q", '"Q" is not a move'),
    ],
)
def test_an_impossible_position_is_explained(hand, moves, said):
    with pytest.raises(ElementsError, match=said):
        read_position(hand, moves)


def test_with_a_starter_a_whole_round_can_be_given():
    assert read_position("1 2 3 6 6 6", "6, x, 6, 5, knock", starter=0) == read_position(
        "123666", "P6 X P6 P5"
    )


@pytest.mark.parametrize(
    ("moves", "starter", "target", "said"),
    [
        ("6, knock", 1, 6, r"Move 2 \(K, yours\).*total 23 is over the limit 6"),
        ("6, knock", 0, 6, r"Move 2 \(K, the opponent's\).*at least 19, and the limit is only 6"),
        ("6, fold", 1, 1, r"Move 2 \(F, yours\).*single round"),
        ("6, fold", 0, 1, r"Move 2 \(F, the opponent's\).*single round"),
        ("6, fold, 6", 0, 6, r"Move 2 \(F, the opponent's\).*ends the round"),
    ],
)
def test_an_impossible_knock_or_fold_is_not_dropped(moves, starter, target, said):
    with pytest.raises(ElementsError, match=said):
        read_position("123566", moves, target=target, starter=starter)


def test_a_score_is_read_as_people_write_it():
    assert {read_score(text) for text in ("3:2", " 3 - 2 ", "3,2", "3 2")} == {(3, 2)}
    with pytest.raises(ElementsError, match="not a score"):
        read_score("3")
