"""Which matches are rated, by how much, and that each counts once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from elements_game import Seat
from elements_game.ratings.glicko import Rating
from elements_game.server.errors import DatabaseError


def take_hint(api, seat):
    """All that a hint does to a match, without the wait for the coach."""
    service = api.wiring.matches
    api.run(service.note_hint, api.run(service.get, seat.id), Seat.A)


def test_the_worked_example_of_glickmans_paper():
    games = [(Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)]
    after = Rating(1500, 200).after(games)
    assert after[:2] == pytest.approx((1464.06, 151.52), abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


@pytest.mark.parametrize("name", ["mine", "sage"])
def test_a_hosts_bot_is_no_level_whatever_its_name(make_api, own_bot, person, monkeypatch, name):
    monkeypatch.setattr("elements_game.server.bots.roster.Roster.prepare", lambda *_: None)
    api = make_api(bots={name: own_bot("Plain")})
    ada = person(api, "Ada")
    ada.begin(name).post("/resign").raise_for_status()
    assert (ada.get()["lost"], ada.get()["rated"]) == (1, 0)
    profile = ada.get("/profile")
    assert profile["opponents"][0]["rating"] is None
    assert (name in profile["levels"], profile["levels"]["expert"]) == (False, 1610)

    club = ada.ask("POST", "clubs", name="Tea House").json()["id"]
    league = ada.ask("POST", f"clubs/{club}/leagues", bots=[name, "novice"]).json()["id"]
    people = ada.ask("GET", f"leagues/{league}").json()["people"]
    assert (people[f"bot:{name}"]["rating"], people["bot:novice"]["rating"]) == (None, 1190)
    lines = ada.ask("GET", f"leagues/{league}/standings.csv").text.splitlines()[1:]
    assert {line.split(",")[1] for line in lines} == {"Ada", name, "Novice"}

    # The page takes a bot for a level if its name has a text, which a browser may have kept.
    folder = re.search(r"static/[\w-]+/", api.http.get("").text)[0]
    texts = api.http.get(f"{folder}catalogue/de.json")
    assert (f"page.level.{name}" in texts.json(), "page.level.expert" in texts.json()) == (
        False,
        True,
    )
    assert folder == f"static/{texts.headers['elements-stamp']}/"
    assert folder.endswith("-sage/") == (name == "sage")
    assert "immutable" in texts.headers["cache-control"]


def test_a_match_between_players_moves_both_ratings(ada, bo):
    assert (ada.get()["rating"], ada.get()["provisional"]) == (1500, True)
    ada.beat(bo)
    assert (ada.get()["rating"], bo.get()["rating"]) == (1662, 1338)
    assert [line["rating_change"] for line in bo.get("/matches")["matches"]] == [-162]
    profile = ada.get("/profile")
    assert [point["rating"] for point in profile["course"]] == [1662]
    ada.beat(bo, target=1)
    who = {"kind": "player", "id": bo.id, "name": "Bo", "rating": 1338, "provisional": True}
    counts = {"won": 2, "lost": 0, "singles_won": 1, "singles_lost": 0}
    assert ada.get("/profile")["opponents"] == [who | counts]


def test_a_rating_settles_with_play_and_loosens_with_absence(ada, bo, clock):
    for _ in range(9):
        ada.beat(bo), bo.beat(ada)
    assert (ada.get()["rated"], ada.get()["provisional"]) == (18, False)
    clock.now += 3 * 365 * 86_400
    assert ada.get()["provisional"]


def test_a_level_is_a_fixed_opponent_and_leaving_is_losing(ada):
    ada.begin("novice").delete()
    expected = Rating().after([(Rating(1190, 0), False)])
    assert ada.get()["rating"] == round(expected.value)
    assert ada.get("/profile")["opponents"][0]["rating"] == 1190


def test_what_is_not_rated(api, ada, bo, clock):
    ada.beat(bo, target=5)
    ada.begin("device").post("/resign").raise_for_status()
    hinted = ada.begin("novice")
    take_hint(api, hinted)
    hinted.post("/resign")
    with_guest = ada.begin()
    with_guest.with_token(None).post("/join")
    with_guest.post("/resign")
    _, waiting = ada.meet(bo, move_seconds=60)
    clock.now += 61
    assert waiting.post("/claim").json()["called_off"]
    assert [ada.get()[field] for field in ("rating", "rated", "won", "lost")] == [1500, 0, 1, 2]
    assert {each["kind"] for each in ada.get("/profile")["opponents"]} == {"player", "bot", "guest"}


def stake(seat):
    return tuple(seat.get("/stake").json().values())


def test_a_hint_before_any_point_makes_the_match_casual(api, ada):
    seat = ada.begin("novice")
    assert stake(seat) == ("both", "neither")
    take_hint(api, seat)
    seat.move("F"), seat.await_turn()
    take_hint(api, seat)
    assert stake(seat) == ("neither", "neither")
    seat.post("/resign").raise_for_status()
    assert (ada.get()["lost"], ada.get()["rated"]) == (1, 0)


def test_a_late_hint_dodges_no_loss(api, ada):
    seat = ada.begin("novice")
    seat.move("F"), seat.await_turn()
    assert stake(seat) == ("both", "loss")
    take_hint(api, seat)
    assert stake(seat) == ("loss", "loss")
    seat.delete().raise_for_status()
    assert ada.get()["rated"] == 1


def test_a_win_after_a_late_hint_is_not_rated(api, ada):
    seat = ada.begin("novice")
    seat.move("F"), seat.await_turn()
    take_hint(api, seat)
    service = api.wiring.matches
    api.run(service.resign, api.run(service.get, seat.id), Seat.B)
    assert (ada.get()["won"], ada.get()["rated"]) == (1, 0)


@pytest.mark.parametrize(("moves", "rated"), [([], 1), (["P6"], 0)])
def test_a_guests_seat_is_rated_only_if_it_joins_a_player_before_its_first_move(
    api, ada, bo, moves, rated
):
    guest = api.create()
    friend = guest.with_token(bo.token)
    friend.post("/join").raise_for_status()
    assert stake(guest) == stake(friend) == ("neither", "neither")
    for move in moves:
        guest.move(move)
    ada.ask("POST", "me/seats", matches=[{"id": guest.id, "token": guest.token}])
    friend.post("/resign").raise_for_status()
    assert (ada.get()["won"], ada.get()["rated"], bo.get()["rated"]) == (1, rated, rated)


def test_a_rating_stays_in_bounds_however_long_and_wild_its_history():
    rating = Rating()
    for number in range(12_000):
        rating = rating.after([(Rating(290 if number % 2 else 1770, 0), number % 2 == 0)])
    assert 290 < rating.value < 1770
    assert rating.volatility <= 0.1
    # One that was stored out of bounds comes back.
    assert Rating(1e9, 350, 50).after([(Rating(1190, 0), False)]).value < 4000


def test_a_result_that_is_not_committed_is_not_counted(api, ada, bo):
    def fail(db, match):
        raise DatabaseError("server.database_full")

    own, _ = ada.meet(bo)
    api.wiring.repository.finishers.append(fail)
    assert own.post("/resign").status_code == 503
    assert ada.get()["rated"] == 0
    api.wiring.repository.finishers.remove(fail)
    assert [own.post("/resign").status_code for _ in range(2)] == [200, 409]
    assert (ada.get()["rated"], bo.get()["won"]) == (1, 1)


def test_two_processes_count_each_result_once(postgresql_url, start_process, connect, person):
    servers = [start_process("serve", "--port", 0, "--database", postgresql_url) for _ in range(2)]
    first, second = (connect(server.url) for server in servers)
    ada, bo = person(first, "Ada"), person(second, "Bo")
    seats = [seat for _ in range(6) for seat in (*ada.meet(bo), *bo.meet(ada))]
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda seat: seat.post("/resign").status_code, seats))
    assert sorted(statuses) == [200] * 12 + [409] * 12
    servers[0].stop()
    ada.api = second
    assert ada.get()["won"] == bo.get()["lost"] == 12 - ada.get()["lost"]
    for player in (ada, bo):
        changes = [line["rating_change"] for line in player.get("/matches")["matches"]]
        assert (player.get()["rated"], player.get()["rating"]) == (12, 1500 + sum(changes))
