"""A player, and which matches change a rating. No I/O."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from elements_game.ratings.glicko import Rating
from elements_game.rules.seat import Seat
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Bot, Identity, Person, new_person

RATED_TARGET = 6

_PROVISIONAL_DEVIATION = 110
_PERIOD_SECONDS = 7 * 86_400

# The levels' fixed ratings, from their results in the arena: see docs/players.md. They must not
# move once ratings rest on them. A match against any other bot counts, but is not rated.
_ANCHORS = {
    "random": 290,
    "beginner": 1020,
    "novice": 1190,
    "apprentice": 1330,
    "adept": 1500,
    "expert": 1610,
    "master": 1720,
    "sage": 1770,
}

Anchors = Mapping[str, int]


class Shelf(IntEnum):
    """The parts of a player's list. The numbers are stored, and the highest comes first."""

    OVER = 0
    ALONE = 1
    WITH_FRIEND = 2


@dataclass(frozen=True, slots=True)
class Player:
    """`rated` counts the matches that `rating` rests on, of which the last was at `rated_at`."""

    id: str
    name: str | None
    rating: Rating
    rated: int
    rated_at: float
    won: int
    lost: int
    created_at: float
    seen_at: float

    @classmethod
    def new(cls, player_id: str, name: str | None, now: float) -> Self:
        """One who has played nothing yet."""
        return cls(player_id, name, Rating(), 0, now, 0, 0, now, now)

    @property
    def identity(self) -> Identity:
        return Identity(self.id, self.name)

    def as_person(self) -> Person:
        """An occupant for `MatchService.start`, whose seat this player alone holds."""
        return new_person(None, player=self.identity)[0]

    def rating_at(self, now: float) -> Rating:
        """The rating, which has grown less sure since the last rated match."""
        return self.rating.rested((now - self.rated_at) / _PERIOD_SECONDS)

    def after(self, against: Rating, won: bool, at: float) -> Self:
        """The player after one more rated match."""
        rating = self.rating_at(at).after([(against, won)])
        return replace(self, rating=rating, rated=self.rated + 1, rated_at=at)

    def after_level(self, anchor: int, won: bool, at: float) -> Self:
        """The same against a level, whose rating is fixed."""
        return self.after(Rating(anchor, deviation=0), won, at)

    @property
    def shown_rating(self) -> int:
        return round(self.rating.value)

    def is_provisional(self, now: float) -> bool:
        """Whether the rating still says little."""
        return self.rating_at(now).deviation > _PROVISIONAL_DEVIATION


def counts(match: OnlineMatch) -> bool:
    """Whether the match has ended as a win and a loss for those who played it."""
    return match.result is not None and not (match.result.called_off or match.one_device)


def rated_after(
    match: OnlineMatch, seat: Seat, player: Player, rival: Player | None, anchors: Anchors
) -> Player | None:
    """The seat's player after a rated match, or None if the other side has no rating."""
    assert match.result is not None
    other, at, won = match.seats[seat.other], match.updated_at, match.result.winner is seat
    if isinstance(other, Bot) and other.name in anchors:
        return player.after_level(anchors[other.name], won, at)
    return player.after(rival.rating_at(at), won, at) if rival else None


def anchors_beside(own_bots: Collection[str]) -> Anchors:
    """Those of a server with these bots of its host's, which may have taken a level's name."""
    return {level: rating for level, rating in _ANCHORS.items() if level not in own_bots}
