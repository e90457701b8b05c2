from elements_game import Move, View
from elements_game.coach.lines import likely_line
from elements_game.coach.positions import read_position, with_hand


class Scripted:
    """A judge for whom the opponent knocks when they may, and else plays their highest card."""

    def __init__(self, likely):
        self.opponent_hands = likely

    def judge(self, _):
        return self

    def policy(self, view):
        return {Move.FOLD: 0.3, view.legal_moves()[0]: 0.7}

    def replies(self, before, move):
        view = before.after(move)

        def answer(hand):
            able = Move.KNOCK in with_hand(view, hand).legal_moves()
            return Move.KNOCK if able else Move.parse(str(max(hand)))

        return {hand: {answer(hand): 1.0} for hand in view.opponent_hands()}


def test_a_line_follows_the_answer_of_most_hands_and_not_of_the_likeliest_one():
    view = View.from_moves([3, 5, 6, 6, 6, 6], "P5 P4 P3 P1", target=6)
    likely = {(4, 5, 6, 6): 0.4, (1, 2, 2, 3): 0.35, (2, 2, 3, 4): 0.25}
    line = likely_line(Scripted(likely), view, Move.P6)
    assert line.moves[4:] == (Move.P6, Move.KNOCK)
    assert line.outcome.hands[1] == (1, 2, 2, 3)


def test_the_hand_at_the_end_is_one_that_made_every_move_of_the_line():
    view = View.from_moves([3, 5, 6, 6, 6, 6], "P5 P4 P3 P1", target=6)
    likely = {(3, 4, 6, 6): 0.35, (2, 5, 6, 6): 0.25, (1, 2, 2, 3): 0.4}
    line = likely_line(Scripted(likely), view, Move.DISCARD)
    assert line.moves[4:] == (Move.DISCARD, Move.P6, Move.P6, Move.KNOCK)
    assert line.outcome.hands[1] == (3, 4, 6)


def test_a_knock_is_shown_with_its_likelier_result():
    view = read_position("123666", "P6 P6 P6 P5")
    likely = {(1, 2, 3, 4): 0.4, (2, 4, 5, 6): 0.3, (3, 4, 5, 6): 0.3}
    assert likely_line(Scripted(likely), view, Move.KNOCK).outcome.winner == 1


def test_every_move_has_a_line_to_the_end_and_a_fold_shows_no_hand(coach):
    view = read_position("123566", "P6 P6 P2 P4")
    for move in view.legal_moves():
        line = coach.line(view, move)
        assert line.moves[:5] == (*view.moves, move)
        assert line.dealt[0] == view.dealt
        assert line.knows(1) == (line.outcome.reason != "fold")
