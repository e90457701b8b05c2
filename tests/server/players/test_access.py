"""Who may ask: a player's token, the cookie, and everyone else."""

import pytest

PAGE = {"Elements-Page": "1"}
OWN_ROUTES = [
    ("GET", "me", None),
    ("PATCH", "me", {"name": "Eve"}),
    ("GET", "me/home", None),
    ("GET", "me/events", None),
    ("GET", "me/profile", None),
    ("GET", "me/matches", None),
    ("GET", "me/download", None),
    ("POST", "me/seats", {"matches": []}),
    ("GET", "me/progress", None),
    ("GET", "me/mistakes", None),
    ("POST", "me/mistakes", {"id": "card-123566-66", "right": True}),
    ("POST", "me/solved", {}),
    ("GET", "me/alerts", None),
    ("GET", "token", None),
    ("POST", "token", None),
    ("PUT", "session", {}),
    ("DELETE", "me", None),
]
OTHER_SITES = [
    {},
    {"Origin": "https://other.example"},
    {"Origin": "http://127.0.0.1:9", **PAGE},
    {"Sec-Fetch-Site": "same-site", **PAGE},
    {"Sec-Fetch-Site": "cross-site"},
]


def visit(api, name="Ada"):
    """Become a player as the page does."""
    return api.http.post("api/players", json={"name": name}, headers=PAGE)


def test_only_the_player_may_call_their_routes(api, bo):
    own = visit(api).json()
    seat_token = bo.begin().seat_token
    for method, route, body in OWN_ROUTES:

        def status(headers):
            return api.http.request(method, f"api/{route}", json=body, headers=headers).status_code  # noqa: B023

        assert [status(headers) for headers in OTHER_SITES] == [401, 403, 403, 401, 401], route
        for token in (seat_token, own["id"], own["token"] + "x"):
            assert status({"Authorization": f"Bearer {token}"}) == 403, route
        if route != "me/events":
            assert status(PAGE) in (200, 204), route
    assert bo.get()["name"] == "Bo"
    assert api.http.get("api/session", headers=PAGE).json() is None


def test_the_cookie_is_hidden_from_scripts_and_fits_any_address(api):
    assert "set-cookie" not in api.http.post("api/players").headers
    cookie = visit(api).headers["set-cookie"].lower()
    assert ("httponly" in cookie, "samesite=lax" in cookie) == (True, True)
    assert ("secure" in cookie, "path=" in cookie) == (False, False)
    secure = api.http.get("api/session", headers={"Referer": "https://club.example/", **PAGE})
    assert "; Secure" in secure.headers["set-cookie"]


def test_two_servers_on_one_computer_have_a_cookie_each(make_api, tmp_path):
    apis = [make_api(database=f"sqlite:///{tmp_path / name}") for name in "ab"]
    assert len({visit(api).headers["set-cookie"].partition("=")[0] for api in apis}) == 2


def test_the_player_in_a_browser_is_left_only_by_name(api, bo):
    here = visit(api).json()["id"]
    assert "set-cookie" not in visit(api, "Again").headers
    headers = {"Authorization": f"Bearer {bo.token}", **PAGE}
    refused = api.http.put("api/session", json={}, headers=headers)
    assert (refused.status_code, refused.json()["key"]) == (409, "server.other_player_here")
    assert api.http.get("api/me", headers=PAGE).json()["id"] == here
    api.http.put("api/session", json={"leave": here}, headers=headers).raise_for_status()
    assert api.http.get("api/me", headers=PAGE).json()["id"] == bo.id


def test_a_players_token_holds_their_seats_and_no_other(api, ada, bo, person):
    north, south = ada.meet(bo)
    assert (north.view()["names"], south.view()["seat"]) == (["Ada", "Bo"], 1)
    north.move("P6"), south.move("P2"), north.with_token(north.seat_token).move("P1")
    assert north.try_move("P2").json()["key"] == "error.not_your_turn"
    stranger = north.with_token(person(api, "Eve").token)
    assert stranger.get().status_code == stranger.post("/resign").status_code == 403
    assert stranger.post("/moves", move="F", version=4).status_code == 403
    assert (stranger.post("/join").status_code, south.post("/join").json()["seat"]) == (409, 1)
    assert ada.begin().post("/join").status_code == 409
    assert bo.ask("POST", "summaries", matches=[{"id": north.id}]).json()["matches"][0]["seat"] == 1


def test_the_cookie_holds_a_seat_only_for_the_page(api, ada, bo):
    visit(api)
    made = api.http.post("api/matches", json={"opponent": "device"}, headers=PAGE).json()
    path = f"api/matches/{made['id']}"
    seats = [PAGE, {"Elements-Seat": "1", **PAGE}, {}, {"Sec-Fetch-Site": "cross-site"}]
    seats.append({"Elements-Page": "without-player", "Sec-Fetch-Site": "same-origin"})
    held = [api.http.get(path, headers=each).json()["seat"] for each in seats]
    assert held == [0, 1, None, None, None]
    assert api.http.post(f"{path}/resign").status_code == 401
    north, _ = ada.meet(bo)
    assert api.http.get(north.path, headers=PAGE).json()["hand"] is None
    north.headers["Elements-Seat"] = "1"
    assert north.view()["seat"] == 0


def test_a_rematch_keeps_its_players(ada, bo):
    north, south = ada.beat(bo)
    rematch = north.post("/rematch").json()["id"]
    assert bo.get("/home")["matches"][0]["waiting_for"] == 1
    south.at(rematch).post("/join").raise_for_status()
    north.at(rematch).post("/resign").raise_for_status()
    assert ada.get()["rated"] == 2


def test_a_replaced_token_holds_nothing_in_any_process(api, make_api, any_database, ada, bo):
    north, south = ada.meet(bo)
    elsewhere = north.through(make_api(database=any_database))
    version = elsewhere.view()["version"]
    ada.token = ada.ask("POST", "token").json()["token"]
    for old in (elsewhere, north, north.with_token(north.seat_token)):
        for guess in (version, version + 1):
            assert old.post("/moves", move="P6", version=guess).status_code in (403, 409)
        assert old.get().status_code == 403
    refused = api.http.post("api/matches", json={"opponent": "novice"}, headers=north.headers)
    assert refused.json()["key"] == "server.player_unknown"
    assert south.view()["moves"] == []
    assert north.with_token(ada.token).move("P6")["pile"] == [6]


def test_replacing_a_token_can_be_sent_again_after_a_lost_answer(ada, bo):
    new, other = "p." + "n" * 32, "p." + "o" * 32
    assert ada.ask("POST", "token", token=bo.token).json()["key"] == "player.token_used"
    assert [ada.ask("POST", "token", token=new).json() for _ in range(2)] == [{"token": new}] * 2
    for token in (other, bo.token, None):
        assert ada.ask("POST", "token", token=token).status_code == 403
    old, ada.token = ada.token, new
    assert ada.get()["name"] == "Ada"
    assert ada.ask("POST", "token", token=old).status_code == 409


def test_a_browser_with_the_old_token_is_told_that_it_was_replaced(api):
    old = {"Authorization": f"Bearer {visit(api).json()['token']}"}
    new = api.http.post("api/token", headers=old).json()["token"]
    assert api.http.get("api/session", headers=PAGE).json()["key"] == "player.link_replaced"
    api.http.delete("api/me", headers={"Authorization": f"Bearer {new}"}).raise_for_status()
    assert api.http.get("api/session", headers=PAGE).json() is None


def test_a_replaced_token_ends_its_streams(make_live_api, person):
    api = make_live_api()
    ada = person(api, "Ada")
    north, south = ada.meet(person(api, "Bo"))
    with north.stream() as events:
        events.view()
        ada.ask("POST", "token")
        assert list(events) == []
    assert south.view()["status"] == "playing"


@pytest.mark.parametrize(("name", "status"), [("x" * 25, 422), (7, 422), (" A\u202eda\n", 201)])
def test_a_name_is_checked(make_api, name, status):
    answer = make_api().http.post("api/players", json={"name": name})
    assert (answer.status_code, answer.json().get("name", "Ada")) == (status, "Ada")


def test_new_players_are_limited(make_api):
    http = make_api(players_per_hour=2).http
    assert [http.post("api/players").status_code for _ in range(3)] == [201, 201, 429]
