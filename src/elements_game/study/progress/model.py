"""What is taken from a finished match, and what many of them say about a player. No I/O."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from elements_game.coach.advice import DIGITS
from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.review import seat_view
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.rules.view import View
from elements_game.study.progress.schemas import HabitKind

HABITS: dict[HabitKind, Move] = {"fold": Move.FOLD, "knock": Move.KNOCK}
# One slip is no weakness yet.
_LEAST_SLIPS = 2


class Turn(NamedTuple):
    """A move of the player's, and all that they knew when they made it."""

    view: View
    move: Move


class OwnRound(NamedTuple):
    """A round as its player saw it, from the deal on."""

    dealt: View
    turns: list[Turn]


class Verdict(NamedTuple):
    """A move's loss. Only a slip has the `theme` that it missed, and only a mistake a `drill`.

    `shares` has the coach's mix, for each of the `HABITS` that was a choice.
    """

    points_lost: float
    theme: str | None = None
    drill: str | None = None
    shares: tuple[tuple[HabitKind, float], ...] = ()


class Case(NamedTuple):
    """A turn with the choice to fold or knock, which the coach would take with this `share`."""

    kind: HabitKind
    share: float
    made: bool
    round: int
    moves: int

    @property
    def residual(self) -> float:
        return self.made - self.share


class Slips(NamedTuple):
    """How often a theme was missed, and what that cost."""

    moves: int
    points_lost: float


@dataclass
class Findings:
    """One seat's match. `luck` is the chance of the match that its deals brought."""

    luck: float = 0.0
    verdicts: list[Verdict] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)

    @property
    def points_lost(self) -> float:
        return round(sum(verdict.points_lost for verdict in self.verdicts), DIGITS)

    @property
    def slips(self) -> dict[str, Slips]:
        return by_theme({theme: Slips(1, lost)} for lost, theme, *_ in self.verdicts if theme)


def own_rounds(match: Match, seat: Seat) -> Iterator[OwnRound]:
    """Every view is turned to seat 0, as a drill's is, so that the two get the same advice."""
    for number in range(1, len(match.rounds) + 1):
        last = seat_view(match, number, seat)
        view = dealt = View.from_moves(
            last.dealt,
            score=(last.score[seat], last.score[seat.other]),
            target=match.target,
            starter=int(last.table.starter is not seat),
        )
        turns = []
        for move in last.moves:
            if view.turn is view.seat:
                turns.append(Turn(view, move))
            if move in CARD_MOVES:
                view = view.after(move)
        yield OwnRound(dealt, turns)


def by_theme(parts: Iterable[Mapping[str, Slips]]) -> dict[str, Slips]:
    """The sums, the dearest theme first."""
    moves: Counter[str] = Counter()
    lost: dict[str, float] = {}
    for part in parts:
        for theme, slips in part.items():
            moves[theme] += slips.moves
            lost[theme] = lost.get(theme, 0.0) + slips.points_lost
    dearest = sorted(lost, key=lambda theme: (-lost[theme], theme))
    return {theme: Slips(moves[theme], round(lost[theme], 2)) for theme in dearest}


def weaknesses(matches: Sequence[Mapping[str, Slips]]) -> dict[str, Slips]:
    """The themes that were missed more than once, the dearest first."""
    return {name: slips for name, slips in by_theme(matches).items() if slips.moves >= _LEAST_SLIPS}
