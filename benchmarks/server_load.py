"""How many live matches does one process on SQLite hold? That is the value for --live-matches.

Each match moves every 5 s. More and more sit down, until twice in a row the p99 from a move to the
opponent's stream passes 100 ms, the server takes 500 MB, or anything fails.
"""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import uvloop
from server_harness import (
    Connection,
    Served,
    allow_open_files,
    machine,
    make_move,
    pick,
    played,
    seeded,
    sit_down,
    store_matches,
)

PAUSE = 5
GROWTH = 1.2


async def play(seats, rng, due, end, delays):
    while due < end:
        await asyncio.sleep(max(0, due - time.perf_counter()))
        delays.append(await make_move(seats, lambda legal: pick(legal, rng)))
        due += PAUSE


async def holds(server, tables, seconds, rng):
    """Play for so long, and say whether the server has kept up."""
    delays, begin, cpu = [], time.perf_counter() + 0.2, server.cpu_seconds()
    games = [
        play(seats, rng, begin + rng.uniform(0, PAUSE), begin + seconds, delays) for seats in tables
    ]
    errors = [error for error in await asyncio.gather(*games, return_exceptions=True) if error]
    errors += server.complaints()
    busy = (server.cpu_seconds() - cpu) / (time.perf_counter() - begin)
    with closing(await Connection.open(server.port)) as newcomer:
        status, _ = await newcomer.request("POST", "/api/matches", None, {"opponent": "friend"})
    centiles = statistics.quantiles([delay * 1000 for delay in delays], n=100, method="inclusive")
    memory = server.memory() / 1e6
    print(
        f"  {len(tables)} matches: median {centiles[49]:.1f} ms, p99 {centiles[98]:.0f} ms,",
        f"{busy:.0%} of a core, {memory:.0f} MB, a new match gets {status},",
        f"errors: {len(errors)}",
        *map(repr, errors[:3]),
        flush=True,
    )
    return centiles[98] < 100 and memory < 500 and not errors


async def find_most(server, tickets, count, seconds):
    tables, held, rng = [], 0, seeded()
    while held < len(tickets):
        while new := tickets[len(tables) : min(count, len(tables) + 50)]:
            tables += await asyncio.gather(*(sit_down(server.port, ticket) for ticket in new))
        if not (
            await holds(server, tables, seconds, rng) or await holds(server, tables, seconds, rng)
        ):
            break
        held, count = len(tables), int(round(count * GROWTH + 5, -1))
    for seats in tables:
        for seat in seats:
            seat.close()
    return held


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=int, default=500, help="matches in the first step")
    parser.add_argument("--most", type=int, default=4800, help="matches in the last step")
    parser.add_argument("--seconds", type=float, default=10, help="the length of a step")
    options, rng = parser.parse_args(), seeded()
    allow_open_files()
    # As far on as a match to 6 gets, but to 30, so that none ends during the run.
    games = [played(rng, 30, rng.randrange(40)) for _ in range(options.most)]
    # Otherwise this client's own pauses would count as the server's.
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "matches.db"
        tickets = store_matches(file, games)
        with Served(file) as server:
            held = uvloop.run(find_most(server, tickets, options.start, options.seconds))
    print(f"It holds {held} matches ({machine()})")


if __name__ == "__main__":
    main()
