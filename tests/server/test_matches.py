"""Beginning, playing and ending a match through the routes."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from elements_game import read_record


def refusal(answer):
    return answer.status_code, answer.json()["key"]


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def test_an_invitation_waits_for_one_friend(api):
    created = api.http.post("api/matches", json={"opponent": "friend"})
    assert created.status_code == 201
    north = api.create()
    view = north.view()
    assert (view["status"], view["seat_open"], view["turn"]) == ("waiting", True, None)
    assert view["legal"] == []
    assert refusal(north.try_move("P6")) == (422, "server.waiting")
    assert api.http.post(f"{north.path}/join").json()["seat"] == 1
    assert refusal(north.post("/join")) == (409, "server.seats_taken")
    assert north.view()["legal"] == ["P1", "P2", "P3", "P6", "X", "F"]


def test_no_get_takes_a_seat(api):
    north = api.create()
    before = north.view()
    for path in (f"m/{north.id}", north.path, f"{north.path}/join", f"{north.path}/record"):
        api.http.get(path)
        api.http.head(path)
    assert north.view() == before
    assert before["seat_open"]


def test_of_many_who_join_at_once_one_gets_the_seat(make_api, any_database):
    stranger = make_api(database=any_database).create().with_token(None)
    answers = at_once(*[lambda: stranger.post("/join")] * 6)
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5


def test_a_move_is_checked_for_token_then_version_then_rules(api):
    north, south = api.friends()
    version = north.view()["version"]
    wrong = {"move": "nonsense", "version": version + 1}
    assert north.with_token(None).post("/moves", **wrong).status_code == 401
    assert north.with_token(None).post("/moves").status_code == 401
    assert north.with_token("guess").post("/moves", **wrong).status_code == 403
    assert refusal(south.post("/moves", **wrong)) == (409, "server.stale")
    assert refusal(south.try_move("P2")) == (422, "error.not_your_turn")
    assert refusal(north.try_move("nonsense")) == (422, "error.unknown_move")
    assert north.try_move("K").json() == {
        "key": "error.over_limit",
        "params": {"total": 24, "limit": 0},
        "detail": "Your total 24 is over the limit 0",
    }
    assert north.view()["version"] == version
    assert north.move("spielen 6")["pile"] == [6]


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 20_000], ids=range(3))
def test_the_token_is_checked_before_a_body_that_is_not_json(api, body):
    def send(player):
        headers = player.headers | {"Content-Type": "application/json"}
        return refusal(api.http.post(f"{player.path}/moves", content=body, headers=headers))

    north, _ = api.friends()
    assert send(north.at("aaaaaaaaaaaa")) == (404, "server.no_match")
    assert send(north.with_token(None)) == (401, "server.token_missing")
    assert send(north.with_token("guess")) == (403, "server.token_wrong")
    assert send(north) == (422, "server.not_json")


def test_a_double_click_moves_once(make_api, any_database):
    north, _ = make_api(database=any_database).friends()
    version = north.view()["version"]
    answers = at_once(*[lambda: north.post("/moves", move="P6", version=version)] * 6)
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5
    assert (north.view()["pile"], north.view()["version"]) == ([6], version + 1)


def test_a_match_is_played_to_its_end_and_gives_its_record(make_api, any_database):
    api = make_api(["123666 245566", "445666 112356"], database=any_database)
    north, south = players = api.friends(target=3)
    for move in "P6 X P6 P5 K P6 D P5".split():  # noqa: SIM905
        players[north.view()["turn"]].move(move)
    assert refusal(north.get("/record")) == (409, "server.not_over")
    view = north.move("F")
    assert (view["score"], view["winner"], view["ending"]) == ([0, 3], 1, "points")
    assert (view["status"], view["turn"], view["legal"]) == ("over", None, [])
    assert refusal(south.try_move("P1")) == (422, "error.match_over")
    download = north.with_token(None).get("/record")
    assert f"elements-{north.id}.txt" in download.headers["content-disposition"]
    record = read_record(download.content)
    assert (record.names, record.match.score) == (("North", "South"), (0, 3))


@pytest.mark.parametrize("bot", ["random", "novice"])
@pytest.mark.parametrize("target", [1, 6])
def test_a_bot_plays_a_whole_match(make_api, bot, target):
    north, rng = make_api(deals=None).create(bot, target=target, starter=1), Random(1)
    while (view := north.await_turn())["winner"] is None:
        north.move(rng.choice(view["legal"]))
    assert view["score"][view["winner"]] >= target
    assert not view["stand_in"]
    assert read_record(north.get("/record").content).names == ("", bot)
    assert refusal(north.post("/join")) == (409, "server.seats_taken")


def test_one_device_gets_both_tokens(api):
    asked = {"opponent": "device", "name": "North", "other_name": "South", "starter": 1}
    seating = api.http.post("api/matches", json=asked).json()
    south = api.create().at(seating["id"]).with_token(seating["other_token"])
    view = south.move("X")
    assert (view["seat"], view["names"], view["claim_at"]) == (1, ["North", "South"], None)
    assert south.with_token(seating["token"]).view()["legal"]


def test_resigning_gives_the_match_away_on_either_turn(api):
    assert refusal(api.create().post("/resign")) == (409, "server.waiting")
    north, south = api.friends()
    view = south.post("/resign").json()
    assert (view["winner"], view["ending"]) == (0, "resigned")
    assert refusal(north.post("/resign")) == (409, "error.match_over")
    assert read_record(north.get("/record").content).match.resigned == 1


def test_both_asking_for_a_rematch_at_once_makes_one(make_api, any_database):
    north, south = make_api(database=any_database).friends(target=2)
    assert refusal(north.post("/rematch")) == (409, "server.not_over")
    north.post("/resign")
    answers = at_once(*[lambda seat=seat: seat.post("/rematch") for seat in (north, south) * 3])
    (rematch_id,) = {answer.json()["id"] for answer in answers}
    assert north.view()["rematch"]["id"] == rematch_id
    view = south.at(rematch_id).view()
    assert (view["status"], view["seat"], view["turn"]) == ("playing", 1, 1)
    assert (view["names"], view["target"]) == (["North", "South"], 2)


def test_a_rematch_keeps_its_seat_for_the_friend(api):
    north, south = api.friends()
    north.post("/resign")
    offered = south.at(south.post("/rematch").json()["id"])
    assert north.view()["rematch"] == {"id": offered.id, "by": 1}
    assert (offered.view()["waiting_for"], offered.view()["seat_open"]) == (0, False)
    assert offered.with_token(None).post("/join").status_code == 409
    assert offered.post("/join").status_code == 409
    assert north.at(offered.id).post("/join").json()["token"] == north.token
    assert offered.view()["status"] == "playing"


def test_a_rematch_that_was_declined_can_be_offered_again(api):
    north, south = api.friends()
    north.post("/resign")
    first = north.post("/rematch").json()["id"]
    assert south.at(first).delete().status_code == 204
    second = south.post("/rematch").json()
    assert (second["id"] != first, second["by"]) == (True, 1)


def test_a_bot_takes_a_rematch_at_once(api):
    north = api.create("novice")
    north.post("/resign")
    view = north.at(north.post("/rematch").json()["id"]).await_turn()
    assert (view["opponent"], view["starter"], len(view["moves"])) == ("novice", 1, 1)


def test_a_match_can_be_claimed_from_a_friend_who_has_gone(make_api, clock):
    north, south = make_api(claim_seconds=600).friends()
    clock.now += 500
    assert north.move("P6")["claim_at"] == clock.now + 600
    clock.now += 599
    assert north.post("/claim").json()["params"] == {"seconds": 1}
    clock.now += 1
    assert refusal(south.post("/claim")) == (409, "server.claim_not_open")
    assert (north.view()["can_claim"], south.view()["can_claim"]) == (True, False)
    view = north.post("/claim").json()
    assert (view["winner"], view["ending"]) == (0, "claimed")
    assert "resigned: b" in north.get("/record").text


def test_only_invitations_expire(make_api, any_database, clock, wait_for):
    api = make_api(database=any_database, invite_seconds=100)
    invitation, (running, _), (finished, _) = api.create(), api.friends(), api.friends()
    finished.post("/resign")
    assert invitation.view()["expires_at"] == clock.now + 100
    clock.now += 100
    assert refusal(invitation.post("/join")) == (404, "server.no_match")
    wait_for(lambda: api.run(api.wiring.repository.load, invitation.id) is None)
    assert (running.view()["status"], finished.view()["status"]) == ("playing", "over")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  North \n Wind\t", "North Wind"),
        ("<b>&'\"; DROP--", "<b>&'\"; DROP--"),
        ("No\x00r\x1bth\u202e", "North"),
        ("Su\u0308d 北 🌊", "Süd 北 🌊"),
        ("x" * 24, "x" * 24),
        ("# not: a comment", "# not: a comment"),
        (" \u200b ", None),
    ],
)
def test_a_name_stays_text(make_api, any_database, typed, shown):
    north = make_api(database=any_database).create("novice", name=typed)
    assert north.post("/resign").json()["names"] == [shown, None]
    assert read_record(north.get("/record").content).names[0] == (shown or "")


@pytest.mark.parametrize(
    ("asked", "key"),
    [
        ({"name": "x" * 25}, "server.name_too_long"),
        ({"move_seconds": 0}, "server.bad_request"),
        ({"move_seconds": 10**7}, "server.bad_request"),
        ({"target": 0}, "server.bad_request"),
        ({"target": 31}, "server.bad_request"),
        ({"target": True}, "server.bad_request"),
        ({"starter": 2}, "server.bad_request"),
        ({"opponent": "cmd:true"}, "server.unknown_bot"),
        ({"opponent": "elements_game.bots.novice:NoviceBot"}, "server.unknown_bot"),
    ],
)
def test_a_match_that_cannot_be_is_refused(api, asked, key):
    assert refusal(api.http.post("api/matches", json={"opponent": "friend"} | asked)) == (422, key)
