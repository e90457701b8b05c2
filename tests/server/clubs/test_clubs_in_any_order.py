"""Players, clubs and leagues in any order, as ../test_any_order.py has it for one match.

A step is a request that may well be refused. It is sent once, twice, with its undo, or at the same
time as another. Whatever came of it, the checks must hold.
"""

import itertools
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from random import Random
from typing import NamedTuple

import pytest
import sqlalchemy as sa

from elements_game.server.db.database import parse_url

NAMES = ["Kim", "kim", "Kim (2)", "K\u2060im", "Novice", "Ada", None]
QUICK, DAY = 600, 86_400
PLAYED = {"points", "resigned", "claimed"}
FREE = "player_id IS NULL AND bot IS NULL"
LIMITS = "matches_per_hour", "players_per_hour", "joins_per_minute", "lookups_per_minute"
LIMITS += "clubs_per_hour", "club_requests_per_minute"


class Step(NamedTuple):
    """`note` gets a good answer. `undo` is the method and the route that take the step back."""

    who: object
    method: str
    route: str
    body: dict | None = None
    note: object = None
    undo: tuple | None = None
    repeats: bool = True


class Evening:
    """One club at a time, and what has been seen of it."""

    def __init__(self, start, clock, rows, wait_for, rng):
        self.start, self.clock, self.rows, self.wait_for = start, clock, rows, wait_for
        self.rng, self.site, self.club = rng, start(), None
        self.people, self.leagues, self.succeeded = [], [], Counter()
        # By a match's id: its players' ids, and the league that it must count for.
        self.pairs, self.counts_for = {}, {}
        self.results, self.played, self.labels = set(), {}, {}
        self.seat = {"id": ""}
        self.fill_up()

    def fill_up(self):
        """Wait for the bot, replace who and what was deleted, and look at the club."""
        self.wait_for(lambda: not self.rows("id FROM elements_matches WHERE bot_lease > 0"))
        alive = {id_ for (id_,) in self.rows("id FROM elements_players")}
        self.people = [each for each in self.people if each.id in alive]
        while len(self.people) < 5:
            self.people.append(self.site.player(self.rng.choice(NAMES)))
        if not (found := self.rows("organiser_id FROM elements_clubs")):
            self.club = f"clubs/{self.people[0].do('POST', 'clubs', name='Tea House')['id']}"
            self.labels = {}
            for person in self.people:
                person.do("POST", f"{self.club}/join")
        self.organiser = self.person(found[0][0]) if found else self.people[0]
        self.view = self.organiser.get(self.club)
        self.leagues = [
            self.organiser.get(f"leagues/{each['id']}") for each in self.view["leagues"]
        ]

    def person(self, id_):
        return next((each for each in self.people if each.id == id_), None)

    def anyone(self):
        return self.rng.choice(self.people)

    def usually(self, id_):
        """That person, and now and then someone who has no business there."""
        return (self.rng.random() < 0.9 and self.person(id_)) or self.anyone()

    def some_pair(self):
        """A league and two of its entrants, by preference two who are playing."""
        if not self.leagues:
            return "leagues/aaaaaaaaaaaa", "nobody", "nobody"
        league = self.rng.choice(self.leagues[:1] * 2 + self.leagues)
        entrants = [line["player"] for line in league["standings"]]
        busy = sorted((each["players"] for each in league["tables"]), key=self.age)
        pair = self.rng.choice([entrants, *busy[:1], *sorted(league["pairings"], key=self.age)[:1]])
        return f"leagues/{league['id']}", *self.rng.sample(pair, 2)

    def age(self, ids):
        return [at for at, each in enumerate(self.people) if each.id in ids]

    def some_match(self, wanted):
        """One of the latest matches, by preference with that status, and one of its players."""
        status = {each["id"]: each["waiting_for"] and "waiting" for each in self.view["tables"]}
        ids = list(self.pairs)[::-1]
        fitting = [id_ for id_ in ids if (status.get(id_, "over") or "playing") == wanted]
        match = self.rng.choice(fitting[:3] * 3 + ids[:1] or ["aaaaaaaaaaaa"])
        return match, self.usually(self.rng.choice(self.pairs.get(match, ["nobody"])))

    def meeting(self, pair, league=None):
        def note(answer):
            if answer["id"] not in self.pairs:
                self.pairs[answer["id"]], self.counts_for[answer["id"]] = pair, league

        return note

    def leaves(self, id_):
        """Their matches are friendly ones from now on."""
        self.labels.pop(id_, None)
        self.counts_for |= {match: None for match, pair in self.pairs.items() if id_ in pair}

    # The steps.

    def rename(self):
        who, body = self.anyone(), {"name": self.rng.choice(NAMES)}
        return Step(who, "PATCH", "me", body, lambda _: self.labels.pop(who.id, None))

    def replace_link(self):
        who = self.anyone()

        def note(answer):
            who.headers = {"Authorization": f"Bearer {answer['token']}"}

        # The copy still has the old token when it asks again.
        return Step(
            copy(who), "POST", "token", {"token": f"p.{self.rng.randbytes(16).hex()}"}, note
        )

    def bring_seat(self):
        """A guest's finished match, which two players may both try to make their own."""
        if not self.rows(f"1 FROM elements_seats WHERE match_id = '{self.seat['id']}' AND {FREE}"):
            guest = self.site.api.create("novice")
            guest.post("/resign").raise_for_status()
            self.seat = {"id": guest.id, "token": guest.token}
        return Step(self.anyone(), "POST", "me/seats", {"matches": [self.seat]})

    def delete_player(self):
        return Step(self.anyone(), "DELETE", "me")

    def join(self):
        members = {each["player"] for each in self.view["members"]}
        outside = [each for each in self.people if each.id not in members]
        return Step(self.rng.choice(outside or self.people), "POST", f"{self.club}/join")

    def leave(self):
        member = self.anyone()
        who, route = self.rng.choice([member, self.organiser]), f"{self.club}/members/{member.id}"
        return Step(who, "DELETE", route, note=lambda _: self.leaves(member.id))

    def manage(self):
        body = self.rng.choice(
            [{"closed": self.rng.random() < 0.2}, {"organiser": self.anyone().id}]
        )
        return Step(self.usually(self.organiser.id), "PATCH", self.club, body)

    def delete_club(self):
        return Step(self.usually(self.organiser.id), "DELETE", self.club)

    def start_league(self):
        if len(self.leagues) > 1:
            return self.delete_league()
        body = {"target": self.rng.choice([1, 2, 6]), "move_seconds": self.rng.choice([QUICK, DAY])}
        body["bots"] = self.rng.choice([[], ["novice"]])
        return Step(self.organiser, "POST", f"{self.club}/leagues", body, repeats=False)

    def delete_league(self):
        league = self.leagues[-1]["id"] if self.leagues else "aaaaaaaaaaaa"
        return Step(self.usually(self.organiser.id), "DELETE", f"leagues/{league}")

    def ask_to_play(self):
        if not self.leagues:
            return self.start_league()
        league, one, other = self.some_pair()
        who = self.usually(one)
        note = self.meeting([who.id, other], league)
        return Step(who, "POST", f"{league}/play", {"opponent": other}, note)

    def challenge(self):
        who, other = self.anyone(), self.anyone().id
        body = {"opponent": other, "target": self.rng.choice([1, 6])}
        return Step(who, "POST", f"{self.club}/challenges", body, self.meeting([who.id, other]))

    def give_result(self):
        league, winner, loser = self.some_pair()
        body = {"winner": winner, "loser": loser, "points": self.rng.choice([None, [2, 0], [6, 3]])}
        undo = "DELETE", f"{league}/results/{loser}/{winner}"
        return Step(self.usually(self.organiser.id), "POST", f"{league}/results", body, undo=undo)

    def take_result_back(self):
        league, one, other = self.some_pair()
        return Step(self.usually(self.organiser.id), "DELETE", f"{league}/results/{one}/{other}")

    def withdraw(self):
        league, entrant, _ = self.some_pair()
        who = self.usually(self.rng.choice([entrant, self.organiser.id]))
        route = f"{league}/withdrawals/{entrant}"
        return Step(who, "PUT", route, undo=("DELETE", route))

    def reinstate(self):
        out = [
            f"leagues/{league['id']}/withdrawals/{line['player']}"
            for league in self.leagues
            for line in league["standings"]
            if line["withdrawn"]
        ]
        return Step(self.organiser, "DELETE", self.rng.choice(out)) if out else self.withdraw()

    def accept(self):
        match, who = self.some_match("waiting")
        awaited = [each["waiting_for"] for each in self.view["tables"] if each["id"] == match]
        return Step(self.usually(awaited[0]) if awaited else who, "POST", f"matches/{match}/join")

    def move(self):
        match, who = self.some_match("playing")
        body = {"move": "F", "version": 0}
        for person in filter(None, map(self.person, self.pairs.get(match, ()))):
            view = self.send(Step(person, "GET", f"matches/{match}")).json()
            if view.get("legal"):
                move = self.rng.choice(view["legal"] + view["legal"][-1:] * 4)
                who, body = person, {"move": move, "version": view["version"]}
        return Step(who, "POST", f"matches/{match}/moves", body)

    def watch(self):
        return Step(self.anyone(), "GET", f"matches/{self.some_match('playing')[0]}")

    def resign(self):
        match, who = self.some_match("playing")
        return Step(who, "POST", f"matches/{match}/resign")

    def claim(self):
        self.clock.now += self.rng.choice([1, QUICK + 1, DAY + 1])
        self.site.api.run(self.site.api.wiring.uptime.note_alive)
        match, who = self.some_match("playing")
        return Step(who, "POST", f"matches/{match}/claim")

    def rematch(self):
        match, who = self.some_match("over")
        return Step(
            who, "POST", f"matches/{match}/rematch", note=self.meeting(self.pairs.get(match))
        )

    def remove_match(self):
        match, who = self.some_match(self.rng.choice(["waiting", "playing", "over"]))
        return Step(who, "DELETE", f"matches/{match}")

    def download(self):
        owner = self.rng.choice([self.club, self.some_pair()[0]])
        files = [f"{owner}/results.csv", f"{owner}/records.zip", "me/download", "me/home"]
        return Step(self.anyone(), "GET", self.rng.choice(files))

    # The ways to take one.

    def send(self, step):
        answer = step.who.ask(step.method, step.route, **step.body or {})
        print(step.who.id, step.method, step.route, step.body, answer.status_code)
        assert answer.status_code < 500, answer.text
        if answer.is_success:
            data = answer.json() if answer.content.startswith(b"{") else {}
            if step.note:
                step.note(data)
            if "dealt" in data:
                self.check_cards(step.who, data)
        return answer

    def once(self, make):
        step = make(self)
        self.succeeded[make] += (answer := self.send(step)).is_success
        return step, answer

    def twice(self, make):
        """The first answer was lost."""
        step, first = self.once(make)
        if step.repeats:
            self.fill_up()
            before = self.state()
            again = self.send(step)
            if make in (Evening.replace_link, Evening.bring_seat):
                assert again.json() == first.json()
            self.fill_up()
            # A bot's match is over at once or not, and a rematch of it is a new one each time.
            assert self.state() == before or make is Evening.rematch

    def and_undo(self, _):
        make = self.rng.choice([Evening.withdraw, Evening.give_result])
        before, (step, answer) = self.state(requests=False), self.once(make)
        known = [each for league in self.leagues for each in league["results"]]
        self.fill_up()
        replaced = make is Evening.give_result and any(
            {each["winner"], each["loser"]} == {step.body["winner"], step.body["loser"]}
            for each in known
        )
        if answer.is_success and not replaced and self.state(requests=False) != before:
            self.organiser.do(*step.undo)
            self.fill_up()
            assert self.state(requests=False) == before

    def at_once(self, make):
        makers = make, self.rng.choice([make, Evening.accept, self.some_step()])
        steps = [each(self) for each in makers]
        with ThreadPoolExecutor(2) as threads:
            list(threads.map(self.send, steps))

    def after_restart(self, make):
        self.site.api.stop()
        self.site = self.start()
        for person in self.people:
            person.site = self.site
        self.once(make)

    def some_step(self):
        """One that needs a match gives way to what leads to one."""
        make = self.rng.choices(list(STEPS), STEPS.values())[0]
        waiting = {bool(each["waiting_for"]) for each in self.view["tables"]}
        if make in (Evening.move, Evening.watch, Evening.resign) and False not in waiting:
            make = Evening.accept
        return Evening.ask_to_play if make is Evening.accept and True not in waiting else make

    def state(self, requests=True):
        """All that a step may change. An undo leaves it to the players to ask for a match again."""
        tables = [
            each
            for each in self.view["tables"]
            if not each["waiting_for"] or (requests and not self.is_void(each))
        ]
        leagues = [(each["standings"], each["results"], each["pairings"]) for each in self.leagues]
        members = [each["player"] for each in self.view["members"]]
        return tables, leagues, members, self.view["organiser"], self.view["closed"]

    def is_void(self, table):
        """A request that was taken back for its asker is removed a moment later."""
        named = [each["id"] for league in self.leagues for each in league["tables"]]
        return table["league"] and table["id"] not in named

    # The checks.

    def check_cards(self, who, view):
        """Nobody is sent a hand but their own, or a folded one before the match is over."""
        assert (view["seat"] is not None) == (who.id in self.pairs[view["id"]])
        stored = self.rows(
            "rounds, seat FROM elements_matches JOIN elements_seats ON match_id = id"
            f" WHERE id = '{view['id']}' AND player_id = '{who.id}'"
        )
        if view["seat"] is None or view["status"] == "waiting":
            assert not (view["dealt"] or view["hand"])
        for rounds, seat in stored if view["dealt"] else ():
            hand = rounds.split("\n")[view["round"] - 1].split()[1 + seat]
            assert view["dealt"] == list(map(int, hand))
        for round_ in view["rounds"]:
            if round_["reason"] == "fold" and view["status"] != "over":
                assert not any(round_["hands"][seat] for seat in {0, 1} - {view["seat"]})

    def check_results(self):
        """A result stays for ever, and is counted once. No match is played with nobody."""
        rows = self.rows("match_id, seat, outcome, player_id FROM elements_results")
        results = {row[:3] for row in rows}
        assert results >= self.results
        self.results, counted = results, Counter((row[3], row[2]) for row in rows)
        for id_, won, lost in self.rows("id, won, lost FROM elements_players"):
            assert (won, lost) == (counted[id_, "won"], counted[id_, "lost"])
        assert not self.rows(
            "id FROM elements_players"
            " WHERE rated <> (SELECT count(*) FROM elements_ratings WHERE player_id = id)"
        )
        ended = {match for match, _, _ in results}
        seated = self.rows(
            "match_id, player_id, id FROM elements_seats"
            " LEFT JOIN elements_players ON id = player_id WHERE bot IS NULL"
        )
        for match, player_id, player in seated:
            assert player == player_id
            assert player or match in ended

    def check_league(self, league):
        """Each pair is open or has one result, which is its match's. The standings follow."""
        route, lines = f"leagues/{league['id']}", league["standings"]
        by_pair = {frozenset((each["winner"], each["loser"])): each for each in league["results"]}
        pairs = [*by_pair, *map(frozenset, league["pairings"])]
        everyone = itertools.combinations([line["player"] for line in lines], 2)
        assert Counter(pairs) == Counter(map(frozenset, everyone))
        assert (league["open"], not league["ended_at"]) == (
            len(league["pairings"]),
            bool(league["open"]),
        )
        for line in lines:
            won = [each for each in league["results"] if each["winner"] == line["player"]]
            lost = [each for each in league["results"] if each["loser"] == line["player"]]
            margins = [
                sum(a - b for a, b in (each["points"] or (league["target"], 0) for each in theirs))
                for theirs in (won, lost)
            ]
            figures = line["wins"], line["losses"], line["difference"]
            assert figures == (len(won), len(lost), margins[0] - margins[1])
        merits = [(not line["withdrawn"], line["wins"]) for line in lines]
        assert merits == sorted(merits, reverse=True)

        played = {
            each["match"]: each["points"] for each in by_pair.values() if each["ending"] in PLAYED
        }
        assert played.items() >= self.played.get(route, {}).items()
        self.played[route] = played
        decided = {match for match, _, outcome in self.results if outcome == "won"}
        assert played.keys() <= decided
        for match in decided & {id_ for id_, of in self.counts_for.items() if of == route}:
            pair = frozenset(self.pairs[match])
            assert pair not in map(frozenset, league["pairings"]), "a result was lost"
            if pair in by_pair and by_pair[pair]["ending"] in PLAYED:
                assert by_pair[pair]["match"] == match, "a pair has played twice"
        for table in league["tables"]:
            assert table["set_aside"] == (frozenset(table["players"]) in by_pair)

    def check_labels(self):
        """No two are called the same, and each keeps what they are called."""
        people = self.view["people"].items()
        labels = {id_: who["name"] for id_, who in people if who["kind"] == "player"}
        shown = [name.lower().replace("\u2060", "") for name in labels.values() if name]
        assert len({*shown, "novice"}) == len(shown) + 1
        for id_, name in labels.items():
            assert self.labels.setdefault(id_, name) == name


# How often each comes.
STEPS = {
    Evening.rename: 1,
    Evening.replace_link: 1,
    Evening.bring_seat: 1,
    Evening.delete_player: 1,
    Evening.join: 4,
    Evening.leave: 1,
    Evening.manage: 1,
    Evening.delete_club: 0.2,
    Evening.start_league: 1.5,
    Evening.ask_to_play: 12,
    Evening.challenge: 2,
    Evening.give_result: 2,
    Evening.take_result_back: 2,
    Evening.withdraw: 1.5,
    Evening.reinstate: 2,
    Evening.accept: 7,
    Evening.move: 8,
    Evening.watch: 2,
    Evening.resign: 3,
    Evening.claim: 2,
    Evening.rematch: 2,
    Evening.remove_match: 3,
    Evening.download: 1,
}
WAYS = {
    Evening.once: 10,
    Evening.twice: 4,
    Evening.at_once: 6,
    Evening.and_undo: 1.5,
    Evening.after_restart: 0.2,
}
LONG = [pytest.param(seed, 600, marks=pytest.mark.deep) for seed in range(1, 5)]


@pytest.mark.parametrize(("seed", "steps"), [pytest.param(0, 120, marks=pytest.mark.slow), *LONG])
def test_any_order_of_requests_keeps_a_club_fair(
    make_site, any_database, clock, wait_for, closing, seed, steps
):
    engine = sa.create_engine(parse_url(any_database))
    closing.callback(engine.dispose)

    def rows(selection):
        with engine.connect() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(f"SELECT {selection}")]

    def start():
        return make_site(sweep_seconds=10**7, **dict.fromkeys(LIMITS, 10**6))

    evening = Evening(start, clock, rows, wait_for, Random(f"{any_database[:6]} {seed}"))
    for way in evening.rng.choices(list(WAYS), WAYS.values(), k=steps):
        print(way.__name__)
        way(evening, evening.some_step())
        evening.fill_up()
        evening.check_results()
        evening.check_labels()
        for league in evening.leagues:
            evening.check_league(league)
    print("Succeeded:", {make.__name__: count for make, count in evening.succeeded.items()})
    assert evening.results
    assert len(+evening.succeeded) > len(STEPS) / 2
