"""What a player is shown of themselves, wherever their history is kept."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self

from elements_game.ratings import schemas
from elements_game.ratings.model import Anchors, Player, Shelf
from elements_game.rules.seat import Seat
from elements_game.table.fields import Bounds
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Bot

PAGE = 20
UNFINISHED_AT_HOME = 100
FINISHED_AT_HOME = 5
COURSE_POINTS = 100
OPPONENTS = 100

# A tally's opponent is a player's id, this, or a bot's name after the prefix.
GUEST = ""
BOT_PREFIX = "bot "

After = Annotated[str, Bounds(pattern=r"^[0-2]_[0-9]{1,12}\.[0-9]{1,20}_[a-z2-9]{12}$")]


class Place(NamedTuple):
    """Where a match stands in a player's list, which runs from the highest place down."""

    shelf: int
    listed_at: float
    match_id: str

    @classmethod
    def of(cls, match: OnlineMatch) -> Self:
        """Its place as it stands now."""
        if match.result:
            return cls(int(Shelf.OVER), match.updated_at, match.id)
        shelf = Shelf.WITH_FRIEND if match.between_friends else Shelf.ALONE
        return cls(int(shelf), match.created_at, match.id)

    @classmethod
    def read(cls, after: After) -> Self:
        """The place that `str` has written."""
        shelf, listed_at, match_id = after.split("_")
        return cls(int(shelf), float(listed_at), match_id)

    def __str__(self) -> str:
        return "_".join(map(str, self))


def me(player: Player, now: float) -> schemas.Me:
    """The player alone."""
    return {
        "id": player.id,
        "name": player.name,
        "rating": player.shown_rating,
        "provisional": player.is_provisional(now),
        "rated": player.rated,
        "won": player.won,
        "lost": player.lost,
        "created_at": int(player.created_at),
    }


def spread(rated: int, most: int) -> list[int]:
    """The numbers of so many rated matches, evenly spread from the first to the last."""
    return [1 + step * (rated - 1) // (most - 1) for step in range(most)]


def opponent_of(match: OnlineMatch, seat: Seat) -> str:
    """Whose tally the seat's result goes into."""
    other = match.seats[seat.other]
    if isinstance(other, Bot):
        return BOT_PREFIX + other.name
    return match.player_in(seat.other) or GUEST


def tally(
    opponent: str, counts: Mapping[str, int], other: Player | None, anchors: Anchors, now: float
) -> schemas.Tally:
    """The results against one opponent, who is `other` if that is a player."""
    shown: schemas.Tally = {
        "kind": "guest" if opponent == GUEST else "deleted",
        "id": other.id if other else None,
        "name": None,
        "rating": None,
        "provisional": False,
        "won": counts["won"],
        "lost": counts["lost"],
        "singles_won": counts["singles_won"],
        "singles_lost": counts["singles_lost"],
    }
    if other:
        shown["kind"], shown["name"] = "player", other.name
        shown["rating"], shown["provisional"] = other.shown_rating, other.is_provisional(now)
    elif opponent.startswith(BOT_PREFIX):
        bot = opponent.removeprefix(BOT_PREFIX)
        shown["kind"], shown["name"], shown["rating"] = "bot", bot, anchors.get(bot)
    return shown


def counted_as(target: int, won: bool) -> list[str]:
    """The counts of a tally that a result adds to."""
    name = "won" if won else "lost"
    return [name, f"singles_{name}"] if target == 1 else [name]
