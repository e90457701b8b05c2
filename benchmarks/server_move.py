"""How much of the server's processor time does a move between two people take?

Both players hold a stream, and one move is made at a time, so that none shares a commit.
Versions and kinds of match take turns, so that other work on the machine slows all alike.
"""

import argparse
import asyncio
import subprocess
import tempfile
from collections import Counter
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from server_harness import (
    ROOT,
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

from elements_game import Match, Move

MOVES = 6


def card_move(legal, rng):
    """One that keeps the round open, if there is one."""
    return rng.choice([move for move in legal if str(move) not in "KF"] or legal)


def in_round(number, rng):
    """A match to 30 at the start of a round. The earlier ones had about ten moves and a fold."""
    match = Match(30).deal(rng)
    while len(match.rounds) < number:
        leads = match.score[match.turn] >= match.score[match.turn.other]
        folds = leads and len(match.round.moves) >= 9
        match = match.play(Move.FOLD if folds else card_move(match.legal_moves(), rng))
        match = match.deal(rng) if match.needs_deal else match
    return match


def versions(against, folder):
    """The source folder of each version to measure, by name. This one comes last."""
    sources = {}
    if against:
        archive = subprocess.check_output(["git", "archive", against, "src"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sources[against] = Path(folder) / "src"
    return sources | {"now": ROOT / "src"}


async def measure(sites, rng):
    tables, seconds = {}, Counter()
    for version, (server, tickets) in sites.items():
        for kind in tickets:
            tables[version, kind] = [await sit_down(server.port, each) for each in tickets[kind]]
    for _ in range(MOVES):
        for (version, kind), matches in tables.items():
            server, choose = sites[version][0], pick if kind == "any round" else card_move
            for seat in chain.from_iterable(matches):
                await seat.reconnect(server.port)
            await asyncio.sleep(0.2)
            before = server.cpu_seconds()
            for seats in matches:
                await make_move(seats, lambda legal, choose=choose: choose(legal, rng))
            seconds[version, kind] += server.cpu_seconds() - before
    return {key: spent / (len(tables[key]) * MOVES) * 1000 for key, spent in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="measure this commit too")
    parser.add_argument("--matches", type=int, default=200, help="of each kind")
    options, rng, sites = parser.parse_args(), seeded(), {}
    allow_open_files()
    games = {
        "any round": [played(rng, 30, rng.randrange(40)) for _ in range(options.matches)],
        "round 1": [in_round(1, rng) for _ in range(options.matches)],
        "round 50": [in_round(50, rng) for _ in range(options.matches)],
    }
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        for number, (version, source) in enumerate(versions(options.against, folder).items()):
            file = Path(folder) / f"{number}.db"
            tickets = {kind: store_matches(file, games[kind]) for kind in games}
            sites[version] = stack.enter_context(Served(file, source)), tickets
        cost = asyncio.run(measure(sites, rng))
    for (version, kind), milliseconds in cost.items():
        print(f"{version}, {kind}: {milliseconds:.2f} ms a move")
    print(machine())
    if options.against:
        share = cost["now", "any round"] / cost[options.against, "any round"]
        print(f"now against {options.against}: {share:.2f} times")


if __name__ == "__main__":
    main()
