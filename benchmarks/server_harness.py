"""What the server's benchmarks share: stored matches, a server process and a thin client.

The client speaks HTTP by hand. A full one would take more of the two cores than the server.
"""

import asyncio
import json
import os
import resource
import secrets
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import psutil
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from pydantic_core import from_json

from elements_game import Match, Move
from elements_game.server.matches.rows import write_rounds
from elements_game.table.match import new_id
from elements_game.table.occupants import hash_token

ROOT = Path(__file__).parents[1]
HOST = "127.0.0.1"


def pick(legal, rng):
    """A random move that is seldom a fold, so that rounds have their usual length."""
    return rng.choices(legal, [0.05 if move in ("F", Move.FOLD) else 1 for move in legal])[0]


def played(rng, target, moves):
    """A match after this many moves, or at its end."""
    match = Match(target).deal(rng)
    for _ in range(moves):
        match = match.play(pick(match.legal_moves(), rng))
        if match.is_over:
            break
        match = match.deal(rng) if match.needs_deal else match
    return match


def store_matches(file, games):
    """Store matches between friends in the first schema, which every version opens.

    Gives the id and both tokens of each.
    """
    tickets, rows, now = [], [], time.time()
    alike = {"version": 1, "opponent": "friend", "name_a": "North", "name_b": "South"}
    alike |= {"claimed": False, "stand_in": False, "created_at": now, "updated_at": now}
    texts = {}
    for match in games:
        match_id, tokens = new_id(), [secrets.token_urlsafe(24) for _ in "ab"]
        tickets.append((match_id, tokens))
        if id(match) not in texts:
            texts[id(match)] = write_rounds(match.rounds)
        row = {"id": match_id, "target": match.target, "rounds": texts[id(match)]}
        row["token_hash_a"], row["token_hash_b"] = map(hash_token, tokens)
        rows.append(alike | row)
    with sa.create_engine(f"sqlite:///{file}", poolclass=sa.NullPool).begin() as db:
        config = Config(attributes={"connection": db})
        migrations = ROOT / "src/elements_game/server/db/migrations"
        config.set_main_option("script_location", str(migrations))
        command.upgrade(config, "0001")
        db.execute(sa.insert(sa.Table("elements_matches", sa.MetaData(), autoload_with=db)), rows)
    return tickets


def allow_open_files():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))


class Served(subprocess.Popen):
    """`elements serve` on a free loopback port, without its limits of rate and number."""

    def __init__(self, file, source=ROOT / "src"):
        self.log = Path(file).with_suffix(".log")
        arguments = [sys.executable, "-m", "elements_game", "serve", "--lang", "en"]
        arguments += ["--host", HOST, "--port", "0", "--database", f"sqlite:///{file}"]
        lifted = "MATCHES_PER_HOUR LOOKUPS_PER_MINUTE STREAMS STREAMS_PER_CLIENT LIVE_MATCHES"
        environment = {f"ELEMENTS_{limit}": "1000000" for limit in lifted.split()}
        environment = os.environ | environment | {"PYTHONPATH": str(source)}
        with self.log.open("a") as log:
            super().__init__(arguments, stdout=subprocess.PIPE, stderr=log, env=environment)
        announced = self.stdout.readline().decode()
        if HOST not in announced:
            raise SystemExit(self.log.read_text())
        self.port = int(announced.partition(f"{HOST}:")[2].partition("/")[0])

    def __exit__(self, *error):
        self.terminate()
        super().__exit__(*error)

    def cpu_seconds(self):
        return sum(psutil.Process(self.pid).cpu_times()[:2])

    def memory(self):
        """Resident bytes, with the workers'."""
        process = psutil.Process(self.pid)
        return sum(each.memory_info().rss for each in [process, *process.children()])

    def complaints(self):
        """The lines of the log that are more than information."""
        return [line for line in self.log.read_text().splitlines() if " INFO " not in line]


class Connection:
    """One connection that is kept alive."""

    @classmethod
    async def open(cls, port):
        self = cls()
        self._reader, self._writer = await asyncio.open_connection(HOST, port, limit=2**20)
        return self

    async def request(self, method, path, token=None, body=None):
        """The status and the body, which is parsed if it is JSON."""
        status, head = await self._send(method, path, token, body)
        length = int(head.partition("content-length:")[2].split()[0])
        content = await self._reader.readexactly(length)
        return status, from_json(content) if "application/json" in head else content

    async def views(self, path, token):
        """Each view of an event stream."""
        status, _ = await self._send("GET", path, token, None)
        if status != 200:
            raise ConnectionError(f"a stream was refused with {status}")
        while size := int(await self._reader.readline(), 16):
            name, _, data = (await self._reader.readexactly(size + 2)).partition(b"\ndata: ")
            if name == b"event: view":
                yield from_json(data)

    def close(self):
        self._writer.close()

    async def _send(self, method, path, token, body):
        content = b"" if body is None else json.dumps(body).encode()
        lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", f"Content-Length: {len(content)}"]
        lines += ["Content-Type: application/json"]
        lines += [f"Authorization: Bearer {token}"] if token else []
        self._writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode().lower()
        return int(head.split()[1]), head


class Seat:
    """A player's stream and a second connection for moves, as a browser has them."""

    async def connect(self, port, match_id, token):
        self.path, self.token = f"/api/matches/{match_id}", token
        self.moves, self._stream = await Connection.open(port), await Connection.open(port)
        self._views = self._stream.views(f"{self.path}/events", self.token)
        self.view = await anext(self._views)
        return self

    async def follow(self, version):
        while self.view["version"] < version:
            self.view = await anext(self._views)
        return time.perf_counter()

    async def reconnect(self, port):
        """The server closes a connection that has been idle for long."""
        self.moves.close()
        self.moves = await Connection.open(port)

    def close(self):
        self.moves.close()
        self._stream.close()


async def sit_down(port, ticket):
    match_id, tokens = ticket
    return [await Seat().connect(port, match_id, token) for token in tokens]


async def make_move(seats, choose):
    """The seconds from sending a move until the opponent's stream has delivered the new view."""
    turn = seats[0].view["turn"]
    mover, opponent = seats[turn], seats[1 - turn]
    move = {"move": choose(mover.view["legal"]), "version": mover.view["version"]}
    sent = time.perf_counter()
    async with asyncio.timeout(20):
        (status, _), arrived, _ = await asyncio.gather(
            mover.moves.request("POST", f"{mover.path}/moves", mover.token, move),
            opponent.follow(move["version"] + 1),
            mover.follow(move["version"] + 1),
        )
    if status != 200:
        raise ConnectionError(f"a move was refused with {status}")
    return arrived - sent


def seeded():
    return Random(2024)


def machine():
    """What else the machine was doing, which a timing depends on."""
    return f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
