"""Which results of a match are rated. Neither a hint nor a late player may dodge a loss."""

from typing import Literal, NamedTuple

from elements_game.ratings.model import RATED_TARGET, Anchors, counts
from elements_game.rules.seat import Seat
from elements_game.table.fields import TypedDict
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Bot

Rated = Literal["both", "loss", "neither"]


class Stake(TypedDict):
    """Whether a win and a loss would be rated for the seat: `now`, and after a hint."""

    now: Rated
    after_hint: Rated


class Notes(NamedTuple):
    """What is noted of a match beside its versions. A note is never taken back."""

    hinted: bool = False
    casual: bool = False

    def after_hint(self, match: OnlineMatch, seat: Seat) -> "Notes":
        """While nothing is lost yet, a hint makes the match casual. Later, a loss still counts."""
        early = not any(match.game.score) or not _has_moved(match, seat)
        return Notes(True, self.casual or early)

    def after_adoption(self, match: OnlineMatch, seat: Seat) -> "Notes":
        """A guest who could pick the moment to become a player would rate only their wins."""
        return Notes(self.hinted, self.casual or _has_moved(match, seat))


def is_rated(match: OnlineMatch, notes: Notes) -> bool:
    """Whether a match that has ended is rated, if both sides have a rating."""
    if not (match.result and counts(match)):
        return False
    rated = _rated(match, notes)
    # Only a match against a bot has hints.
    return rated == "both" or (
        rated == "loss" and isinstance(match.seats[match.result.winner], Bot)
    )


def stake(match: OnlineMatch, seat: Seat, notes: Notes, anchors: Anchors) -> Stake:
    """What the seat's player is playing for."""
    other = match.seats[seat.other]
    has_rating = other.name in anchors if isinstance(other, Bot) else match.player_in(seat.other)
    if match.result or not has_rating:
        return {"now": "neither", "after_hint": "neither"}
    return {"now": _rated(match, notes), "after_hint": _rated(match, notes.after_hint(match, seat))}


def _rated(match: OnlineMatch, notes: Notes) -> Rated:
    if notes.casual or match.stand_in or match.one_device or match.game.target != RATED_TARGET:
        return "neither"
    return "loss" if notes.hinted else "both"


def _has_moved(match: OnlineMatch, seat: Seat) -> bool:
    return any(len(round_.moves) > (round_.starter is not seat) for round_ in match.game.rounds)
