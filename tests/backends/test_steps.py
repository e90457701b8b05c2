"""The browser's back end works in short steps, and needs the engine only for what does."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from elements_game.bots.novice import NoviceBot
from elements_game.browser.routing import all_routes
from elements_game.server.app import create_app
from elements_game.server.settings import Settings

# A route that the server gains must be answered in the browser too, or be named here.
NEED_A_SERVER = (
    "/healthz",
    "/api/clubs",
    "/api/engine",
    "/api/invitations",
    "/api/leagues",
    "/api/lobby",
    "/api/matches/{id}/claim",
    "/api/matches/{id}/events",
    "/api/matches/{id}/join",
    "/api/me/clubs",
    "/api/me/events",
    "/api/qr",
    "/api/token",
)


def test_every_route_is_answered_or_needs_a_server(tmp_path):
    app = create_app(Settings(database=f"sqlite:///{tmp_path / 'matches.db'}"))
    app.state.wiring.close()
    served = {
        (method.upper(), path)
        for path, methods in app.openapi()["paths"].items()
        for method in methods
        if not path.startswith(NEED_A_SERVER)
    }
    assert served - {(route.method, route.path) for route in all_routes()} == set()


def test_all_that_needs_no_search_imports_only_the_standard_library():
    code = f"""
import runpy, sys
before = set(sys.modules)
visit = runpy.run_path({str(Path(__file__).with_name("visit.py"))!r})
visit["without_engine"](visit["Tab"]())
loaded = {{name.partition(".")[0] for name in sys.modules.keys() - before}}
others = loaded - sys.stdlib_module_names - {{"typing_extensions"}}
print(others, "elements_game.engine" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == "{'elements_game'} False\n"


def test_what_needs_the_engine_waits_for_it(visit, monkeypatch, tmp_path):
    monkeypatch.setattr("elements_game.browser.steps._ENGINE", tmp_path / "missing")
    tab = visit.Tab()
    match = tab.ask("POST", "matches", {"opponent": "sage", "starter": 0})[1]["id"]
    assert tab.ask("GET", f"matches/{match}")[1]["bot_preparing"]
    assert tab.call("answer", method="GET", path=f"matches/{match}/hint") == {"needs_engine": True}
    assert tab.call("work", match=match, reviews=False)["needs_engine"]
    tab.ask("POST", f"matches/{match}/resign")
    assert tab.call("work", match=match, reviews=True)["needs_engine"]
    assert tab.ask("GET", "me")[1]["rated"] == tab.ask("GET", "me/progress")[1]["waiting"] == 1


def test_a_bot_that_fails_gets_a_stand_in_and_the_match_is_not_rated(visit, monkeypatch, capsys):
    def make_bot(name):
        if name == "adept":
            raise MemoryError
        return NoviceBot()

    monkeypatch.setattr("elements_game.browser.turns.make_bot", make_bot)
    player = visit.Visit(visit.Tab())
    player.play(match := player.begin(opponent="adept"))
    assert (
        player.ask("GET", f"matches/{match}").items()
        >= {"stand_in": True, "status": "over"}.items()
    )
    assert (player.ask("GET", "me")["rated"], "MemoryError" in capsys.readouterr().err) == (0, True)


@pytest.fixture
def searches(monkeypatch, quick_coach):
    """Grows by one with each search."""
    from elements_game.bots import make_bot
    from elements_game.engine.search.search import Search

    made, begin = [], Search.__init__
    monkeypatch.setattr(Search, "__init__", lambda *a, **k: made.append(1) or begin(*a, **k))
    monkeypatch.setattr("elements_game.browser.turns.make_bot", lambda n: make_bot(n, effort=0.03))
    return made


@pytest.mark.slow
def test_no_step_makes_more_than_one_search(visit, searches):
    class Counting(visit.Tab):
        def call(self, name, **given):
            before, answer = len(searches), super().call(name, **given)
            counts.append(len(searches) - before)
            return answer

    counts = []
    player = visit.Visit(Counting())
    tab, match = player.back_end, player.begin(opponent="sage", target=3, starter=1)
    path = f"matches/{match}"
    tab.settle(match)
    while legal := (view := player.ask("GET", path))["legal"]:
        player.ask("POST", f"{path}/moves", {"move": legal[0], "version": view["version"]})
        # A reload, so that the bot has lost the searches that its next one builds on.
        player.back_end = tab = Counting(tab.stored)
        tab.settle(match)
    assert player.ask("GET", f"{path}/summary")["moves"] > 3
    player.play(player.begin(opponent="novice", target=3))
    tab.settle(reviews=True)
    assert len(player.ask("GET", "me/progress")["matches"]) == 2
    assert (max(counts), sum(counts) > 10) == (1, True)


@pytest.mark.slow
def test_a_bots_move_goes_before_a_review_and_two_tabs_keep_one_review(visit, searches):
    player = visit.Visit(visit.Tab())
    one, other = player.back_end, visit.Tab(player.back_end.stored)
    player.play(player.begin(opponent="novice", target=3))
    assert one.call("work", match=None, reviews=True) == {"worked": True, "writes": {}}
    match, before = player.begin(opponent="novice", starter=1), len(searches)
    assert [*one.call("work", match=match, reviews=True)["writes"]] == [f"match/{match}"]
    assert len(searches) == before
    other.settle(reviews=True)
    stored = dict(one.stored)
    one.settle(reviews=True)
    assert (one.stored, len(player.ask("GET", "me/progress")["matches"])) == (stored, 1)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["master", "sage"])
def test_a_bot_believes_the_same_after_a_reload(visit, searches, level):
    tab = visit.Tab()
    match = tab.ask("POST", "matches", {"opponent": level, "starter": 1})[1]["id"]
    path, key = f"matches/{match}", f"notes/{match}"
    tab.settle(match)
    view = tab.ask("GET", path)[1]
    tab.ask("POST", f"{path}/moves", {"move": view["legal"][0], "version": view["version"]})

    def next_notes(notes):
        reloaded, before = visit.Tab(tab.stored | {key: json.dumps(notes)}), len(searches)
        reloaded.settle(match)
        return reloaded.stored[key], len(searches) - before

    notes = json.loads(tab.stored[key])
    kept, count = next_notes(notes)
    assert (json.loads(kept)["moves"], count) == (3, 1)
    for unfit in ({"round": 2}, {"beliefs": "AAAA"}):
        assert next_notes(notes | unfit) == (kept, 2)
    tab.ask("POST", f"{path}/resign")
    assert key not in tab.stored
