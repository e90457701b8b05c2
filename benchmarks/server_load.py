"""Many live matches on one process and SQLite: how long does a move take to reach the opponent?

Every player holds a stream and a second connection for moves, as a browser does. The time runs
from sending a move until the opponent's stream has delivered the new view.
"""

import argparse
import asyncio
import gc
import resource
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from server_harness import Connection, Served, machine, pick, played, seeded, store_matches


class Seat:
    """A player's two connections, and the latest view that the stream has brought."""

    def __init__(self, match_id, token):
        self.path, self.token = f"/api/matches/{match_id}", token

    async def connect(self, port):
        self.moves, stream = await Connection.open(port), await Connection.open(port)
        self._views = stream.views(f"{self.path}/events", self.token)
        self.view = await anext(self._views)

    async def follow(self, version):
        while self.view["version"] < version:
            self.view = await anext(self._views)
        return time.perf_counter()


async def play(seats, rng, begin, end, pause, delays):
    due = begin + rng.uniform(0, pause)
    while due < end:
        await asyncio.sleep(due - time.perf_counter())
        turn = seats[0].view["turn"]
        mover, opponent = seats[turn], seats[1 - turn]
        move = {"move": pick(mover.view["legal"], rng), "version": mover.view["version"]}
        sent = time.perf_counter()
        async with asyncio.timeout(20):
            (status, _), arrived, _ = await asyncio.gather(
                mover.moves.request("POST", f"{mover.path}/moves", mover.token, move),
                opponent.follow(move["version"] + 1),
                mover.follow(move["version"] + 1),
            )
        if status != 200:
            raise ConnectionError(f"a move was refused with {status}")
        delays.append(arrived - sent)
        due += pause


async def measure(server, tickets, options):
    tables = [[Seat(match_id, token) for token in tokens] for match_id, tokens in tickets]
    for seats in tables:
        for seat in seats:
            await seat.connect(server.port)
    # Otherwise this client's own pauses would count as the server's.
    gc.disable()
    process, rng, delays = psutil.Process(server.pid), seeded(), []
    begin, cpu_before = time.perf_counter(), sum(process.cpu_times()[:2])
    end = begin + options.seconds
    games = [play(seats, rng, begin, end, options.pause, delays) for seats in tables]
    playing, memory = asyncio.gather(*games, return_exceptions=True), 0
    while not playing.done():
        memory = max(memory, sum(each.memory_info().rss for each in [process, *process.children()]))
        await asyncio.wait([playing], timeout=1)
    cpu = sum(process.cpu_times()[:2]) - cpu_before
    return delays, memory, cpu, [error for error in playing.result() if error]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=5, help="seconds between a match's moves")
    options, rng = parser.parse_args(), seeded()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "matches.db"
        # As far on as a match to 6 gets, but to 30, so that none ends during the run.
        games = [played(rng, 30, rng.randrange(40)) for _ in range(options.matches)]
        tickets = store_matches(file, games)
        with Served(file) as server:
            delays, memory, cpu, errors = asyncio.run(measure(server, tickets, options))
        errors += server.complaints()
    centiles = statistics.quantiles([delay * 1000 for delay in delays], n=100, method="inclusive")
    print(f"{options.matches} matches, {len(delays)} moves in {options.seconds:g} s ({machine()})")
    print(f"move to opponent: median {centiles[49]:.1f} ms, p99 {centiles[98]:.1f} ms", end="")
    print(f", longest {max(delays) * 1000:.0f} ms (target: p99 under 100 ms)")
    print(f"memory: {memory / 1e6:.0f} MB (target: under 500 MB)")
    print(f"server CPU: {cpu / len(delays) * 1000:.2f} ms a move")
    print(f"errors: {len(errors)}", *map(repr, errors[:5]))
    raise SystemExit(bool(errors) or centiles[98] >= 100 or memory >= 500e6)


if __name__ == "__main__":
    main()
