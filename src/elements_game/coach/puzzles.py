"""Puzzles: single rounds that the mover wins by force, whatever the opponent holds."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files

from elements_game.coach.positions import read_position
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.rules.view import View


class PuzzleTheme(StrEnum):
    """How a quickest win against the defence ends. Its texts are `puzzle.theme.NAME` and so on."""

    KNOCK = "knock"
    NO_MOVE = "no_move"  # The opponent has no card to play and none to draw.
    EITHER = "either"  # The solver can choose.


@dataclass(frozen=True)
class Puzzle:
    """`length` counts the moves that the solver makes in a quickest win. `wins` all start one."""

    view: View
    length: int
    wins: tuple[Move, ...]
    theme: PuzzleTheme

    @property
    def id(self) -> str:
        """The position itself, such as `123466-2X6D3D`, so that any puzzle has a lasting link."""
        moves = "".join(str(move).removeprefix("P") for move in self.view.moves)
        return f"{''.join(map(str, self.view.dealt))}-{moves}"

    def to_json(self) -> str:
        """One line of a puzzle file."""
        wins = list(map(str, self.wins))
        return json.dumps({"id": self.id, "length": self.length, "wins": wins, "theme": self.theme})


@dataclass(frozen=True)
class Attempt:
    """A puzzle after the solver's moves and the best defence.

    While `round` is open, its hidden hand is a stand-in, and `wins` has each winning move with
    its length. With none, the defence has escaped. `length` is that of the whole puzzle.
    """

    round: Round
    length: int
    wins: dict[Move, int]

    @property
    def ending(self) -> PuzzleTheme | None:
        """How the solver, who is seat 0, has won. None if they have not."""
        outcome = self.round.outcome
        if outcome is None or outcome.winner is not Seat.A:
            return None
        return PuzzleTheme.KNOCK if outcome.ended_by is Seat.A else PuzzleTheme.NO_MOVE


def puzzle_view(puzzle_id: str) -> View:
    """The position that an id stands for. Raises ElementsError."""
    found = re.fullmatch(r"([1-6]{6})-([1-6DX]{0,24})", puzzle_id.strip().upper())
    if not found:
        raise ElementsError("coach.no_puzzle", text=excerpt(puzzle_id))
    return read_position(found[1], " ".join(found[2]), target=1)


@cache
def shipped_puzzles() -> tuple[Puzzle, ...]:
    """The puzzles of the page, from easy to hard."""
    lines = files(__package__).joinpath("puzzles.jsonl").read_text(encoding="utf-8").splitlines()
    return tuple(
        Puzzle(
            puzzle_view(line["id"]),
            line["length"],
            tuple(map(Move.parse, line["wins"])),
            PuzzleTheme(line["theme"]),
        )
        for line in map(json.loads, lines)
    )
