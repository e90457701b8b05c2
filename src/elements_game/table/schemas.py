"""A table and its match as they are sent. Pairs are by seat, and times are Unix seconds."""

from typing import Literal, NotRequired

from elements_game.table.fields import TypedDict
from elements_game.table.refusals import Why

Cards = tuple[int, ...]
Status = Literal["waiting", "playing", "over"]
Ending = Literal["points", "resigned", "claimed"]


class Step(TypedDict):
    """A move that was made, with the card that it moved and the limit after it."""

    move: str
    seat: int
    card: int | None
    limit: int


class Option(TypedDict):
    """One of the ten moves: why it is not legal, or the total and limit that would follow."""

    move: str
    legal: bool
    why: Why | None
    total: int | None
    limit: int | None


class TotalChance(TypedDict):
    """A total that the opponent can have, and its chance by card counting alone."""

    total: int
    chance: float


class Counter(TypedDict):
    """The cards that a seat has not seen, and what they mean for the opponent's total."""

    unseen: Cards
    totals: tuple[TotalChance, ...]


class FaceUp(TypedDict):
    """What everyone can see of a round."""

    starter: int
    moves: tuple[Step, ...]
    pile: Cards
    limit: int
    drawn: tuple[Cards, Cards]
    discards: tuple[int, int]
    hand_sizes: tuple[int, int]


class FinishedRound(FaceUp):
    """A round at its end. A hand that the viewer may not see is null, and so is its total."""

    number: int
    winner: int
    points: int
    reason: Literal["fold", "higher", "tie", "over"]
    ended_by: int
    dealt: Cards | None
    hands: tuple[Cards | None, Cards | None]
    totals: tuple[int | None, int | None]
    score: tuple[int, int]


class OwnSide(TypedDict):
    """What only its seat sees of a round. A watcher has no options, and null for the rest."""

    dealt: Cards | None
    hand: Cards | None
    total: int | None
    legal: tuple[str, ...]
    options: tuple[Option, ...]
    counter: Counter | None


class LatestRound(FaceUp, OwnSide):
    """The latest round as one viewer sees it."""

    round: int


class LaidTable(LatestRound):
    """The same with the finished rounds."""

    rounds: tuple[FinishedRound, ...]


class Standing(TypedDict):
    """How a match stands. `seat` is null for a watcher, and `turn` unless it is being played."""

    seat: int | None
    status: Status
    names: tuple[str | None, str | None]
    target: int
    score: tuple[int, int]
    turn: int | None
    winner: int | None
    ending: Ending | None


class Seating(TypedDict):
    """A seat's secret. On one device, `other_token` is that of seat 1."""

    id: str
    token: str
    seat: int
    other_token: str | None


class Rematch(TypedDict):
    """The match that follows, and the seat that first asked for it."""

    id: str
    by: int


class Summary(Standing):
    """How a match on this server stands, without any card."""

    id: str
    version: int
    opponent: str
    bots: tuple[str | None, str | None]
    can_remove: bool
    stays_if_removed: bool
    can_rematch: bool
    called_off: bool
    waiting_for: int | None
    seat_open: bool
    expires_at: int | None
    move_seconds: float | None
    deadline: int | None
    rematch: Rematch | None
    rematch_status: Literal["waiting", "playing"] | None
    rematch_of: str | None
    club: str | None
    league: str | None


class DatedSummary(Summary):
    """A line in a list of matches."""

    created_at: int
    updated_at: int


class Expired(TypedDict):
    """An invitation, or the offer of a `rematch`, that nobody took."""

    id: str
    rematch: bool
    at: int


class Summaries(TypedDict):
    """The matches that were found, and the ids of the others. Some of those may have `expired`."""

    matches: list[DatedSummary]
    missing: list[str]
    expired: NotRequired[list[Expired]]


class Hosting(Summary):
    """What a view adds to its table."""

    bot_preparing: bool
    stand_in: bool
    set_aside: bool
    claim_at: int | None
    can_claim: bool


class MatchView(Hosting, LaidTable):
    """All that one seat, or a watcher, may know of a match and its latest round."""
