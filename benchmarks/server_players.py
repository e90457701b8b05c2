"""Are home and the profile as fast for a player with 10,000 matches as for one with 1,000?

Every finished match is rated, against one of 200 opponents, and five more are running.
Both servers run at once and are asked in turn, so that other work slows both alike. A page is
its HTML and the requests about the player that its script then makes.
"""

import asyncio
import tempfile
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from server_harness import Connection, Served, played, seeded
from server_scale import report, timed

from elements_game.rules.seat import SEATS
from elements_game.server.db import tables
from elements_game.server.matches import rows
from elements_game.server.matches.model import Terms, new_id
from elements_game.server.players import repository
from elements_game.server.settings import Settings
from elements_game.server.wiring import Wiring

SIZES = (1000, 10_000)
OPPONENTS = 200
UNFINISHED = 5
SAMPLES = 60
PAGES = {
    "home": ("/", "/api/session", "/api/me/home"),
    "the profile": ("/me", "/api/session", "/api/me/profile", "/api/me/matches", "/api/me/alerts"),
}


async def store_history(wiring, size, games, rng):
    """Gives the player's token. The finished matches are written in bulk, with made-up ratings."""
    player, token = await wiring.players.create("Ada")
    others = await asyncio.gather(*(wiring.players.create(f"No. {n}") for n in range(OPPONENTS)))
    pairs = [(player.as_person(), other.as_person()) for other, _ in others]
    for seats in pairs[:UNFINISHED]:
        running = await wiring.matches.start(seats, Terms(6, 86_400))
    stored = {tables.matches: [], tables.seats: [], tables.results: [], tables.ratings: []}
    for number in range(1, size + 1):
        at = running.created_at - 60 * (size - number)
        game, seats = games[(size - number) % len(games)], pairs[number % OPPONENTS]
        match = replace(running, id=new_id(), seats=seats, game=game, updated_at=at)
        stored[tables.matches].append(rows.match_row(match, 0))
        stored[tables.seats] += [rows.seat_row(match, seat) for seat in SEATS]
        stored[tables.results] += [rows.result_row(match, seat, False) for seat in SEATS]
        point = {"number": number, "rating": rng.randrange(1400, 1600), "change": 8, "at": at}
        stored[tables.ratings].append({"player_id": player.id, "match_id": match.id} | point)
    half = size // OPPONENTS // 2
    tally = {"won": half, "lost": half, "singles_won": 0, "singles_lost": 0, "last_at": at}
    stored[tables.tallies] = [
        {"player_id": player.id, "opponent": other.id} | tally for other, _ in others
    ]

    def write(db):
        for table, values in stored.items():
            db.execute(table.insert(), values)
        repository.change(db, player.id, rated=size)

    await wiring.database.write(write)
    return token


async def measure(sites, rng):
    connections = [(await Connection.open(server.port), token) for server, token in sites]
    times = {page: ([], []) for page in PAGES}
    for _ in range(SAMPLES):
        for size in rng.sample(range(len(SIZES)), len(SIZES)):
            connection, token = connections[size]
            for page, paths in PAGES.items():
                requests = (("GET", path, token) for path in paths)
                times[page][size].append(await timed(connection, *requests))
    return times


def main():
    rng, sites = seeded(), []
    games = [played(rng, 6, 1000) for _ in range(50)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for size in SIZES:
            file = folder / f"{size}.db"
            with closing(Wiring(Settings(database=f"sqlite:///{file}"), rng, time.time)) as wiring:
                token = asyncio.run(store_history(wiring, size, games, rng))
            sites.append((stack.enter_context(Served(file)), token))
        report(asyncio.run(measure(sites, rng)))


if __name__ == "__main__":
    main()
