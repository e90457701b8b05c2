from pathlib import Path
from random import Random

import pytest

from elements_game import ElementsError, Move
from elements_game.coach.defence import attempt, describe
from elements_game.coach.finding import LENGTHS, difficulty, find_puzzles
from elements_game.coach.positions import replies
from elements_game.coach.puzzles import Puzzle, PuzzleTheme, puzzle_view, shipped_puzzles
from elements_game.engine.solver.proof import LONGEST_WIN
from elements_game.locales import catalogue

PUZZLES = shipped_puzzles()


def check(prover, puzzle):
    view, length = puzzle.view, puzzle.length
    wins = tuple(move for move in view.legal_moves() if prover.wins(view, move, length))
    assert wins == puzzle.wins, puzzle.id
    assert not any(prover.wins(view, move, length - 1) for move in wins), puzzle.id


def test_there_are_at_least_200_different_puzzles_of_rising_difficulty():
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES) >= 200
    assert sorted(PUZZLES, key=difficulty) == list(PUZZLES)
    assert {puzzle.length for puzzle in PUZZLES} == set(LENGTHS)


@pytest.mark.parametrize("length", LENGTHS)
def test_the_readable_rules_prove_every_shipped_puzzle(prover, length):
    for puzzle in PUZZLES:
        if puzzle.length == length:
            check(prover, puzzle)


@pytest.mark.deep
def test_no_other_first_move_wins_at_any_length(prover):
    for puzzle in PUZZLES:
        others = set(puzzle.view.legal_moves()) - set(puzzle.wins)
        assert not any(prover.wins(puzzle.view, move, LONGEST_WIN) for move in others), puzzle.id


def ends_of(puzzle, moves=()):
    """Every quickest line against the defence, as its number of moves and its last round."""
    state = attempt(puzzle.view, moves)
    if not state.wins:
        yield len(moves), state.round
    for move, length in state.wins.items():
        if length == min(state.wins.values()):
            yield from ends_of(puzzle, (*moves, move))


@pytest.mark.slow
def test_every_shipped_puzzle_ends_when_and_how_its_label_says():
    endings = {"knock": {0}, "no_move": {1}, "either": {0, 1}}
    for puzzle in PUZZLES:
        counts, rounds = zip(*ends_of(puzzle), strict=True)
        assert set(counts) == {puzzle.length}, puzzle.id
        assert {round_.outcome.ended_by for round_ in rounds} == endings[puzzle.theme], puzzle.id
        for round_ in rounds:
            assert round_.outcome.winner == 0
            if round_.outcome.ended_by == 0:
                assert round_.moves[-1] is Move.KNOCK
            else:
                assert (round_.hand(1), round_.pile) == ((), ())


def test_most_puzzles_end_in_a_knock():
    assert sum(puzzle.theme is PuzzleTheme.KNOCK for puzzle in PUZZLES) > 2 / 3 * len(PUZZLES)


def test_every_puzzle_of_the_first_release_is_still_listed_so_that_its_mark_counts():
    released = Path(__file__).with_name("puzzles_0.1.0.txt").read_text().split()
    assert len(released) == 250
    assert set(released) <= {puzzle.id for puzzle in PUZZLES}


def test_a_link_alone_tells_the_length_and_the_theme():
    view = puzzle_view("112556-X1D26DXD4D3")
    assert describe(view) == Puzzle(view, 2, (Move.DRAW,), PuzzleTheme.NO_MOVE)
    assert attempt(view, [Move.DRAW]).ending is None
    assert attempt(view, [Move.DRAW] * 2).ending is PuzzleTheme.NO_MOVE


@pytest.mark.parametrize("theme", PuzzleTheme)
def test_each_theme_is_named_and_explained(theme):
    assert {f"puzzle.theme.{theme}", f"puzzle.goal.{theme}"} <= set(catalogue("en"))


def test_a_move_is_accepted_exactly_if_it_wins(prover):
    slower = 0
    for puzzle in PUZZLES[73:290:14]:
        for line in ([], puzzle.wins[:1]):
            view = attempt(puzzle.view, line).round.view(0)
            for move in view.legal_moves():
                state = attempt(puzzle.view, [*line, move])
                outcome = state.round.outcome
                if state.wins:
                    length = min(state.wins.values()) + 1
                    assert prover.wins(view, move, length)
                    slower += length > puzzle.length - len(line)
                elif outcome and outcome.winner == 0:
                    assert prover.wins(view, move, 2)
                else:
                    assert not prover.wins(view, move, puzzle.length + 1)
    assert slower


def test_a_wrong_move_is_refuted_by_a_hand_that_the_opponent_can_hold():
    views = [puzzle.view for puzzle in PUZZLES[:10]]
    ended = [attempt(view, [move]).round for view in views for move in view.legal_moves()]
    refuted = [round_ for round_ in ended if round_.outcome]
    assert refuted
    for round_ in refuted:
        round_.table.deck.check(*round_.dealt)
        assert round_.outcome.winner == 1


def test_the_opponents_replies_are_those_of_all_their_hands():
    view = puzzle_view("112346-5").after("P6")
    assert list(map(str, replies(view))) == ["P2", "P3", "P4", "P5", "P6", "D", "X"]


@pytest.mark.parametrize(
    ("puzzle_id", "moves", "said"),
    [
        ("12366-6", [], "not a puzzle"),
        ("123666-", [], "no win is proved"),
        ("112366-61", [], "Move 2"),
        ("125666-X6D145D", [Move.P3], "no 3 in your hand"),
        ("125666-X6D145D", [Move.P2, Move.P6], "round is over"),
    ],
)
def test_what_is_no_attempt_at_a_puzzle_is_refused(puzzle_id, moves, said):
    with pytest.raises(ElementsError, match=said):
        attempt(puzzle_view(puzzle_id), moves)


def test_new_puzzles_are_proved_and_repeat_with_the_seed(prover):
    found = list(find_puzzles(4, Random(7)))
    assert sorted(puzzle.length for puzzle in found) == [2, 3, 4, 5]
    assert {puzzle.theme for puzzle in found if puzzle.length < 5} == {PuzzleTheme.KNOCK}
    assert found == list(find_puzzles(4, Random(7)))
    for puzzle in found:
        check(prover, puzzle)
        assert puzzle_view(puzzle.id.lower()) == puzzle.view
