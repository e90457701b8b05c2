"""What the routes of clubs and leagues take and give. Times are Unix seconds."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from elements_game.ratings.schemas import OwnClub
from elements_game.rules.view import DEFAULT_TARGET, HIGHEST_TARGET
from elements_game.server.clubs.model import Ending
from elements_game.server.clubs.pairing import SYSTEMS
from elements_game.server.settings import CLUB_NAME_LENGTH, MOST_MEMBERS
from elements_game.table.fields import Id, Typed, Whole
from elements_game.table.limits import TYPED_NAME_LENGTH
from elements_game.table.requests import MoveSeconds
from elements_game.table.schemas import Status

Title = Annotated[
    str,
    Typed(TYPED_NAME_LENGTH, "server.name_too_long", most=CLUB_NAME_LENGTH),
    Field(description=f"At most {CLUB_NAME_LENGTH} characters."),
]
Ids = Annotated[list[Id], Field(max_length=MOST_MEMBERS)]
System = Annotated[Id, Field(pattern=f"^({'|'.join(SYSTEMS)})$")]
Points = Annotated[Whole, Field(strict=True)]


class NewClub(BaseModel):
    """A club to found."""

    name: Title


class ClubChange(BaseModel):
    """What is left out stays. `organiser` is the id of the member who takes the club over."""

    name: Title | None = None
    closed: bool | None = Field(default=None, strict=True)
    organiser: Id | None = None


class _Terms(BaseModel):
    target: int = Field(default=DEFAULT_TARGET, ge=1, le=HIGHEST_TARGET, strict=True)
    move_seconds: MoveSeconds | None = None


class NewChallenge(_Terms):
    """A match to offer to a member."""

    opponent: Id


class NewLeague(_Terms):
    """A league of these `players`, or else of all members, and of the `bots` named."""

    system: System = "round_robin"
    name: Title | None = None
    players: Ids | None = None
    bots: Ids = []


class Opponent(BaseModel):
    """A player's id, or for a bot what the standings call it."""

    opponent: Id


class Decision(BaseModel):
    """With `points`, the winner's first, it was played with real cards."""

    winner: Id
    loser: Id
    points: tuple[Points, Points] | None = None


class Created(TypedDict):
    """A club or a league."""

    id: str


class Meeting(TypedDict):
    """A match between two members."""

    id: str
    status: Status


class OwnClubs(TypedDict):
    """A player's clubs, the latest first."""

    clubs: list[OwnClub]


class Invitation(TypedDict):
    """All that someone with the link learns. `member` says whether they are one."""

    id: str
    name: str
    closed: bool
    member: bool


class Who(TypedDict):
    """A person or a bot. A name that looks like an earlier one has a number after it."""

    kind: Literal["player", "bot", "deleted"]
    name: str | None
    rating: int | None
    provisional: bool


class ClubMember(TypedDict):
    """`here` means that they have the club's page open, or have just moved at one of its tables."""

    player: str
    here: bool


class ClubTable(TypedDict):
    """A match that is in play, or that waits for the player in `waiting_for`."""

    id: str
    league: str | None
    set_aside: bool
    players: tuple[str, str]
    waiting_for: str | None
    score: tuple[int, int]
    target: int
    move_seconds: float


class ClubResult(TypedDict):
    """`points` has the winner's first, and is null unless the match was played to its end."""

    winner: str
    loser: str
    ending: Ending
    points: tuple[int, int] | None
    match: str | None
    at: int | None


class LeaguePlace(TypedDict):
    """A line of the standings. `direct` and `difference` break ties, in that order."""

    player: str
    place: int
    wins: int
    losses: int
    direct: int
    difference: int
    withdrawn: bool


class LeagueLine(TypedDict):
    """One of a club's leagues, which are numbered from 1."""

    id: str
    number: int
    name: str | None
    ended_at: int | None


class LeagueTable(LeagueLine):
    """`open` counts the `pairings`, which are the matches that remain to be played."""

    club: str
    target: int
    move_seconds: float
    open: int
    pairings: list[tuple[str, str]]
    standings: list[LeaguePlace]
    results: list[ClubResult]


class LeagueView(LeagueTable):
    """A league with its unfinished matches. `people` has everyone whom it names, by id."""

    tables: list[ClubTable]
    people: dict[str, Who]


class SharedClub(TypedDict):
    """What is the same for each member."""

    id: str
    name: str
    organiser: str
    closed: bool
    members: list[ClubMember]
    tables: list[ClubTable]
    results: list[ClubResult]
    leagues: list[LeagueLine]
    league: LeagueTable | None
    people: dict[str, Who]


class ClubView(SharedClub):
    """A club with one of its leagues. `people` has everyone whom it names, by id."""

    you: str
