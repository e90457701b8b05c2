"""For how long can one request keep all others waiting?

Every route is asked on a large store, and again with each of the most awkward heads and bodies
that fit the limits. The figure is the server's processor time, in all threads, between two turns
of its event loop, so it includes the work of a thread that holds the interpreter's lock.
"""

import argparse
import asyncio
import json
import multiprocessing
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection
from itertools import combinations, cycle, islice, product
from pathlib import Path
from types import SimpleNamespace

from server_harness import HOST, machine, played, seeded

from elements_game import Match, Move, Record, write_record
from elements_game.rules.moves import PLAYS
from elements_game.rules.seat import SEATS, Seat
from elements_game.server.clubs.schemas import NewLeague
from elements_game.server.db import tables
from elements_game.server.http.pages import stamp
from elements_game.server.matches import rows
from elements_game.server.matches.model import Terms, new_id
from elements_game.server.matches.occupants import Bot
from elements_game.server.players import repository
from elements_game.server.serve import Server
from elements_game.server.settings import KEPT_LEAGUES, MOST_ENTRANTS, RUNNING_LEAGUES, Settings
from elements_game.server.site import installing, pages
from elements_game.server.table import layout
from elements_game.server.wiring import Wiring

ENDING = ("/moves", "/resign")
ROOM = 64_000
RECORD = 999_000
HEADS = {
    "escapes in a cookie": {"Cookie": 'a="' + "\\" * ROOM + '"'},
    "many cookies": {"Cookie": "a=1;" * (ROOM // 4)},
    "many languages": {"Accept-Language": "x," * (ROOM // 2)},
    "many proxies": {"X-Forwarded-For": f"{HOST}," * (ROOM // 10)},
    "many headers": {f"{number:x}": "" for number in range(ROOM // 8)},
    **{
        f"a long {name}": {name: "Bearer " + "\xe9" * ROOM}
        for name in ("Authorization", "Host", "Origin", "Last-Event-ID", "Accept-Encoding")
    },
}
ENDS = {
    f"{size} bytes of {name}": start + filling * (size // len(filling))
    for size in (1950, ROOM)
    for name, start, filling in (("query", "?", "a&"), ("slashes", "", "/"), ("escapes", "", "%CC"))
}
MARKS = "a" + "\u0301\u0316" * (ROOM // 4)
CHUNKS = "1\r\n \r\n" * ROOM + "0\r\n\r\n"
KEYS = ("", "moves: ", "player a: ", "hand a: ")
RECORDS = {
    "line breaks": "\n",
    "short lines": "a\n",
    "comments": "#\n",
    "spaces": " ",
    "accents": "\u0301\u0316",
    "one word": "a",
    "moves": "P6 ",
}


def longest_match(rng):
    """59 rounds, each with every card played and drawn."""
    match = Match(30)
    while not match.is_over:
        match = match.deal(rng)
        for _ in range(12):
            plays = [move for move in match.legal_moves() if move in PLAYS]
            match = match.play(rng.choice(plays))
        # Whoever leads folds, so that it stays close.
        for _ in range(12 - (match.score[match.turn] < match.score[match.turn.other])):
            match = match.play(Move.DRAW)
        match = match.play(Move.FOLD)
    return match


async def fill(wiring, history, rng):
    """A full club with all the leagues that it keeps, and an organiser with a long history."""
    make = wiring.players.create
    ada, token = await make("Ada")
    others = [each for each, _ in await asyncio.gather(*(make(f"No. {n}") for n in range(10_000)))]
    members, club = [ada, *others[: Settings.club_members - 1]], await wiring.clubs.create(ada, "C")
    await asyncio.gather(*(wiring.clubs.join(each, club) for each in members))
    field = NewLeague(players=[each.id for each in members[:MOST_ENTRANTS]])
    for number in range(KEPT_LEAGUES, 0, -1):
        league = await wiring.leagues.create(ada, club, field)
        if number > RUNNING_LEAGUES:
            ended = tables.leagues.update().values(ended_at=1)
            await wiring.database.write(lambda db, ended=ended: db.execute(ended))
    seats = ada.as_person(), others[0].as_person()
    first = await wiring.matches.start(seats, Terms(6, 86_400, club_id=club))
    long, usual = [longest_match(rng) for _ in range(200)], [played(rng, 6, 999) for _ in range(50)]
    games = zip(islice(cycle(usual), history), cycle(others))
    over = [replace(first, id=new_id(), game=game) for game in long]
    over += [
        replace(first, id=new_id(), game=game, seats=(seats[0], other.as_person()), updated_at=1e9)
        for game, other in games
    ]
    challenges = [
        replace(first, id=new_id(), seats=(a.as_person(), b.as_person()), guest=Seat.B, waiting=on)
        for a, b in combinations(members, 2)
        for on in (True, False)
    ]
    last = long[0].round
    late = replace(long[0], rounds=(*long[0].rounds[:-1], next(last.history())[0]))
    running = replace(first, id=new_id(), game=late, club_id=None)
    people = (seats[0], Bot("novice")) if late.turn is Seat.A else (Bot("novice"), seats[0])
    everything = [*over, *challenges, running := replace(running, seats=people)]
    point = {"player_id": ada.id, "rating": 1500, "change": 8, "at": 1e9}
    tally = dict.fromkeys(("won", "lost", "singles_won", "singles_lost", "last_at"), 1)
    stored = {
        tables.matches: [rows.match_row(match, 0) for match in everything],
        tables.seats: [rows.seat_row(match, seat) for match in everything for seat in SEATS],
        tables.results: [rows.result_row(match, seat, False) for match in over for seat in SEATS],
        tables.ratings: [point | {"number": n, "match_id": m.id} for n, m in enumerate(over, 1)],
        tables.tallies: [tally | {"player_id": ada.id, "opponent": each.id} for each in others],
    }
    await wiring.database.write(lambda db: [db.execute(t.insert(), v) for t, v in stored.items()])
    await wiring.database.write(lambda db: repository.change(db, ada.id, rated=len(over)))
    routes = [
        (method, route.path)
        for router in (*wiring.routers(), pages.router, installing.router)
        for route in router.routes
        for method in route.methods - {"HEAD"}
    ]
    return SimpleNamespace(
        routes=[("GET", "/nowhere"), ("GET", "/openapi.json"), *routes],
        token=token,
        club=club,
        league=league,
        people=[each.id for each in members],
        long=over[:200],
        running=running,
    )


class Meter:
    """Runs on the server's loop, and answers each word in the pipe with the longest hold since."""

    def __init__(self, pipe):
        self._pipe, self._loop = pipe, asyncio.get_running_loop()
        self._longest, self._then = 0, time.process_time()
        self._loop.add_reader(pipe.fileno(), self._report)
        self._turn()

    def _turn(self):
        self._note()
        self._loop.call_later(0.001, self._turn)

    def _note(self):
        then, self._then = self._then, time.process_time()
        self._longest = max(self._longest, self._then - then)

    def _report(self):
        self._note()
        self._pipe.recv()
        self._pipe.send(1000 * self._longest)
        # So that each request has to play its matches again.
        rows._read_round.cache_clear()
        layout._replay.cache_clear()
        self._longest, self._then = 0, time.process_time()


def serve(database, pipe):
    lifted = "matches_per_hour lookups_per_minute club_requests_per_minute joins_per_minute"
    limits = dict.fromkeys([*lifted.split(), "players_per_hour", "clubs_per_hour"], 10**6)
    server = Server(
        Settings(database=database, port=0, review_backlog=0, trusted_proxies=(HOST,), **limits)
    )
    server.wiring.rates.whole_histories = server.wiring.rates.lookups
    startup = server.startup

    async def start(sockets):
        await startup(sockets)
        Meter(pipe)
        pipe.send(server.port)

    server.startup = start
    server.serve_until_stopped()


@contextmanager
def serving(database):
    """Gives a function that asks, and returns the longest hold, the status and the answer."""

    def ask(method, path, headers, body):
        status, content = "closed", b""
        with closing(HTTPConnection(HOST, port)) as connection, suppress(ConnectionError):
            connection.request(method, path, body and body.encode(), headers)
            status = (answer := connection.getresponse()).status
            content = answer.readline() if "/events" in path else answer.read()
        pipe.send(None)
        return pipe.recv(), status, content

    context = multiprocessing.get_context("spawn")
    pipe, theirs = context.Pipe()
    server = context.Process(target=serve, args=(database, theirs))
    server.start()
    try:
        port = pipe.recv()
        yield ask
    finally:
        server.terminate()
        server.join()


def address(store, method, pattern):
    finished = pattern.endswith(("record", "summary", "rematch")) or method == "DELETE"
    ids = {
        "matches": store.long[1].id if finished else store.running.id,
        "clubs": store.club,
        "leagues": store.league,
        "puzzles": "112556-X1D26DXD4D3",
        "drills": "card-123566-66X2",
    }
    named = dict.fromkeys(("match_id", "club_id", "one", "entrant", "member"), store.people[1])
    named |= {"id": next((ids[part] for part in pattern.split("/") if part in ids), None)}
    named |= {"other": store.people[2], "day": "2027-03-01", "stamp": stamp()}
    return pattern.replace("{path:path}", "catalogue/de.json").format(**named)


def usual_body(store, pattern):
    """One object that every route takes, since each ignores the others' fields."""
    game = store.long[0].game
    if pattern.endswith("/record"):
        return write_record(Record(game))
    rounds = [
        {"hand": "".join(map(str, each.dealt[0])), "moves": " ".join(map(str, each.moves))}
        | {"starter": int(each.starter)}
        for each in game.rounds
    ]
    body = {"opponent": "friend" if pattern == "/api/matches" else store.people[1], "name": "Ada"}
    body |= {"move": str(store.running.game.legal_moves()[0]), "version": 0, "target": 30}
    body |= {"matches": [{"id": match.id} for match in store.long], "rounds": rounds}
    body |= {"winner": store.people[1], "loser": store.people[2], "url": "http://" + "a" * 290}
    body |= {"record": write_record(Record(game)), "round": 59, "seat": 0, "hand": "123456"}
    return json.dumps(body | {"id": "a", "right": True, "endpoint": "a"})


def awkward_bodies(pattern):
    room = {"/api/study/record": RECORD, "/api/study/review": 4 * RECORD}.get(pattern, ROOM)
    yield "deep JSON", "[" * room
    for name, item in (("lists", "[]"), ("numbers", "1"), ("huge numbers", "9" * 4000)):
        many = ",".join([item] * (room // (len(item) + 1)))
        fields = ("matches", "players", "puzzles", "rounds", "score") if room == ROOM else ("seat",)
        yield from ((f"{name} in {field}", f'{{"{field}": [{many}]}}') for field in fields)
    yield "a long name", json.dumps({"opponent": "friend", "name": MARKS}, ensure_ascii=False)
    for (name, filling), key, size in product(RECORDS.items(), KEYS, (RECORD // 10, RECORD)):
        if room > ROOM:
            text = f"format: elements 1\n{key}a{filling * (size // len(filling.encode()))}a\nmoves:"
            whole = json.dumps({"record": text, "round": 1, "seat": 0})
            yield f"{size} bytes of {key}{name}", text if room == RECORD else whole


def in_order(route):
    """What ends or deletes comes last, and the player last of all."""
    method, pattern = route
    return 100 - len(pattern) if method == "DELETE" else pattern.endswith(ENDING)


def ask_all(store, ask, only):
    """Each request's hold, cause and route."""
    stranger = {"Content-Type": "application/json", "Elements-Page": "1", "Accept-Encoding": "gzip"}
    own = stranger | {"Authorization": f"Bearer {store.token}"}
    for method, pattern in sorted((each for each in store.routes if only in each[1]), key=in_order):
        path, route = address(store, method, pattern), f"{method} {pattern}"
        body = None if method == "GET" else usual_body(store, pattern)
        ms, status, answer = ask(method, path, own, body)
        yield ms, f"{route}, which answers {status}", "the large store"
        if route == "POST /api/token":
            own["Authorization"] = f"Bearer {json.loads(answer)['token']}"
            continue
        cases = [(name, path, stranger | head, None) for name, head in HEADS.items()]
        cases += [(name, path + end, stranger, None) for name, end in ENDS.items()]
        cases += [("tiny chunks", path, stranger | {"Transfer-Encoding": "chunked"}, CHUNKS)]
        if method not in ("GET", "DELETE"):
            cases += [(name, path, own, text) for name, text in awkward_bodies(pattern)]
        for name, *case in cases:
            yield ask(method, *case)[0], name, route


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--history", type=int, default=50_000, help="the organiser's matches")
    parser.add_argument("--only", default="", help="a part of the routes' addresses")
    options, rng = parser.parse_args(), seeded()
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{Path(folder) / 'holds.db'}"
        with closing(Wiring(Settings(database=database), rng, time.time)) as wiring:
            store = asyncio.run(fill(wiring, options.history, rng))
        with serving(database) as ask:
            found = sorted(ask_all(store, ask, options.only))
    print(f"{len(found)} requests ({machine()}). The longest holds, once for each cause:")
    for ms, *cause in sorted({each[1]: each for each in found}.values(), reverse=True)[:25]:
        print(f"{ms:6.0f} ms ", "; ".join(cause))


if __name__ == "__main__":
    main()
