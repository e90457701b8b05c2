"""`elements players` and `elements link`, beside a running server."""

import json

import pytest


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_an_organiser_whose_phone_is_lost_gets_their_club_back(
    elements, make_live_api, any_database
):
    http = make_live_api(database=any_database).http

    def host(*arguments):
        return elements(*arguments, "--database", any_database)

    names = "Jörg", "JÖRG", "100%\u2060", None
    lost, twin, odd, _ = (http.post("api/players", json={"name": name}).json() for name in names)
    old = bearer(lost["token"])
    club = http.post("api/clubs", json={"name": "Tea House"}, headers=old).json()["id"]
    http.post(f"api/clubs/{club}/join", headers=bearer(twin["token"]))
    http.get(f"api/clubs/{club}", headers=old)
    match = http.post("api/matches", json={"opponent": "friend"}, headers=old).json()

    def found(*text):
        return {each["id"]: each for each in json.loads(host("players", *text, "--json").out)}

    assert len(found()) == 4
    assert found("%").keys() == {odd["id"]}
    assert found("jörg (2)").keys() == {twin["id"]}
    assert found("öR")[lost["id"]]["organises"] == [{"id": club, "name": "Tea House"}]
    lines = {line.split()[0]: line for line in host("players", "jörg").out.splitlines()}
    assert lines[lost["id"]].endswith("0  Jörg · organises Tea House")
    assert lines[twin["id"]].endswith("0  JÖRG · JÖRG (2) in Tea House")
    assert host("players", "Kim").out == "No player was found.\n"

    status, out, err = host("link", lost["id"])
    root, _, token = out.strip().partition("me#player=")
    assert (status, root, "this computer alone" in err) == (0, http.base_url, True)
    assert http.get("api/me", headers=old).status_code == 403
    assert http.delete(f"api/matches/{match['id']}", headers=old).status_code == 403
    assert http.get(f"api/matches/{match['id']}", headers=bearer(token)).json()["seat"] == 0
    assert http.delete(f"api/clubs/{club}", headers=bearer(token)).status_code == 204


@pytest.mark.slow
def test_a_link_leads_to_where_players_reach_the_server(elements, make_live_api, database):
    make_live_api()
    http = make_live_api(public_url="https://club.example/game").http
    player = http.post("api/players").json()
    link = "link", player["id"], "--database", database
    assert elements(*link).out.startswith("https://club.example/game/me#player=p.")
    out = elements(*link, "--public-url", "https://new.example").out
    assert out.startswith("https://new.example/me#player=p.")
    assert elements(*link, "--public-url", "new.example").status == 1
    assert http.get("api/me", headers=bearer(out.strip().partition("=")[2])).is_success
    status, out, err = elements("link", "Kim", "--database", database)
    assert (status, out, 'No player has the id "Kim"' in err) == (1, "", True)


@pytest.mark.parametrize("command", [["players"], ["link", "x3kq7mwd2hrc"]])
def test_neither_makes_a_database(elements, database, sqlite_file, command):
    assert elements(*command, "--database", database).status == 1
    assert not sqlite_file.exists()
