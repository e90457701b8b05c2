"""Kill the server at random moments under load: is a move or a result ever lost or doubled?

Clients move as fast as they can, half of them against a bot. After each restart a client sends
its unanswered move again. Every view must continue the one before, and hold exactly the moves
that the client has made. In the end, the stored results must be those of the finished matches.
"""

import argparse
import asyncio
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from server_harness import Connection, Served, machine, pick, seeded

from elements_game.server.db.database import Database, parse_url
from elements_game.server.matches.repository import MatchRepository

CLIENTS = 20


def history(view):
    rounds = view["rounds"] if view["status"] == "over" else [*view["rounds"], view]
    return [(step["seat"], step["move"]) for round_ in rounds for step in round_["moves"]]


class Client:
    """Plays one match after another, and remembers what the server has told it."""

    def __init__(self, opponent, rng, counts):
        self.opponent, self.rng, self.counts = opponent, rng, counts
        self.path = self.unanswered = None
        self.winners = {}

    async def play(self, port, checked):
        with closing(await Connection.open(port)) as self.connection:
            await self.settle()
            checked.release()
            while True:
                if self.path is None:
                    await self.begin()
                await self.move()

    async def begin(self):
        asked = {"opponent": self.opponent, "target": self.rng.choice([1, 2, 30])}
        _, seating = await self.connection.request("POST", "/api/matches", None, asked)
        self.path = f"/api/matches/{seating['id']}"
        self.tokens = [token for token in (seating["token"], seating["other_token"]) if token]
        self.seen, self.made, self.turn = [], [], 0

    async def settle(self):
        """After a restart: repeat the unanswered move, then check the match."""
        if self.unanswered:
            status, _ = await self.send()
            self.counts["resent, and new" if status == 200 else "resent, and already made"] += 1
        if self.path:
            await self.look()

    async def look(self):
        token = self.tokens[self.turn]
        status, view = await self.connection.request("GET", self.path, token)
        assert status == 200, view
        self.check(view)
        return view

    async def move(self):
        seat = self.turn
        async with asyncio.timeout(20):
            while not (view := await self.look())["legal"]:
                if self.path is None or self.turn != seat:
                    return
        self.unanswered = seat, {"move": pick(view["legal"], self.rng), "version": view["version"]}
        status, view = await self.send()
        assert status == 200, view
        self.check(view)
        self.counts["acknowledged moves"] += 1

    async def send(self):
        seat, move = self.unanswered
        path, token = f"{self.path}/moves", self.tokens[seat]
        status, view = await self.connection.request("POST", path, token, move)
        assert status in (200, 409), view
        self.made.append((seat, move["move"]))
        self.unanswered = None
        return status, view

    def check(self, view):
        moves = history(view)
        assert moves[: len(self.seen)] == self.seen, "a move was lost"
        own = [step for step in moves if step[0] < len(self.tokens)]
        assert own == self.made, "a move was lost or doubled"
        assert view["version"] == len(moves), "a version was skipped"
        self.seen, self.turn = moves, min(view["turn"] or 0, len(self.tokens) - 1)
        if view["status"] == "over":
            self.path, self.winners[view["id"]] = None, view["winner"]


async def load_and_kill(server, clients, counts, rng):
    checked = asyncio.Semaphore(0)
    playing = [asyncio.create_task(client.play(server.port, checked)) for client in clients]
    for task in playing:
        task.add_done_callback(lambda _: checked.release())
    for _ in clients:
        await checked.acquire()
    # By moves and not by the clock, so that a busy machine is under load when killed, too.
    enough = counts["acknowledged moves"] + rng.randrange(1, 100)
    while counts["acknowledged moves"] < enough and not any(task.done() for task in playing):
        await asyncio.sleep(0.002)
    await asyncio.sleep(rng.uniform(0, 0.02))
    assert server.poll() is None, server.complaints()
    server.kill()
    for ending in await asyncio.gather(*playing, return_exceptions=True):
        if not isinstance(ending, ConnectionError | asyncio.IncompleteReadError):
            raise ending


def check_results(file, clients):
    """How many results there are, once each agrees with its match and with what was answered."""
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        ids = [match_id for (match_id,) in database.execute("SELECT id FROM elements_matches")]
        query = "SELECT match_id, seat, outcome = 'won' FROM elements_results"
        stored = sorted(database.execute(query))
    with closing(Database(parse_url(f"sqlite:///{file}"))) as database:
        matches = asyncio.run(MatchRepository(database).load_many(ids))
    assert len(matches) == len(ids), "a match is damaged"
    winners = {match.id: match.game.winner for match in matches.values() if match.game.is_over}
    expected = [(each, seat, seat == winners[each]) for each in winners for seat in (0, 1)]
    assert stored == sorted(expected), "a result was lost or doubled"
    assert all(client.winners.items() <= winners.items() for client in clients)
    return len(winners)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills, rng, counts = parser.parse_args().kills, seeded(), Counter()
    clients = [Client(("device", "novice")[n % 2], rng, counts) for n in range(CLIENTS)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "matches.db"
        # One more start, which checks what the last kill has left.
        for _ in range(kills + 1):
            with Served(file) as server:
                asyncio.run(load_and_kill(server, clients, counts, rng))
        assert server.complaints() == [], server.complaints()
        counts["results"] = check_results(file, clients)
    print(f"{kills} kills, {CLIENTS} clients: nothing lost or doubled ({machine()})")
    for name, count in sorted(counts.items()):
        print(f"{name}: {count}")


if __name__ == "__main__":
    main()
