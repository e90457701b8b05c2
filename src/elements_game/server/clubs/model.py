"""A club and a league, and who may do what in them. No I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal, NamedTuple

from elements_game.rules.errors import ElementsError
from elements_game.table.match import Terms
from elements_game.table.refusals import ForbiddenError, NotFoundError

# How a match ended, or else how a pairing was settled without one.
Ending = Literal["points", "resigned", "claimed", "entered", "decided", "forfeit"]
BY_ORGANISER = ("entered", "decided")

_KNOCK_POINTS = 2


class Member(NamedTuple):
    """`seen_at` is when they last had the club's page open."""

    joined_at: float
    seen_at: float


@dataclass(frozen=True, slots=True)
class Club:
    """`members` are by their player's id, in the order of joining."""

    id: str
    name: str
    organiser_id: str
    closed: bool
    members: Mapping[str, Member]

    def check_member(self, player_id: str) -> None:
        """Raise ForbiddenError for an outsider."""
        if player_id not in self.members:
            raise ForbiddenError("club.members_only")

    def check_organiser(self, player_id: str) -> None:
        """Raise ForbiddenError for anyone else."""
        if player_id != self.organiser_id:
            raise ForbiddenError("club.organiser_only")

    def check_has(self, player_id: str) -> None:
        """Raise NotFoundError if a request has named someone who is no member."""
        if player_id not in self.members:
            raise NotFoundError("club.no_member")


class Entrant(NamedTuple):
    """A player or a bot in a league. One who is neither has been deleted.

    `withdrawal` is higher for whoever withdrew later.
    """

    number: int
    player_id: str | None
    bot: str | None
    withdrawn: bool = False
    withdrawal: int = 0

    @property
    def id(self) -> str:
        """What the API calls them."""
        return self.player_id or (bot_id(self.bot) if self.bot else f"deleted:{self.number}")


def bot_id(name: str) -> str:
    """What stands for a bot where a person has a player's id."""
    return f"bot:{name}"


class Outcome(NamedTuple):
    """`winner` is an entrant's number. `points` has the winner's first, if it was played out."""

    winner: int
    ending: Ending
    points: tuple[int, int] | None = None
    at: float | None = None


class Pairing(NamedTuple):
    """Two entrants' numbers, the lower first. Their match may since have been removed."""

    first: int
    second: int
    match_id: str | None = None
    stored: Outcome | None = None

    @property
    def played(self) -> bool:
        """Whether its result is that of its match, which nobody can change."""
        return self.stored is not None and self.stored.ending not in BY_ORGANISER

    def other(self, number: int) -> int:
        """That entrant's opponent."""
        return self.second if number == self.first else self.first


@dataclass(frozen=True, slots=True)
class League:
    """An entrant's number is their place in `entrants`. `system` says who meets whom."""

    id: str
    club_id: str
    number: int
    name: str | None
    target: int
    move_seconds: float
    created_at: float
    ended_at: float | None
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...]
    system: str = "round_robin"

    @property
    def terms(self) -> Terms:
        """Those of each of its matches."""
        return Terms(self.target, self.move_seconds, club_id=self.club_id, league_id=self.id)

    def find(self, entrant_id: str) -> Entrant | None:
        """The entrant of that id, if there is one."""
        return next((each for each in self.entrants if each.id == entrant_id), None)

    def entrant(self, entrant_id: str) -> Entrant:
        """The entrant whom a request has named. Raises NotFoundError."""
        if (found := self.find(entrant_id)) is None:
            raise NotFoundError("club.no_entrant")
        return found

    def pairing(self, one: Entrant, other: Entrant) -> Pairing:
        """Raises ElementsError if they are the same, or do not meet."""
        if one.number == other.number:
            raise ElementsError("club.same_player")
        pair = tuple(sorted((one.number, other.number)))
        for each in self.pairings:
            if (each.first, each.second) == pair:
                return each
        raise ElementsError("club.not_paired")

    def sides(self, pairing: Pairing) -> tuple[Entrant, Entrant]:
        """The pairing's two entrants."""
        return self.entrants[pairing.first], self.entrants[pairing.second]

    def outcome(self, pairing: Pairing) -> Outcome | None:
        """Whoever withdraws first loses by forfeit. That is not stored, so it can be undone."""
        if pairing.stored:
            return pairing.stored
        one, other = (each.withdrawal if each.withdrawn else inf for each in self.sides(pairing))
        if one == other:
            return None
        return Outcome(pairing.first if one > other else pairing.second, "forfeit")

    def is_open(self, pairing: Pairing) -> bool:
        """Whether it has yet to be played."""
        return pairing.stored is None and not any(each.withdrawn for each in self.sides(pairing))

    def has_open(self, entrant: Entrant) -> bool:
        """Whether the entrant has a match to play."""
        theirs = (each for each in self.pairings if entrant.number in (each.first, each.second))
        return any(map(self.is_open, theirs))

    def between_bots(self) -> Iterator[Pairing]:
        """The open pairings that no person will ask for."""
        for pairing in filter(self.is_open, self.pairings):
            if all(each.bot for each in self.sides(pairing)):
                yield pairing

    def check_points(self, won: int, lost: int) -> None:
        """Raise ElementsError unless a match of this league can end so."""
        most = self.target - 1 + _KNOCK_POINTS
        if not 0 <= lost < self.target <= won <= most:
            raise ElementsError("club.bad_points", target=self.target, most=most)
