"""The host's way to remove matches, players and clubs."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.clubs.repository import find_club
from elements_game.server.db.database import existing_path, parse_url
from elements_game.server.settings import Settings
from elements_game.server.wiring import Wiring

_DAY = 86_400


class Removed(NamedTuple):
    """How many went. A player's own matches are not counted."""

    matches: int
    players: int
    clubs: int


def remove(
    database: str,
    links: Sequence[str],
    idle_days: int | None,
    players: Sequence[str],
    clubs: Sequence[str] = (),
) -> Removed:
    """Remove the matches of these ids or links, the idle ones, and these players and clubs.

    Raises ElementsError, before anything is removed, if one of them does not exist.
    """
    match_ids, player_ids = set(map(_id_in, links)), set(map(_id_in, players))
    club_ids = set(map(_id_in, clubs))

    async def work(wiring: Wiring) -> Removed:
        repository = wiring.repository
        if unknown := match_ids - (await repository.versions(match_ids)).keys():
            raise ElementsError("server.remove_unknown", text=excerpt(min(unknown)))
        if unknown := player_ids - (await wiring.players.find_many(player_ids)).keys():
            raise ElementsError("server.remove_unknown_player", text=excerpt(min(unknown)))
        for club_id in sorted(club_ids):
            if not await wiring.database.read(partial(find_club, club_id=club_id)):
                raise ElementsError("club.remove_unknown", text=excerpt(club_id))
        for club_id in club_ids:
            await wiring.clubs.remove(club_id, None)
        count = sum([await repository.remove(match_id) for match_id in match_ids])
        if idle_days is not None:
            count += await repository.remove_idle(time.time() - idle_days * _DAY)
        gone = sum([await wiring.players.remove(each) for each in player_ids])
        return Removed(count, gone, len(club_ids))

    existing_path(parse_url(database))
    # The server's own wiring, so that every feature takes part as it does there.
    with closing(Wiring(Settings(database=database), SystemRandom(), time.time)) as wiring:
        return asyncio.run(work(wiring))


def _id_in(link: str) -> str:
    return re.split(r"[#?]", link.strip())[0].rstrip("/").rpartition("/")[2]
