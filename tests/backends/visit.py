"""A seeded visit to a back end. It needs only the package, so Pyodide can run it too."""

import json
import re
from base64 import b64encode
from random import Random

from elements_game.browser.backend import Backend

RECORD = "player a: Ada\nhand a: 123666\nhand b: 245566\nmoves: P6 X P6 P5 K"
SEED = 7


class Clock:
    """Stands still until `now` is moved."""

    now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Tab:
    """Calls the browser's back end as the worker does. Tabs may share what is `stored`."""

    def __init__(self, stored=None, clock=None, seed=SEED):
        self.stored, self.clock = {} if stored is None else stored, clock or Clock()
        self.backend, self._known = Backend(rng=Random(seed), clock=self.clock), {}

    def call(self, name, **given):
        keys = self._known.keys() | self.stored.keys()
        news = {key: self.stored.get(key) for key in keys}
        self.backend.load(json.dumps({k: v for k, v in news.items() if v != self._known.get(k)}))
        answer = json.loads(getattr(self.backend, name)(json.dumps(given)))
        for key, text in answer.get("writes", {}).items():
            self.stored.pop(key) if text is None else self.stored.update({key: text})
        self._known = dict(self.stored)
        return answer

    def ask(self, method, path, body=None, **more):
        body = b64encode(body).decode() if isinstance(body, bytes) else body
        while "again" in (
            answer := self.call("answer", method=method, path=path, body=body, **more)
        ):
            pass
        return answer["status"], answer["body"]

    def settle(self, match=None, reviews=False):
        """Let the bot move, or the reviews be made."""
        while self.call("work", match=match, reviews=reviews)["worked"]:
            pass


class Visit:
    """Asks a back end, and keeps each answer with its ids and tokens numbered."""

    def __init__(self, back_end):
        self.back_end, self.rng, self.log = back_end, Random(SEED), []
        self.ask("POST", "players", {"name": "  Ada \u200b L. "})

    def ask(self, method, path, body=None, **more):
        status, answer = self.back_end.ask(method, path, body, **more)
        kept = answer
        if isinstance(answer, dict):
            kept = {name: value for name, value in answer.items() if name != "detail"}
            kept |= {name: bool(kept[name]) for name in ("token", "other_token") if name in kept}
        self.log.append([f"{method} {path} {body!a:.60}", status, kept])
        return answer

    def transcript(self):
        numbers = {}
        text = re.sub(
            r"(?:(?<=matches/)|(?<=opponents/))[a-z2-9]{12}|(?<=\.0_)[a-z2-9]{12}"
            r"""|(?:(?<=id["']: ["'])|(?<=matches": \[")|(?<=missing": \["))[a-z2-9]{12}(?=["'])""",
            lambda found: f"id{numbers.setdefault(found[0], len(numbers))}",
            json.dumps(self.log, sort_keys=True),
        )
        return json.loads(text)

    def begin(self, **terms):
        self.back_end.clock.now += 3600
        return self.ask("POST", "matches", terms)["id"]

    def play(self, match, moves=1000, each_turn=lambda path: None):
        """Random moves, which knock more often than chance would, so that it ends soon."""
        path = f"matches/{match}"
        for _ in range(moves):
            self.back_end.settle(match)
            view = self.ask("GET", path)
            if view["status"] == "over":
                return
            seat = view["turn"]
            legal = (self.ask("GET", path, seat=seat) if seat else view)["legal"]
            each_turn(path)
            move = self.rng.choice(legal + ["K"] * legal.count("K"))
            self.back_end.clock.now += 5
            self.ask("POST", f"{path}/moves", {"move": move, "version": view["version"]}, seat=seat)
        self.back_end.settle(match)

    def look_back(self):
        for path in ("session", "me", "me/home", "me/profile"):
            self.ask("GET", path)
        page = self.ask("GET", "me/matches")
        while page["next"]:
            page = self.ask("GET", f"me/matches?after={page['next']}")


def without_engine(back_end):
    """Matches, history, and the study that needs no search, with every kind of refusal."""
    visit = Visit(back_end)
    ask = visit.ask
    for opponent in ("novice", "beginner", "random", "device"):
        match = visit.begin(opponent=opponent, other_name="Ben")
        visit.play(match)
        ask("GET", f"matches/{match}/record")
        rematch = ask("POST", f"matches/{match}/rematch")["id"]
        visit.play(rematch, moves=1)
        ask("POST", f"matches/{match}/rematch"), ask("GET", f"matches/{match}")
        back_end.clock.now += 5
        ask("POST", f"matches/{rematch}/resign"), ask("GET", f"matches/{match}")
    for _ in range(14):
        visit.play(visit.begin(opponent="random", target=1))
    ask("DELETE", f"matches/{match}")
    ask("DELETE", f"matches/{visit.begin(opponent='novice', starter=0)}")
    ask("PATCH", "me", {"name": "Grace"})

    unfinished = visit.begin(opponent="novice", starter=0, target=3)
    path, cover = f"matches/{unfinished}", visit.begin(opponent="device", starter=0)
    ask("POST", "summaries", {"matches": [{"id": unfinished}, {"id": match}]})
    for move, version in (
        ("P9", 0),
        ("F", 5),
        ("D", 0),
        ("", 0),
        ("F", "0"),
        (None, 0),
        ("x" * 201, 0),
    ):
        ask("POST", f"{path}/moves", {"move": move, "version": version})
    ask("POST", f"matches/{cover}/moves", {"move": "F", "version": 0}, seat=1)
    ask("DELETE", f"matches/{cover}", seat=1), ask("GET", f"matches/{cover}/hint")
    for route in ("record", "summary", "stake", "nothing"):
        ask("GET", f"{path}/{route}")
    ask("POST", f"{path}/rematch"), ask("POST", f"matches/{rematch}/resign")
    ask("GET", f"matches/{match}"), ask("GET", "me/matches?after=x")
    for terms in ({"target": 0}, {"target": True}, {"starter": 2}, {"name": "x" * 25}, {"name": 1}):
        ask("POST", "matches", {"opponent": "novice"} | terms)
    for body in ({}, [], {"opponent": "cmd:ls"}, {"opponent": "\ud800"}):
        ask("POST", "matches", body)
    visit.look_back()

    for path in (
        "tutorial",
        "lessons",
        "puzzles",
        "daily/2027-01-01",
        "daily/2027-02-30",
        "drills/x",
    ):
        ask("GET", f"study/{path}")
    drills = [drill["id"] for drill in ask("GET", "study/drills")]
    for drill in visit.rng.sample(drills, 5):
        ask("GET", f"study/drills/{drill}")
    ask("POST", "me/solved", {"drills": [drills[3], "unknown"]})
    ask("POST", "me/solved", {"drills": drills[:2]}), ask("POST", "me/solved", {"lessons": [1]})
    for position in ({}, {"moves": "P6", "starter": 0}, {"moves": "P6 P6 P6"}, {"score": [1]}):
        ask("POST", "study/board", {"hand": "123666"} | position, language="de")
    won = {"hand": "123666", "moves": "P6 X P6 P5 K", "shown": "24566"}
    for rounds in ([won, {"hand": "445566"}], [{"hand": "123666"}] * 2, [], [{"moves": "F"}]):
        ask("POST", "study/analysis", {"rounds": rounds}, language="de")
    ask("POST", "study/analysis", {"rounds": [won], "later": [won, {"hand": "1"}]})
    for moves in ("P6 D X", "P1 P1 P1", "P6 F"):
        ask("POST", "study/analysis", {"rounds": [{"hand": "?", "moves": moves}]})
    for body in ({"moves": "D"}, {"effort": 0}, {"effort": 9}, {"effort": "2"}, {"score": [6, 0]}):
        ask("POST", "study/range", body)
    saved = (RECORD.replace("Ada", "Jörg").encode(code) for code in ("utf-8", "utf-16", "cp1252"))
    for record in (*saved, b"hand a: 111111", b"#" * 1_000_001):
        ask("POST", "study/record", record, language="de")
    ask("POST", "study/review", {"record": RECORD, "round": 2, "seat": 0})
    ask("DELETE", "me"), ask("GET", "session"), ask("GET", "me/home")
    return visit.transcript()


def with_engine(back_end):
    """Hints, reviews, puzzles and progress."""
    visit = Visit(back_end)
    ask = visit.ask
    match = visit.begin(opponent="adept", target=2)
    visit.play(match, each_turn=lambda path: ask("GET", f"{path}/hint", language="de"))
    ask("GET", f"matches/{match}/summary")
    hinted = visit.begin(opponent="novice", starter=0)
    ask("GET", f"matches/{hinted}/hint"), ask("POST", f"matches/{hinted}/resign")
    late = visit.begin(opponent="novice", starter=0)
    ask("POST", f"matches/{late}/moves", {"move": "F", "version": 0}), back_end.settle(late)
    for route in ("stake", "hint", "stake"):
        ask("GET", f"matches/{late}/{route}")
    ask("POST", f"matches/{late}/resign")
    visit.play(visit.begin(opponent="apprentice", target=3))
    visit.look_back()

    back_end.settle(reviews=True)
    ask("GET", "me/progress"), ask("GET", f"me/opponents/{ask('GET', 'me')['id']}/habits")
    first, second, *_ = (mistake["id"] for mistake in ask("GET", "me/mistakes"))
    back_end.clock.now += 5
    ask("POST", "me/mistakes", {"id": first, "right": False})
    ask("POST", "me/mistakes", {"id": second, "right": True})
    ask("GET", "me/mistakes"), ask("GET", f"study/drills/{first}/solution")
    ask("DELETE", f"matches/{match}"), ask("GET", "me/progress"), ask("GET", "me/mistakes")

    position = {"hand": "245566", "moves": "P6"}
    ask("POST", "study/advice", position), ask("POST", "study/line", position | {"move": "P6"})
    ask("POST", "study/review", {"record": RECORD, "round": 1, "seat": 1})
    ask("POST", "study/summary", {"record": RECORD, "seat": 1}, language="de")
    ask("POST", "study/range", {"moves": "P6 P6 P2 P4", "effort": 2}, language="de")
    puzzle = f"study/puzzles/{ask('GET', 'study/puzzles')[0]['id']}"
    ask("POST", puzzle, {"moves": next(iter(ask("POST", puzzle, {})["wins"]))})
    return visit.transcript()
