"""What the server's benchmarks share: stored matches, a server process and a thin client.

The client speaks HTTP by hand. A full one would take more of the two cores than the server.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

import sqlalchemy as sa

from elements_game import Match, Move
from elements_game.server.hosted import HostedMatch, new_id
from elements_game.server.players import new_player
from elements_game.server.store.database import Database, parse_url
from elements_game.server.store.rows import matches, to_row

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
    """Store matches between friends, and return the id and both tokens of each."""
    tickets, rows, now = [], [], time.time()
    for match in games:
        players, tokens = zip(new_player("North"), new_player("South"), strict=True)
        hosted = replace(HostedMatch(new_id(), "friend", players, match, now, now), version=1)
        tickets.append((hosted.id, tokens))
        rows.append(to_row(hosted, 0))
    with closing(Database(parse_url(f"sqlite:///{file}"))) as database:
        asyncio.run(database.write(lambda db: db.execute(sa.insert(matches), rows).close()))
    return tickets


class Served(subprocess.Popen):
    """`elements serve` on a free loopback port, without the limits for a single client."""

    def __init__(self, file):
        self.log = Path(file).with_suffix(".log")
        command = [sys.executable, "-m", "elements_game"]
        command += ["serve", "--host", HOST, "--port", "0", "--database", f"sqlite:///{file}"]
        for limit in ("matches-per-hour", "lookups-per-minute", "streams-per-client"):
            command += [f"--{limit}", "1000000"]
        with self.log.open("a") as log:
            super().__init__([*command, "--lang", "en"], stdout=subprocess.PIPE, stderr=log)
        announced = self.stdout.readline().decode()
        if HOST not in announced:
            raise SystemExit(self.log.read_text())
        self.port = int(announced.partition(f"{HOST}:")[2].partition("/")[0])

    def __exit__(self, *error):
        self.terminate()
        super().__exit__(*error)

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
        return status, json.loads(content) if "application/json" in head else content

    async def views(self, path, token):
        """Each view of an event stream."""
        status, _ = await self._send("GET", path, token, None)
        if status != 200:
            raise ConnectionError(f"a stream was refused with {status}")
        while size := int(await self._reader.readline(), 16):
            name, _, data = (await self._reader.readexactly(size + 2)).partition(b"\ndata: ")
            if name == b"event: view":
                yield json.loads(data)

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


def seeded():
    return Random(2024)


def machine():
    """What else the machine was doing, which a timing depends on."""
    return f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
