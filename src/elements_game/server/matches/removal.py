"""The host's way to remove matches."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import closing

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.db.database import Database, existing_path
from elements_game.server.matches.repository import MatchRepository

_DAY = 86_400


def remove_matches(url: sa.URL, links: Sequence[str], idle_days: int | None) -> int:
    """Remove the matches of these ids or links, and the idle ones, and count them.

    Raises ElementsError, before anything is removed, if one of them does not exist.
    """
    ids = {re.split(r"[#?]", link.strip())[0].rstrip("/").rpartition("/")[2] for link in links}

    async def remove(repository: MatchRepository) -> int:
        if unknown := ids - (await repository.versions(ids)).keys():
            raise ElementsError("server.remove_unknown", text=excerpt(min(unknown)))
        count = sum([await repository.remove(match_id) for match_id in ids])
        if idle_days is not None:
            count += await repository.remove_idle(time.time() - idle_days * _DAY)
        return count

    existing_path(url)
    with closing(Database(url)) as database:
        return asyncio.run(remove(MatchRepository(database)))
