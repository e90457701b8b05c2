"""What the routes of players give. Times are Unix seconds."""

from typing import Any, Literal, NotRequired

from elements_game.table.fields import TypedDict
from elements_game.table.refusals import Why
from elements_game.table.schemas import DatedSummary, Expired


class Me(TypedDict):
    """A player, as they see themselves. `rated` counts the matches that the rating rests on."""

    id: str
    name: str | None
    rating: int
    provisional: bool
    rated: int
    won: int
    lost: int
    created_at: int


class NewPlayer(Me):
    """A player with their secret."""

    token: str


class PlayerToken(TypedDict):
    """A player's secret."""

    token: str


class Adopted(TypedDict):
    """The ids of those of the matches in which the player now holds a seat."""

    matches: list[str]


class OwnMatch(DatedSummary):
    """A line in a player's list. `rating_change` is null unless the match was rated."""

    rating_change: int | None


class OwnMatches(TypedDict):
    """A page of matches. `next` is the `after` of the following page, if there is one."""

    matches: list[OwnMatch]
    next: str | None


class Prompt(Why):
    """Something that waits for a player: a text, and a link relative to the home page."""

    link: str


class OwnClub(TypedDict):
    """One of a player's clubs. `organiser` says whether they organise it."""

    id: str
    name: str
    organiser: bool


class Home(TypedDict):
    """What waits for a player: unfinished matches, then the latest finished ones."""

    player: Me
    matches: list[OwnMatch]
    prompts: list[Prompt]
    clubs: list[OwnClub]
    expired: NotRequired[list[Expired]]


class RatingPoint(TypedDict):
    """The rating after a player's rated match of that `number`."""

    number: int
    rating: int
    at: int


class Tally(TypedDict):
    """Results against one opponent. All who played without a player count as one `guest`.

    `id` is a player's. `won` and `lost` include the single rounds.
    """

    kind: Literal["player", "bot", "guest", "deleted"]
    id: str | None
    name: str | None
    rating: int | None
    provisional: bool
    won: int
    lost: int
    singles_won: int
    singles_lost: int


class Profile(TypedDict):
    """A player, the course of their rating, their latest opponents, and the levels' ratings."""

    player: Me
    course: list[RatingPoint]
    opponents: list[Tally]
    levels: dict[str, int]


class ExportedMatch(OwnMatch):
    """A match with its record file, which is null until the match is over."""

    record: str | None


class OwnResult(TypedDict):
    """How a match ended for a player. It outlives the match."""

    match_id: str
    outcome: str
    ending: str
    points: int
    target: int
    ended_at: int


class Download(Profile):
    """All that the server keeps of a player."""

    format: Literal["elements player 1"]
    matches: list[ExportedMatch]
    results: list[OwnResult]
    features: dict[str, Any]
