"""The routes of the player: their rating, their matches, and their results against each level."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from elements_game.browser import keeping
from elements_game.browser.desk import BrowserDesk
from elements_game.browser.entries import KINDS, KeptMatch, OwnPlayer, Result
from elements_game.browser.matches import TOKENS, views
from elements_game.ratings import schemas
from elements_game.ratings import views as shown
from elements_game.ratings.model import Player, Shelf, anchors_beside
from elements_game.ratings.stakes import Stake, stake
from elements_game.ratings.views import After, Place
from elements_game.rules.seat import Seat
from elements_game.study.desk import Routes
from elements_game.table.match import Seated
from elements_game.table.occupants import tidy_name
from elements_game.table.refusals import UnavailableError
from elements_game.table.requests import Name, Tickets

_ANCHORS = anchors_beside(())

routes = Routes()


@dataclass(frozen=True)
class _Naming:
    name: Name = None


class _Career(NamedTuple):
    """All that follows from the results. `changes` is by match, and `tallies` the latest first."""

    player: Player
    course: list[schemas.RatingPoint]
    changes: dict[str, int]
    tallies: dict[str, Counter[str]]


@routes.post("/api/players", status=201)
async def create_player(desk: BrowserDesk, asked: _Naming | None = None) -> schemas.NewPlayer:
    """There is only one, so a second tab that asks at the same time gets the same."""
    desk.ensure_player(asked.name if asked else None)
    return {**_me(desk), "token": TOKENS[Seat.A]}


@routes.get("/api/session")
async def find_session(desk: BrowserDesk) -> schemas.Me | None:
    return _me(desk) if desk.find_player() else None


@routes.get("/api/me")
async def describe_player(desk: BrowserDesk) -> schemas.Me:
    return _me(desk)


@routes.on("PATCH", "/api/me")
async def rename_player(asked: _Naming, desk: BrowserDesk) -> schemas.Me:
    desk.store.put(replace(desk.player(), name=tidy_name(asked.name)))
    return _me(desk)


@routes.on("DELETE", "/api/me", status=204)
async def delete_player(desk: BrowserDesk) -> None:
    desk.player()
    for kind in KINDS.values():
        for entry_id in list(desk.store.all(kind)):
            desk.store.remove(kind, entry_id)


@routes.post("/api/me/seats")
async def adopt_seats(asked: Tickets, desk: BrowserDesk) -> schemas.Adopted:
    """Every match here is the player's already."""
    desk.player()
    return {"matches": sorted({each.id for each in asked.matches} & {*desk.store.all(KeptMatch)})}


@routes.get("/api/me/home")
async def show_home(desk: BrowserDesk) -> schemas.Home:
    places = _places(desk)
    unfinished = [place for place in places if place.shelf != Shelf.OVER]
    finished = places[len(unfinished) :]
    listed = unfinished[: shown.UNFINISHED_AT_HOME] + finished[: shown.FINISHED_AT_HOME]
    return {"player": _me(desk), "matches": _lines(desk, listed), "prompts": [], "clubs": []}


@routes.get("/api/me/matches")
async def list_matches(desk: BrowserDesk, after: After | None = None) -> schemas.OwnMatches:
    last = Place.read(after) if after else None
    places = [place for place in _places(desk) if not last or place < last]
    following = str(places[shown.PAGE - 1]) if len(places) > shown.PAGE else None
    return {"matches": _lines(desk, places[: shown.PAGE]), "next": following}


@routes.get("/api/matches/{id}/stake")
async def show_stake(at: Seated, desk: BrowserDesk) -> Stake:
    return stake(*at, keeping.notes(desk.store, at.match.id), _ANCHORS)


@routes.get("/api/me/profile")
async def show_profile(desk: BrowserDesk) -> schemas.Profile:
    _, course, _, tallies = _career(desk)
    if len(course) > shown.COURSE_POINTS:
        course = [course[number - 1] for number in shown.spread(len(course), shown.COURSE_POINTS)]
    return {
        "player": _me(desk),
        "course": course,
        "opponents": [
            shown.tally(shown.BOT_PREFIX + bot, counts, None, _ANCHORS, desk.clock())
            for bot, counts in tallies.items()
        ],
        "levels": dict(_ANCHORS),
    }


def _me(desk: BrowserDesk) -> schemas.Me:
    return shown.me(_career(desk).player, desk.clock())


def _career(desk: BrowserDesk) -> _Career:
    return _replay(desk.player(), tuple(desk.store.all(Result).values()))


@lru_cache(maxsize=1)
def _replay(own: OwnPlayer, results: tuple[Result, ...]) -> _Career:
    player = Player.new(own.id, own.name, own.created_at)
    course: list[schemas.RatingPoint] = []
    changes: dict[str, int] = {}
    tallies: dict[str, Counter[str]] = {}
    for result in sorted(results, key=lambda each: (each.ended_at, each.id)):
        tallies[result.bot] = tallies.pop(result.bot, Counter())
        tallies[result.bot].update(shown.counted_as(result.target, result.won))
        if result.rated and result.bot in _ANCHORS:
            before = player.shown_rating
            player = player.after_level(_ANCHORS[result.bot], result.won, result.ended_at)
            rating, at = player.shown_rating, int(result.ended_at)
            course.append({"number": player.rated, "rating": rating, "at": at})
            changes[result.id] = rating - before
    won = sum(result.won for result in results)
    player = replace(player, won=won, lost=len(results) - won)
    return _Career(player, course, changes, dict(reversed(tallies.items())))


def _places(desk: BrowserDesk) -> list[Place]:
    """As `Place.of` would say, without playing every match again."""
    places = (
        Place(int(Shelf.OVER), float(kept.updated_at), kept.id)
        if kept.over
        else Place(int(Shelf.ALONE), float(kept.created_at), kept.id)
        for kept in desk.store.all(KeptMatch).values()
    )
    return sorted(places, reverse=True)


def _lines(desk: BrowserDesk, places: list[Place]) -> list[schemas.OwnMatch]:
    changes = _career(desk).changes
    lines: list[schemas.OwnMatch] = []
    for place in places:
        # One damaged match must not take the whole list with it.
        with suppress(UnavailableError):
            summary = views(desk).summary(keeping.get(desk.store, place.match_id), Seat.A)
            lines.append({**summary, "rating_change": changes.get(place.match_id)})
    return lines
