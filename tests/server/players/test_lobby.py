"""Play anyone, on SQLite and on PostgreSQL."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from elements_game.server.lobby.feature import Lobby


def ask(player, **body):
    """The player's seat in the match that they get, with its `status`."""
    answer = player.ask("POST", "lobby", **body).raise_for_status().json()
    seat = player.api.seat(answer["id"], player.token)
    seat.status = answer["status"]
    return seat


def here(api):
    counts = api.http.get("api/lobby").raise_for_status().json()
    return counts["waiting"], counts["playing"]


def sweep(api):
    api.run(api.wiring.find(Lobby).service.sweep)


def test_two_who_ask_play_one_rated_match_however_often_they_ask(api, ada, bo, person):
    assert here(api) == (0, 0)
    first = ask(ada)
    assert (first.status, ask(ada).id, here(api)) == ("waiting", first.id, (1, 0))
    assert [each.ask("GET", "lobby").json()["others"] for each in (ada, bo)] == [0, 1]
    second = ask(bo)
    assert (second.id, second.status, here(api)) == (first.id, "playing", (0, 2))
    third = ask(person(api, "Cy"))
    assert third.id != first.id == ask(ada).id == ask(bo).id

    view = first.view()
    assert (view["names"], view["target"], view["move_seconds"]) == (["Ada", "Bo"], 6, 60)
    assert (first, second)[view["turn"]].move("P6")["pile"] == [6]
    second.post("/resign").raise_for_status()
    assert ada.get()["rating"] > 1500 > bo.get()["rating"]
    assert ask(bo).id == third.id


def test_whoever_confirms_is_shown_no_card_before_that(api, ada, bo, clock):
    first, second = ask(ada, confirm=True), ask(bo, confirm=True)
    assert (second.id, second.status, ask(ada).status) == (first.id, "waiting", "waiting")
    assert second.post("/join").status_code == 409
    assert first.view()["hand"] == second.view()["hand"] == []
    clock.now += 15
    for _ in range(2):
        first.post("/join").raise_for_status()
    assert len(first.view()["hand"]) == 6
    assert second.view()["deadline"] == clock.now + 60


def test_an_unattended_tab_costs_the_other_25_seconds_and_no_rating(api, ada, bo, clock):
    first, second = ask(ada, confirm=True), ask(bo)
    for _ in range(2):
        clock.now += 12
        first.view(), second.view()
        sweep(api)
    assert second.view()["status"] == "waiting"
    clock.now += 1
    sweep(api)
    assert first.post("/join").status_code == second.get().status_code == 404
    assert [(me["rated"], me["won"], me["lost"]) for me in (ada.get(), bo.get())] == [(0, 0, 0)] * 2
    assert (ask(bo).status, here(api)) == ("waiting", (1, 0))


def test_a_request_lives_while_its_player_asks_or_looks(make_api, any_database, person, clock):
    api = make_api(database=any_database, sweep_seconds=600)
    ada, bo = person(api, "Ada"), person(api, "Bo")
    first = ask(ada)
    for sign in (first.view, lambda: ask(ada), first.with_token(None).view):
        clock.now += 19
        sign()
        assert here(api) == (1, 0)
    clock.now += 1
    first.get()
    assert here(api) == (0, 0)
    assert ask(bo).status == "waiting"
    assert first.get().status_code == 404


def test_a_stream_keeps_a_request_alive(make_live_api, person, clock):
    api = make_live_api(ping_seconds=0.02)
    first = ask(person(api, "Ada"))
    with first.stream() as events:
        for _ in range(2):
            clock.now += 15
            while api.http.get("api/me/download", headers=first.headers).json()["features"][
                "lobby"
            ] != [{"match_id": first.id, "seen_at": clock.now}]:
                assert next(events)[0] != "gone"
        assert ask(person(api, "Bo")).id == first.id
        assert events.view(lambda view: view["hand"])["status"] == "playing"


@pytest.mark.parametrize("leaving", ["DELETE me", "DELETE matches/{}"])
def test_nobody_is_paired_with_someone_who_has_left(api, ada, bo, person, leaving):
    first = ask(ada)
    ada.ask(*leaving.format(first.id).split()).raise_for_status()
    assert here(api) == (0, 0)
    second, cy = ask(bo, confirm=True), person(api, "Cy")
    assert ask(cy).id == second.id != first.id
    cy.ask(*leaving.format(second.id).split()).raise_for_status()
    assert second.post("/join").status_code == 404
    assert ask(bo).view()["seat_open"]


def test_a_match_counts_as_played_for_five_minutes_after_its_last_move(api, ada, bo, clock):
    ada.begin("novice"), ada.begin("novice"), bo.begin()
    assert here(api) == (0, 1)
    first = ask(ada)
    assert here(api) == (1, 0)
    ask(bo)
    clock.now += 300
    assert here(api) == (0, 0)
    assert ask(ada).id != first.id
    assert first.view()["status"] == "playing"


def test_a_wait_outlives_a_restart_and_a_restore_but_no_long_outage(
    make_api, person, elements, any_database, clock, tmp_path
):
    old = f"sqlite:///{tmp_path / 'old.db'}"
    api = make_api(database=old)
    first = ask(person(api, "Ada"))
    api.stop()
    assert elements("backup", tmp_path / "copy.db", "--database", old).status == 0
    assert elements("restore", tmp_path / "copy.db", "--database", any_database).status == 0
    clock.now += 10
    assert ask(person(make_api(database=any_database), "Bo")).id == first.id
    clock.now += 10
    assert ask(person(make_api(database=old), "Bo")).status == "waiting"


def test_refusals(make_api, person):
    api = make_api(lobby_requests_per_minute=3, matches_per_hour=1)
    ada = person(api, "Ada")
    assert api.http.post("api/lobby").status_code == 401
    assert ada.ask("POST", "lobby", confirm="perhaps").status_code == 422
    ask(ada).delete()
    assert ada.ask("POST", "lobby").json()["key"] == "server.too_many_matches"
    assert [ada.ask("GET", "lobby").status_code for _ in range(2)] == [200, 429]
    assert 'id="anyone"' in api.http.get("").text
    api.stop()

    ada.api = api = make_api(lobby=False)
    assert {ada.ask(method, "lobby").json()["key"] for method in ("GET", "POST")} == {"lobby.off"}
    assert 'id="anyone"' not in api.http.get("").text


def assert_a_crowd_is_paired(apis, person, times):
    """200 players ask at once, each so many `times`, spread over the servers."""
    tokens = [person(apis[0], None).token for _ in range(200)]

    def post(number):
        headers = {"Authorization": f"Bearer {tokens[number // times]}"}
        answer = apis[number % len(apis)].http.post("api/lobby", headers=headers)
        return number // times, answer.raise_for_status().json()["id"]

    with ThreadPoolExecutor(200) as threads:
        seats = set(threads.map(post, range(200 * times)))
    players_in = Counter(match_id for _, match_id in seats)
    assert (len(players_in), set(players_in.values())) == (100, {2})
    assert here(apis[-1]) == (0, 200)


@pytest.mark.slow
def test_200_requests_at_once_make_exactly_100_matches(make_api, person, sql, database):
    assert_a_crowd_is_paired([make_api()], person, times=1)
    assert sql(database, "SELECT count(*) FROM elements_matches") == [(100,)]


@pytest.mark.slow
def test_so_they_do_if_each_goes_to_two_processes(
    start_process, connect, postgresql_url, person, sql
):
    servers = [start_process("serve", "--port", 0, "--database", postgresql_url) for _ in range(2)]
    assert_a_crowd_is_paired([connect(server.url) for server in servers], person, times=2)
    assert sql(postgresql_url, "SELECT count(*) FROM elements_matches") == [(100,)]
