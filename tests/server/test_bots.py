"""Bots behind the routes: their preparing, their failing, and taking each turn once."""

import sys
import time

import pytest

from elements_game import ElementsError


def thoughts(tmp_path):
    notes = tmp_path / "thoughts"
    return notes.read_text().split() if notes.exists() else []


def test_a_bot_prepares_while_the_others_play(make_live_api, own_bot, tmp_path):
    (tmp_path / "compiling").touch()
    api = make_live_api(bots={"mine": own_bot("First")})
    assert api.http.get("api/server").json()["bots"][-1] == "mine"
    north = api.create("mine")
    with north.stream() as events:
        assert events.view()["bot_preparing"]
        assert api.create("novice", starter=1).await_turn()["moves"]
        (tmp_path / "compiling").unlink()
        assert not events.view()["bot_preparing"]
        north.move("P6")
        view = events.view(lambda view: view["legal"])
    assert (view["pile"], view["stand_in"]) == ([6, 2], False)


@pytest.mark.slow
def test_the_first_visitor_has_the_strong_bots_prepared(make_api, wait_for, caplog):
    caplog.set_level("INFO", "elements_game")
    api = make_api(warm_up=True, bot_seconds=120)
    api.http.get("api/server")
    wait_for(lambda: "sage is ready" in caplog.text or "could not" in caplog.text, 400)
    assert api.http.get("api/engine").json() == {"compiled": 1}
    for bot in ("apprentice", "adept", "expert", "master", "sage"):
        view = api.create(bot, starter=1, target=1).await_turn()
        assert (len(view["moves"]), view["bot_preparing"], view["stand_in"]) == (1, False, False)


@pytest.mark.parametrize("name", ["beginner", "sage"])
def test_a_hosts_bot_keeps_a_name_that_a_level_has_since_taken(make_api, own_bot, name):
    api = make_api(bots={name: own_bot("Raises")})
    assert api.create(name, starter=1).await_turn()["stand_in"]


@pytest.mark.parametrize("name", ["Raises", "Cheats", "Babbles", "Crashes", "Hangs", "NeverReady"])
def test_a_failing_bot_does_not_wedge_its_match(make_api, own_bot, caplog, name):
    api = make_api(bots={"mine": own_bot(name)}, bot_seconds=0.3)
    view = api.create("mine", starter=1).await_turn()
    assert (len(view["moves"]), view["stand_in"]) == (1, True)
    assert "The bot mine failed" in caplog.text


def test_a_bot_without_a_policy_is_prepared_too(make_api, own_bot):
    view = make_api(bots={"mine": own_bot("Plain")}).create("mine", starter=1).await_turn()
    assert (view["discards"], view["stand_in"]) == ([0, 1], False)


def test_an_outside_engine_can_be_registered(make_api):
    program = "import sys\nfor _ in sys.stdin: print(json.dumps(dict(move=chr(88))), flush=True)"
    api = make_api(bots={"mine": f"cmd:{sys.executable} -c 'import json; {program}'"})
    view = api.create("mine", starter=1).await_turn()
    assert (view["discards"], view["stand_in"]) == ([0, 1], False)


def test_a_match_goes_on_when_its_bot_is_no_longer_registered(make_api, own_bot):
    north = make_api(bots={"mine": own_bot("First")}).create("mine").through(make_api())
    north.move("P6")
    assert north.await_turn()["stand_in"]


@pytest.mark.parametrize("name", ["master", "friend", "device", "two words", ""])
def test_a_bot_needs_a_name_of_its_own(make_api, name):
    with pytest.raises(ElementsError, match="name of its own"):
        make_api(bots={name: "novice"})


def test_a_saturated_engine_refuses_new_matches_and_holds_up_nobody_else(
    make_api, own_bot, tmp_path, wait_for, clock
):
    (tmp_path / "thinking").touch()
    api = make_api(bots={"mine": own_bot("First")}, workers=2, bot_queue=1)
    players = [api.create("mine") for _ in range(5)]
    wait_for(lambda: not players[0].view()["bot_preparing"])
    for north in players:
        north.move("P6")
    wait_for(lambda: len(thoughts(tmp_path)) == 2)
    refused = api.http.post("api/matches", json={"opponent": "mine"})
    assert (refused.status_code, refused.json()["key"]) == (503, "server.engine_busy")
    assert api.friends()[0].move("P6")["pile"] == [6]
    assert api.create("novice", starter=1).await_turn()["moves"]
    (tmp_path / "thinking").unlink()

    def all_answered():
        clock.now += 1
        return all(north.view()["legal"] for north in players)

    wait_for(all_answered)
    assert {(*north.view()["pile"], north.view()["stand_in"]) for north in players} == {
        (6, 2, False)
    }


def test_resigning_while_the_bot_thinks_ends_the_match(make_api, own_bot, tmp_path, wait_for):
    (tmp_path / "thinking").touch()
    api = make_api(bots={"mine": own_bot("First")}, workers=1)
    north = api.create("mine", starter=1)
    wait_for(lambda: thoughts(tmp_path))
    resigned = north.post("/resign").json()
    (tmp_path / "thinking").unlink()
    api.create("mine", starter=1).await_turn()
    assert north.view() == resigned


def test_two_processes_think_about_a_turn_once(
    make_api, postgresql_url, own_bot, tmp_path, wait_for, clock
):
    (tmp_path / "thinking").touch()
    settings = {"database": postgresql_url, "bots": {"mine": own_bot("First")}}
    here, there = make_api(**settings), make_api(**settings)
    north = here.create("mine", starter=1)
    wait_for(lambda: thoughts(tmp_path))
    for _ in range(5):
        # The lease lasts three sweeps. This passes it several times over, a little at a time.
        clock.now += 0.1
        here.run(here.wiring.sweep)
        time.sleep(0.06)
    (tmp_path / "thinking").unlink()
    assert north.through(there).await_turn()["pile"] == [2]
    assert len(thoughts(tmp_path)) == 1
