"""Does a server with 100,000 stored matches answer as fast as one with 10,000?

Both run at once and are asked in turn, so that other work on the machine slows both alike.
The home page is its HTML, the server's facts and the summaries of 20 random stored matches.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from server_harness import Connection, Served, machine, pick, played, seeded, store_matches

SIZES = (10_000, 100_000)
SAMPLES = 500


async def timed(connection, *requests):
    began = time.perf_counter()
    for request in requests:
        status, answer = await connection.request(*request)
        assert status == 200, answer
    return time.perf_counter() - began


async def time_move(connection, ticket, rng):
    path, tokens = f"/api/matches/{ticket[0]}", ticket[1]
    token = tokens[(await connection.request("GET", path))[1]["turn"]]
    _, view = await connection.request("GET", path, token)
    move = {"move": pick(view["legal"], rng), "version": view["version"]}
    return await timed(connection, ("POST", f"{path}/moves", token, move))


async def time_home(connection, finished, rng):
    own = [{"id": match_id, "token": tokens[0]} for match_id, tokens in rng.sample(finished, 20)]
    summaries = ("POST", "/api/summaries", None, {"matches": own})
    return await timed(connection, ("GET", "/"), ("GET", "/api/server"), summaries)


async def measure(sites, rng):
    connections = [await Connection.open(server.port) for server, _, _ in sites]
    times = {"a move": ([], []), "the home page": ([], [])}
    for sample in range(SAMPLES):
        for size in rng.sample(range(len(SIZES)), len(SIZES)):
            (_, finished, running), connection = sites[size], connections[size]
            times["a move"][size].append(await time_move(connection, running[sample], rng))
            times["the home page"][size].append(await time_home(connection, finished, rng))
    return times


def main():
    rng, sites = seeded(), []
    over = [played(rng, 6, 1000) for _ in range(2000)]
    open_ = [played(rng, 30, rng.randrange(40)) for _ in range(SAMPLES)]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for size in SIZES:
            file = folder / f"{size}.db"
            finished = store_matches(file, rng.choices(over, k=size - SAMPLES))
            running = store_matches(file, open_)
            print(f"{size} matches: {file.stat().st_size / 1e6:.0f} MB")
            sites.append((stack.enter_context(Served(file)), finished, running))
        report(asyncio.run(measure(sites, rng)))


def report(times):
    ratios = []
    for name, samples in times.items():
        small, large = (statistics.median(each) * 1000 for each in samples)
        ratios.append(large / small)
        print(f"{name}: median {small:.2f} ms, then {large:.2f} ms: {ratios[-1]:.2f} times")
    print(f"target: at most 1.5 times ({machine()})")
    raise SystemExit(max(ratios) > 1.5)


if __name__ == "__main__":
    main()
