"""What a player is sent: their home page, their profile, their matches, and all of it at once."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from elements_game.ratings import schemas
from elements_game.ratings.model import Anchors, Player, Shelf
from elements_game.ratings.stakes import Notes, Stake, stake
from elements_game.ratings.views import (
    COURSE_POINTS,
    FINISHED_AT_HOME,
    OPPONENTS,
    PAGE,
    UNFINISHED_AT_HOME,
    Place,
    me,
    tally,
)
from elements_game.records.record import write_record
from elements_game.rules.seat import Seat
from elements_game.server.db.database import Database
from elements_game.server.http.files import LongList, json_pieces
from elements_game.server.matches import expired
from elements_game.server.matches.service import MatchService
from elements_game.server.players import repository
from elements_game.server.players.service import PlayerService
from elements_game.table.match import OnlineMatch
from elements_game.table.views import Views

_EXPORTED_AT_ONCE = 200


class PlayerViews:
    """Only the download reads more for a longer history."""

    def __init__(
        self,
        database: Database,
        players: PlayerService,
        matches: MatchService,
        views: Views,
        anchors: Anchors,
        clock: Callable[[], float],
    ) -> None:
        self._database, self._features, self._clock = database, players.features, clock
        self._matches, self._views, self._anchors = matches, views, anchors
        self.clubs_of: Callable[[sa.Connection, str], list[schemas.OwnClub]] = lambda _db, _id: []

    def me(self, player: Player) -> schemas.Me:
        """The player alone."""
        return me(player, self._clock())

    async def home(self, player: Player) -> schemas.Home:
        """What waits for the player."""

        def work(db: sa.Connection) -> tuple[list[Place], schemas.Home]:
            places = repository.places(db, player.id, UNFINISHED_AT_HOME, lowest=Shelf.ALONE)
            places += repository.places(db, player.id, FINISHED_AT_HOME, highest=Shelf.OVER)
            features = self._features.values()
            home: schemas.Home = {
                "player": self.me(player),
                "matches": [],
                "prompts": [each for one in features for each in one.prompts(db, player.id)],
                "clubs": self.clubs_of(db, player.id),
            }
            if offers := expired.of_player(db, player.id, self._clock()):
                home["expired"] = offers
            return places, home

        places, home = await self._database.read(work)
        home["matches"] = [line for _, line in await self._lines(player, places)]
        return home

    async def stake(self, match: OnlineMatch, seat: Seat) -> Stake:
        """What the seat is playing for. A guest has no rating to lose."""
        notes = await self._matches.notes(match) if match.player_in(seat) else Notes(casual=True)
        return stake(match, seat, notes, self._anchors)

    async def matches(self, player: Player, after: Place | None) -> schemas.OwnMatches:
        """A page of the player's list: unfinished matches, then finished ones, the latest first."""
        places = await self._places(player, PAGE + 1, after)
        following = str(places[PAGE - 1]) if len(places) > PAGE else None
        lines = [line for _, line in await self._lines(player, places[:PAGE])]
        return {"matches": lines, "next": following}

    async def profile(self, player: Player, *, whole: bool = False) -> schemas.Profile:
        """Unless it is `whole`, a long course is thinned out, and only late opponents are named."""

        def work(db: sa.Connection) -> schemas.Profile:
            course = repository.course(db, player, None if whole else COURSE_POINTS)
            opponents = repository.opponents(db, player.id, None if whole else OPPONENTS)
            return {
                "player": self.me(player),
                "course": [
                    {"number": row.number, "rating": row.rating, "at": int(row.at)}
                    for row in course
                ],
                "opponents": [self._tally(*each) for each in opponents],
                "levels": dict(self._anchors),
            }

        return await self._database.read(work)

    async def download(self, player: Player) -> list[bytes]:
        """All that is kept of the player: a `Download` as JSON, in pieces."""
        exported, after = LongList(), None
        while places := await self._places(player, _EXPORTED_AT_ONCE, after):
            await asyncio.to_thread(
                exported.extend, _with_records(await self._lines(player, places))
            )
            after = places[-1]

        def work(db: sa.Connection) -> tuple[LongList, dict[str, Any]]:
            kept = {name: each.export(db, player.id) for name, each in self._features.items()}
            return LongList(map(_result, repository.all_results(db, player.id))), kept

        results, features = await self._database.read_long(work)
        whole = {
            "format": "elements player 1",
            **await self.profile(player, whole=True),
            "matches": exported,
            "results": results,
            "features": features,
        }
        return await asyncio.to_thread(list, json_pieces(whole))

    async def _places(self, player: Player, most: int, after: Place | None) -> list[Place]:
        return await self._database.read(
            lambda db: repository.places(db, player.id, most, after=after)
        )

    async def _lines(
        self, player: Player, places: Sequence[Place]
    ) -> list[tuple[OnlineMatch, schemas.OwnMatch]]:
        ids = list(dict.fromkeys(place.match_id for place in places))
        found = await self._matches.find_many(ids)
        changes = await self._database.read(
            lambda db: repository.rating_changes(db, player.id, ids)
        )
        return [
            (match, {**self._views.summary(match, seat), "rating_change": changes.get(match.id)})
            for match in filter(None, map(found.get, ids))
            if (seat := match.seat_of_player(player.id)) is not None
        ]

    def _tally(self, row: sa.Row[Any], other: Player | None) -> schemas.Tally:
        return tally(row.opponent, row._asdict(), other, self._anchors, self._clock())


def _with_records(
    lines: list[tuple[OnlineMatch, schemas.OwnMatch]],
) -> Iterator[schemas.ExportedMatch]:
    for match, line in lines:
        yield {**line, "record": write_record(match.record) if match.result else None}


def _result(row: sa.Row[Any]) -> schemas.OwnResult:
    return {
        "match_id": row.match_id,
        "outcome": row.outcome,
        "ending": row.ending,
        "points": row.points,
        "target": row.target,
        "ended_at": int(row.ended_at),
    }
