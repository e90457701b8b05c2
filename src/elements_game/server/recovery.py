"""The host's way to find a player who has lost their link, and to give them a new one."""

import asyncio
import time
from collections import defaultdict
from contextlib import closing
from random import SystemRandom
from typing import TypedDict

import sqlalchemy as sa

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.clubs.labels import Label, look_of
from elements_game.server.db.database import Database, existing_path, parse_url
from elements_game.server.db.inserts import insert_new
from elements_game.server.db.tables import clubs, labels, players, site
from elements_game.server.http.addresses import local_url
from elements_game.server.settings import DEFAULT_PORT, Settings
from elements_game.server.wiring import Wiring

_ADDRESS = "address"


class Club(TypedDict):
    id: str
    name: str


class Numbered(TypedDict):
    """What a club calls a player who has a namesake there."""

    club: str
    name: str


class Found(TypedDict):
    """`seen_at` may be an hour behind."""

    id: str
    name: str | None
    seen_at: int
    matches: int
    organises: list[Club]
    labels: list[Numbered]


def find_players(database: str, text: str) -> list[Found]:
    """Those whose name has the text, as a reader would judge that. The last seen come first."""
    wanted = look_of(text)

    def work(db: sa.Connection) -> list[Found]:
        organised, numbered = defaultdict(list), defaultdict(list)
        for club in db.execute(sa.select(clubs).order_by(clubs.c.created_at)):
            organised[club.organiser_id].append(Club(id=club.id, name=club.name))
        query = sa.select(labels, clubs.c.name.label("club"), players.c.name)
        query = query.join(clubs, clubs.c.id == labels.c.club_id)
        query = query.join(players, players.c.id == labels.c.player_id)
        for row in db.execute(query.where(labels.c.number > 1, players.c.name.is_not(None))):
            name = Label(row.look, row.number).on(row.name)
            numbered[row.player_id].append(Numbered(club=row.club, name=name))

        def is_wanted(player: sa.Row[tuple[object, ...]]) -> bool:
            names = player.name or "", *(each["name"] for each in numbered.get(player.id, ()))
            return any(wanted in look_of(name) for name in names)

        everyone = db.execute(sa.select(players).order_by(players.c.seen_at.desc(), players.c.id))
        return [
            {
                "id": player.id,
                "name": player.name,
                "seen_at": int(player.seen_at),
                "matches": player.won + player.lost,
                "organises": organised[player.id],
                "labels": numbered[player.id],
            }
            for player in filter(is_wanted, everyone)
        ]

    existing_path(url := parse_url(database))
    with closing(Database(url)) as opened:
        return asyncio.run(opened.read_long(work))


def new_link(database: str, player_id: str, public_url: str | None) -> str:
    """A private link in place of the player's old one. Raises ElementsError."""
    settings = Settings(database=database, public_url=public_url)

    async def work(wiring: Wiring) -> str:
        id_ = player_id.strip().lower()
        if not (player := (await wiring.players.find_many([id_])).get(id_)):
            raise ElementsError("host.link_unknown", text=excerpt(player_id))
        noted = sa.select(site.c.value).where(site.c.name == _ADDRESS)
        root = settings.public_url or await wiring.database.read(lambda db: db.scalar(noted))
        token = await wiring.players.replace_token(player)
        return f"{root or local_url(settings.host, DEFAULT_PORT)}me#player={token}"

    existing_path(parse_url(database))
    with closing(Wiring(settings, SystemRandom(), time.time)) as wiring:
        return asyncio.run(work(wiring))


def note_address(root: str, db: sa.Connection) -> None:
    """Keep where players reach the server, so that the host need not say it again."""
    insert_new(db, site, [{"name": _ADDRESS, "value": root}])
    db.execute(sa.update(site).where(site.c.name == _ADDRESS).values(value=root))
