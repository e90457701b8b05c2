"""Find puzzles in sensible but imperfect play. Only the rules and the prover take part."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from math import ceil
from random import Random

from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.puzzles import Puzzle
from elements_game.engine.solver.proof import forced_wins
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.table import knock_wins
from elements_game.rules.view import View

LENGTHS = range(2, 7)

_EARLIEST, _LATEST = 5, 14
_FEWEST_MOVES, _FEWEST_TOTALS = 4, 3
_MOST_ALIKE = 0.35


def find_puzzles(count: int, rng: Random, length: int | None = None) -> Iterator[Puzzle]:
    """Different puzzles of one length, or of all `LENGTHS` alike, as they are found."""
    lengths = cycle([length] if length else LENGTHS)
    wanted = Counter(next(lengths) for _ in range(count))
    # Left alone, most long wins would begin with a draw.
    most_alike = {length: ceil(number * _MOST_ALIKE) for length, number in wanted.items()}
    alike: Counter[tuple[int, Move]] = Counter()
    seen = set()
    while +wanted:
        puzzle = _first_puzzle(rng, max(+wanted))
        if puzzle is None or not wanted[puzzle.length]:
            continue
        view, kind = puzzle.view, (puzzle.length, puzzle.wins[0])
        likeness = view.hand, view.total, view.limit, view.unseen
        if likeness not in seen and alike[kind] < most_alike[puzzle.length]:
            seen.add(likeness)
            alike[kind] += 1
            wanted[puzzle.length] -= 1
            yield puzzle


def difficulty(puzzle: Puzzle) -> tuple[int, float]:
    """Longer is harder, and so is a smaller share of winning moves."""
    return puzzle.length, -len(puzzle.wins) / len(puzzle.view.legal_moves())


def _first_puzzle(rng: Random, longest: int) -> Puzzle | None:
    """The first forced win of a new round, if it is worth solving."""
    round_ = Round.deal(rng, single=True)
    while len(round_.moves) <= _LATEST:
        view = round_.view(round_.turn)
        if len(view.moves) >= _EARLIEST and forced_wins(view, longest):
            return _worth_solving(View.from_moves(view.dealt, view.moves, target=1))
        moves = [move for move in view.legal_moves() if move in CARD_MOVES]
        if not moves:
            return None
        round_ = round_.play(rng.choice([m for m in moves if _is_safe(round_, m)] or moves))
    return None


def _is_safe(round_: Round, move: Move) -> bool:
    after = round_.play(move)
    return not knock_wins(after.total(after.turn), after.total(round_.turn), after.limit)


def _worth_solving(view: View) -> Puzzle | None:
    wins, moves = forced_wins(view), view.legal_moves()
    length = min(wins.values())
    open_enough = len(moves) >= _FEWEST_MOVES and len(view.opponent_totals()) >= _FEWEST_TOTALS
    # With no slower win beside the quickest, every right first move does what the title says.
    sharp = 3 * len(wins) <= len(moves) and max(wins.values()) == length
    return Puzzle(view, length, tuple(wins)) if open_enough and sharp else None
