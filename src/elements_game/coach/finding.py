"""Find puzzles in sensible but imperfect play. Only the rules and the prover take part."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from math import ceil
from random import Random

from elements_game.coach.defence import describe
from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.puzzles import Puzzle, PuzzleTheme
from elements_game.engine.solver.proof import forced_wins
from elements_game.rules.errors import ElementsError
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.table import knock_wins
from elements_game.rules.view import View

LENGTHS = range(2, 7)

_EARLIEST, _LATEST = 5, 14
_FEWEST_MOVES, _FEWEST_TOTALS = 4, 3
_MOST_ALIKE, _PATIENCE = 0.35, 10
# In random rounds, few wins of this length end in a knock, and no longer one was found to.
_LONGEST_KNOCK = 5


def find_puzzles(
    count: int, rng: Random, length: int | None = None, theme: PuzzleTheme | None = None
) -> Iterator[Puzzle]:
    """Different puzzles of one length, or of all `LENGTHS` alike, as they are found.

    Without a theme, the short ones end in a knock and the long ones as they come, which is
    nearly always by leaving no move. Raises ElementsError for a knock that is too far off.
    """
    possible = [n for n in LENGTHS if theme is not PuzzleTheme.KNOCK or n <= _LONGEST_KNOCK]
    if length and length > possible[-1] and theme is PuzzleTheme.KNOCK:
        raise ElementsError("puzzle.no_long_knock", most=_LONGEST_KNOCK)
    lengths = cycle([length] if length else possible)
    wanted = Counter(next(lengths) for _ in range(count))
    # Left alone, most long wins would begin with a draw.
    most_alike = {length: ceil(number * _MOST_ALIKE) for length, number in wanted.items()}
    alike: Counter[tuple[int, Move]] = Counter()
    seen, passed_over = set(), 0
    while +wanted:
        puzzle = _first_puzzle(rng, max(+wanted))
        if puzzle is None or not wanted[puzzle.length] or not _has_theme(puzzle, theme):
            continue
        view, kind = puzzle.view, (puzzle.length, puzzle.wins[0])
        likeness = view.hand, view.total, view.limit, view.unseen
        if alike[kind] >= most_alike[puzzle.length] and passed_over < _PATIENCE:
            passed_over += 1
        elif likeness not in seen:
            seen.add(likeness)
            alike[kind] += 1
            wanted[puzzle.length] -= 1
            passed_over = 0
            yield puzzle


def difficulty(puzzle: Puzzle) -> tuple[int, bool, float]:
    """Longer is harder, and so are a win without a knock and a smaller share of winning moves."""
    share = len(puzzle.wins) / len(puzzle.view.legal_moves())
    return puzzle.length, puzzle.theme is not PuzzleTheme.KNOCK, -share


def _has_theme(puzzle: Puzzle, theme: PuzzleTheme | None) -> bool:
    if theme is None:
        return puzzle.theme is PuzzleTheme.KNOCK or puzzle.length >= _LONGEST_KNOCK
    return puzzle.theme is theme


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
    return describe(view) if open_enough and sharp else None
