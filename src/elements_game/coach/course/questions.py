"""What a drill asks of a position, and which answers the coach's advice makes right."""

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate, combinations
from typing import NamedTuple

from elements_game.coach.advice import Advice
from elements_game.coach.positions import CARD_MOVES, read_position
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.moves import Move
from elements_game.rules.view import DEFAULT_TARGET, View

PLAY_ON = "on"
BANDS = ("low", "middle", "high")

_ID = re.compile(
    r"(decide|card|read)-([1-6]{6})-([1-6dx]{0,24})(?:-(\d\d?)-(\d\d?)-(\d\d?))?", re.ASCII
)


class DrillKind(StrEnum):
    """Knock, fold or play on; which card; what do they hold."""

    DECIDE = "decide"
    CARD = "card"
    READ = "read"


class Band(NamedTuple):
    """Some of the opponent's possible totals, and their chance by card counting alone."""

    name: str
    least: int
    most: int
    counted: float

    def likelihood(self, advice: Advice) -> float:
        """Its chance once their moves are read as well."""
        totals = advice.opponent_totals
        return sum(likely.chance for likely in totals if self.least <= likely.total <= self.most)


@dataclass(frozen=True)
class Question:
    """It holds a view of seat 0, who is to move, so no answer can depend on a hidden card."""

    kind: DrillKind
    view: View

    @property
    def id(self) -> str:
        """The question itself, such as `card-123566-66X2`. A score follows as `-3-2-6`."""
        view = self.view
        moves = "".join(str(move).removeprefix("P") for move in view.moves)
        usual = view.score == (0, 0) and view.target == DEFAULT_TARGET
        score = () if usual else (*view.score, view.target)
        return "-".join(map(str, (self.kind, "".join(map(str, view.dealt)), moves, *score)))

    @property
    def bands(self) -> tuple[Band, ...]:
        """For `read`: their totals in three parts, which counting finds about equally likely."""
        chances = self.view.opponent_totals() if self.kind is DrillKind.READ else {}
        totals, below = list(chances), [0.0, *accumulate(map(float, chances.values()))]

        def cut_at(cuts: tuple[int, int]) -> tuple[Band, ...]:
            parts = zip(BANDS, (0, *cuts), (*cuts, len(totals)), strict=True)
            return tuple(
                Band(n, totals[a], totals[b - 1], below[b] - below[a]) for n, a, b in parts
            )

        ways = map(cut_at, combinations(range(1, len(totals)), 2))
        return min(ways, key=lambda bands: sum(band.counted**2 for band in bands), default=())

    @property
    def answers(self) -> tuple[str, ...]:
        """All that can be answered."""
        if self.kind is DrillKind.READ:
            return tuple(band.name for band in self.bands)
        return tuple(dict.fromkeys(map(self.answer_of, self.view.legal_moves())))

    def answer_of(self, move: Move) -> str:
        """The answer that a move amounts to."""
        return PLAY_ON if self.kind is DrillKind.DECIDE and move in CARD_MOVES else str(move)

    def right_by(self, advice: Advice) -> tuple[str, ...]:
        """The likeliest band, or each move in the mix or as good as it, the most played first."""
        if self.kind is DrillKind.READ:
            return (max(self.bands, key=lambda band: band.likelihood(advice)).name,)
        fine = (Move.parse(choice.move) for choice in advice.choices if choice.grade.is_fine)
        return tuple(dict.fromkeys(map(self.answer_of, fine)))


def read_question(text: str) -> Question:
    """The question that an id stands for. Raises ElementsError."""
    refusal = ElementsError("learn.no_drill", text=excerpt(text))
    if not (found := _ID.fullmatch(text.strip().lower())):
        raise refusal
    kind, hand, moves, *standing = found.groups()
    own, other, target = map(int, standing) if standing[0] else (0, 0, DEFAULT_TARGET)
    try:
        question = Question(
            DrillKind(kind), read_position(hand, " ".join(moves), (own, other), target)
        )
    except ElementsError:
        raise refusal from None
    if len(question.answers) < 2:
        raise refusal
    return question
