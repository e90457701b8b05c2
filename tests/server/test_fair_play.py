"""Nobody gains from the machinery: not from an invitation, an outage, a removal or a retry."""

import pytest

from elements_game import Seat
from elements_game.table.match import Terms
from elements_game.table.occupants import Bot, new_person

OWN_TOKEN = "a-token-that-the-client-has-made"
RESULTS = "SELECT outcome, ending, points FROM elements_results ORDER BY seat"


def refusal(answer):
    return answer.status_code, answer.json()["key"]


def line_of(player):
    ticket = {"id": player.id, "token": player.token}
    found = player.http.post("api/summaries", json={"matches": [ticket]}).json()["matches"]
    return found[0] if found else None


def offer_rematch(player):
    return player.at(player.post("/rematch").json()["id"])


def test_while_a_match_waits_its_cards_change_no_byte(make_api):
    def everything_sent(deal):
        api = make_api([deal])
        north, south = api.friends()
        north.post("/resign")
        offered, sent = offer_rematch(north), []
        for viewer in (api.create(), offered, south.at(offered.id)):
            view = viewer.view()
            assert (view["hand"], view["dealt"], view["counter"]) == ([], [], None)
            answers = [viewer.get(route) for route in ("", "/record", "/hint")]
            answers += [viewer.try_move(move) for move in ("P1", "K")]
            sent += [each.text.replace(viewer.id, "").replace(north.id, "") for each in answers]
        return sent

    assert everything_sent("123666 245566") == everything_sent("445566 112236")


def test_removal_is_for_oneself_until_both_have_removed(make_api, any_database, sql):
    north, south = make_api(database=any_database).friends()
    for player in (north, south):
        assert refusal(player.delete()) == (409, "server.resign_first")
    north.move("F")
    north.post("/resign")
    before = south.view()
    assert north.with_token(None).delete().status_code == 401
    assert north.delete().status_code == 204
    for answer in (north.get(), north.get("/record"), north.delete(), north.post("/rematch")):
        assert refusal(answer) == (404, "server.no_match")
    alone = {"version": before["version"] + 1, "stays_if_removed": False, "can_rematch": False}
    assert (before["stays_if_removed"], before["can_rematch"]) == (True, True)
    assert south.view() == before | alone
    assert (line_of(north), line_of(south)["winner"]) == (None, 1)
    assert south.get("/record").is_success
    assert south.delete().status_code == 204
    assert south.with_token(None).get().status_code == 404
    assert sql(any_database, "SELECT * FROM elements_seats") == []
    assert sql(any_database, RESULTS) == [("lost", "resigned", 0), ("won", "resigned", 1)]


def test_leaving_a_bot_is_a_loss_and_withdrawing_an_invitation_is_none(api, database, sql):
    for opponent, results in (("friend", 0), ("novice", 2), ("device", 4)):
        north = api.create(opponent)
        assert north.delete().status_code == 204
        assert north.with_token(None).get().status_code == 404
        assert len(sql(database, RESULTS)) == results
    assert sql(database, RESULTS)[0] == ("lost", "resigned", 0)


def test_an_outage_is_nobodys_time(make_api, any_database, clock):
    api = make_api(database=any_database)
    north, _ = api.friends()
    north.move("P6")
    clock.now += 100
    api.run(api.wiring.uptime.note_alive)
    api.stop()
    clock.now += 5000
    north = north.through(make_api(database=any_database))
    assert north.view()["claim_at"] == clock.now + 500
    assert north.post("/claim").json()["params"] == {"seconds": 500}
    clock.now += 500
    assert north.post("/claim").json()["winner"] == 0


def test_a_database_that_refuses_is_an_outage_too(make_api, database, clock, sql):
    api = make_api(sweep_seconds=600)
    north, _ = api.friends()
    north.move("P6")
    sql(database, "ALTER TABLE elements_uptime RENAME TO away")
    clock.now += 5000
    assert north.post("/claim").status_code == 503
    sql(database, "ALTER TABLE away RENAME TO elements_uptime")
    assert north.post("/claim").json()["params"] == {"seconds": 600}


def test_everyone_sees_the_time_that_was_chosen_for_the_match(api, clock):
    north, south = api.friends(move_seconds=86_400)
    for viewer in (north, south, north.with_token(None)):
        assert viewer.view()["deadline"] == line_of(viewer)["deadline"] == clock.now + 86_400
    clock.now += 86_399
    assert refusal(south.post("/claim")) == (409, "server.claim_early")
    north.post("/resign")
    assert (north.view()["deadline"], offer_rematch(north).view()["move_seconds"]) == (None, 86_400)
    assert api.create().view()["move_seconds"] == 600
    assert api.create("novice").view()["deadline"] is None


@pytest.mark.parametrize(
    ("moves", "called_off"), [("", True), ("P6", True), ("P6 X", False), ("F", True)]
)
def test_a_match_is_called_off_if_its_loser_never_moved(
    api, clock, database, sql, moves, called_off
):
    players = api.friends()
    for move in moves.split():
        players[players[0].view()["turn"]].move(move)
    clock.now += 600
    view = players[1 - players[0].view()["turn"]].post("/claim").json()
    assert (view["called_off"], line_of(players[0])["called_off"]) == (called_off, called_off)
    outcomes = {row[0] for row in sql(database, RESULTS)}
    assert outcomes == ({"called_off"} if called_off else {"won", "lost"})


def test_a_result_says_what_has_become_of_its_rematch(make_api, clock):
    north, south = make_api(invite_seconds=100, sweep_seconds=600).friends()
    north.post("/resign")
    ended_at = line_of(south)["updated_at"]
    clock.now += 5

    def state():
        assert line_of(south)["rematch"] == south.view()["rematch"]
        assert line_of(south)["updated_at"] == ended_at
        return south.view()["rematch"], south.view()["rematch_status"]

    withdrawn = offer_rematch(north)
    assert state() == ({"id": withdrawn.id, "by": 0}, "waiting")
    assert withdrawn.with_token(None).view()["rematch_of"] == north.id
    withdrawn.delete()
    assert state() == (None, None)
    offer_rematch(north)
    clock.now += 100
    assert state() == (None, None)
    played = offer_rematch(south)
    assert offer_rematch(north).id == played.id
    clock.now += 100
    assert state() == ({"id": played.id, "by": 1}, "playing")
    played.post("/resign")
    assert state() == (None, None)
    assert offer_rematch(north).view()["status"] == "waiting"


def test_a_rematch_against_a_bot_deals_anew_once_the_last_one_is_over(api):
    north = api.create("novice")
    north.post("/resign")
    first = offer_rematch(north)
    assert offer_rematch(north).id == first.id
    first.post("/resign")
    assert offer_rematch(north).id != first.id


def test_a_join_that_is_sent_again_gets_the_same_seat(api):
    north = api.create()
    stranger = north.with_token(None)
    assert refusal(stranger.post("/join", token=north.token)) == (409, "server.seats_taken")
    assert refusal(stranger.post("/join", token="short")) == (422, "server.bad_request")
    first = stranger.post("/join", name="South", token=OWN_TOKEN).json()
    north.move("P6")
    before = north.view()
    assert stranger.post("/join", name="Other", token=OWN_TOKEN).json() == first
    assert (first["token"], first["seat"], north.view()) == (OWN_TOKEN, 1, before)
    assert refusal(stranger.post("/join", token=OWN_TOKEN[::-1])) == (409, "server.seats_taken")
    south = north.with_token(OWN_TOKEN)
    south.post("/resign")
    invited = north.at(offer_rematch(south).id)
    assert invited.post("/join").json() == invited.post("/join").json()
    assert invited.view()["status"] == "playing"


def test_a_process_with_an_old_state_in_memory_judges_by_the_latest(make_api):
    north, south = make_api().friends()
    elsewhere = make_api()
    north.move("P6")
    seen = south.through(elsewhere).move("X")["version"]
    assert refusal(south.post("/moves", move="P2", version=seen - 1)) == (409, "server.stale")
    seen = north.through(elsewhere).move("P1")["version"]
    assert south.post("/moves", move="P2", version=seen).json()["pile"] == [6, 1, 2]


def test_a_bot_can_have_either_seat_or_both(api, database, sql, wait_for):
    person, token = new_person("South")
    match = api.run(api.wiring.matches.start, (Bot("novice"), person), Terms(6, 60, Seat.A))
    view = api.create().at(match.id).with_token(token).await_turn()
    assert (view["seat"], view["opponent"], view["moves"][0]["seat"]) == (1, "novice", 0)
    api.run(api.wiring.matches.start, (Bot("novice"), Bot("random")), Terms(2, 60))
    ended = wait_for(
        lambda: sql(database, "SELECT bot, ending FROM elements_results ORDER BY seat")
    )
    assert ended == [("novice", "points"), ("random", "points")]
