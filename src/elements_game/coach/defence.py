"""The other side of a puzzle. It holds no fixed hand: any that the moves allow may turn up."""

from collections.abc import Sequence
from math import inf

from elements_game.coach.positions import replies, with_hand
from elements_game.coach.puzzles import Attempt, Puzzle, PuzzleTheme
from elements_game.engine.solver.proof import forced_wins
from elements_game.rules.cards import Cards
from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move
from elements_game.rules.table import knock_wins
from elements_game.rules.view import View


def attempt(view: View, moves: Sequence[Move]) -> Attempt:
    """Answer each of the solver's moves with the most stubborn defence.

    Raises an ElementsError if the position is no forced win, or if a move is illegal or comes
    after the attempt's end.
    """
    if not (wins := forced_wins(view)):
        raise ElementsError("coach.not_forced")
    state = Attempt(with_hand(view), min(wins.values()), wins)
    for move in moves:
        if not state.wins:
            raise ElementsError("error.round_over")
        state = _answer(state.round.view(view.seat), move, state.length)
    return state


def describe(view: View) -> Puzzle:
    """The puzzle that a position is, shipped or not. Raises an ElementsError if it is none."""
    state = attempt(view, ())
    first, *others = _endings(state)
    return Puzzle(view, state.length, _quickest(state), PuzzleTheme.EITHER if others else first)


def _quickest(state: Attempt) -> tuple[Move, ...]:
    fewest = min(state.wins.values())
    return tuple(move for move, length in state.wins.items() if length == fewest)


def _endings(state: Attempt) -> set[PuzzleTheme]:
    """How each of the quickest wins ends."""
    if state.ending:
        return {state.ending}
    view = state.round.view(state.round.turn)
    answers = (_answer(view, move, state.length) for move in _quickest(state))
    return {ending for answer in answers for ending in _endings(answer)}


def _answer(view: View, move: Move, length: int) -> Attempt:
    if error := view.why_illegal(move):
        raise error
    if move is not Move.KNOCK:
        view = view.after(move)
    mine, limit, hands = view.total, view.limit, _hands_by_total(view)
    if move is Move.KNOCK:
        refuting = [theirs for theirs in hands if not knock_wins(mine, theirs, limit)]
    else:
        refuting = [theirs for theirs in hands if knock_wins(theirs, mine, limit)]
    if refuting:
        return Attempt(with_hand(view, hands[refuting[0]]).play(Move.KNOCK), length, {})
    if move is Move.KNOCK or not (answers := replies(view)):
        # The hand that misses most narrowly shows best why the win was sure.
        round_ = with_hand(view, hands[min(hands, key=lambda t: max(mine - t, t - limit))])
        ending = move if move is Move.KNOCK else round_.legal_moves()[0]
        return Attempt(round_.play(ending), length, {})
    wins = {reply: forced_wins(after) for reply, after in answers.items()}
    # The longest resistance, and among equals the one that leaves the fewest ways to win.
    reply = max(wins, key=lambda r: (min(wins[r].values(), default=inf), -len(wins[r])))
    return Attempt(with_hand(answers[reply]), length, wins[reply])


def _hands_by_total(view: View) -> dict[int, Cards]:
    drawn = sum(view.table.drawn[view.seat.other])
    return {sum(hand) + drawn: hand for hand in view.opponent_hands()}
