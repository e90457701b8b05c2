"""A league beside its main path: undos, repeats, races, and many people behind one address."""

import csv
import io
import itertools
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from elements_game.server.clubs import pairing

DAY = 86_400


def at_once(*requests):
    """Each is a person, a method and a route. Gives the answers."""
    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(lambda each: each[0].ask(*each[1:]), requests))


def records(person, owner):
    return zipfile.ZipFile(io.BytesIO(person.ask("GET", f"{owner}/records.zip").content)).namelist()


@pytest.mark.parametrize("ends_meanwhile", [False, True])
@pytest.mark.parametrize("ruling", ["withdrawal", "result"])
def test_an_undo_gives_a_running_match_back_to_the_league(site, ruling, ends_meanwhile):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club)
    match = bo.meet(league, cy)
    if ruling == "withdrawal":
        ada.do("PUT", undo := f"{league}/withdrawals/{bo.id}")
    else:
        ada.do("POST", f"{league}/results", winner=cy.id, loser=bo.id)
        undo = f"{league}/results/{bo.id}/{cy.id}"
    assert bo.get(match)["set_aside"] is cy.get(match)["set_aside"] is True
    if ends_meanwhile:
        bo.win(match, cy)
    assert ("Bo", 0) in ada.table(league)
    assert not any(each["match"] for each in ada.get(league)["results"])
    ada.do("DELETE", undo)
    assert bo.get(match)["set_aside"] is cy.get(match)["set_aside"] is False
    bo.win(match, cy)
    (result,) = ada.get(league)["results"]
    assert (result["winner"], result["points"], result["match"]) == (bo.id, [2, 0], match[8:])


def test_whoever_withdraws_second_keeps_their_win_by_forfeit(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club)
    for person in (bo, cy, bo):
        ada.do("PUT", f"{league}/withdrawals/{person.id}")
    assert ada.table(league) == [("Ada", 2), ("Cy", 1), ("Bo", 0)]
    ada.do("DELETE", f"{league}/withdrawals/{bo.id}")
    assert ada.table(league) == [("Ada", 1), ("Bo", 1), ("Cy", 0)]


def test_of_two_who_accept_one_asker_at_once_one_is_refused(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    for _ in range(4):
        league = ada.start(club)
        joins = [(each, "POST", f"{ada.request(league, each)}/join") for each in (bo, cy)]
        assert sorted(answer.status_code for answer in at_once(*joins)) == [200, 404]
        assert len(ada.get(league)["tables"]) == 1


def test_nobody_is_left_playing_a_player_who_was_deleted_while_they_accepted(site):
    club, ada, _ = site.club("Ada", "Bo")
    for _ in range(4):
        (leaving := site.player("Cy")).do("POST", f"{club}/join")
        match = leaving.request(league := ada.start(club), ada)
        answers = at_once((leaving, "DELETE", "me"), (ada, "POST", f"{match}/join"))
        assert [answer.status_code for answer in answers] in ([204, 200], [204, 404])
        assert ada.ask("GET", match).json().get("status") in (None, "over")
        assert ("Ada", 1) in ada.table(league)
        ada.do("DELETE", league)


@pytest.mark.parametrize("look", ["view", "stream", "never"])
def test_a_league_match_is_called_off_only_for_a_hand_that_was_never_sent(
    site_with_streams, clock, look
):
    site = site_with_streams
    club, ada, bo, _ = site.club("Ada", "Bo", "Cy")
    league = ada.start(club, move_seconds=1)
    match = ada.meet(league, bo)
    late, waiting = (bo, ada) if site.request("GET", match).json()["turn"] else (ada, bo)
    waiting.get(match), late.get("me/home"), late.get(club)
    if look == "view":
        assert late.get(match)["hand"]
    elif look == "stream":
        with site.api.follow(f"api/{match}/events", late.headers["Authorization"][7:]) as events:
            assert events.view()["hand"]
    clock.now += 1
    assert waiting.do("POST", f"{match}/claim")["called_off"] == (look == "never")
    assert late.get(match)["called_off"] == late.get(match)["called_off"] == (look == "never")
    assert ada.get(league)["open"] == (3 if look == "never" else 2)


def test_challenges_that_cross_begin_only_on_the_same_terms(site):
    club, ada, bo = site.club("Ada", "Bo")
    route, terms = f"{club}/challenges", {"target": 1, "move_seconds": 60}
    offer = ada.do("POST", route, opponent=bo.id, **terms)
    for other in ({"target": 6}, {"move_seconds": DAY}):
        assert bo.refusal("POST", route, opponent=ada.id, **other) == (409, "club.other_terms")
        assert ada.refusal("POST", route, opponent=bo.id, **other) == (409, "club.own_terms")
    assert ada.do("POST", route, opponent=bo.id, **terms) == offer
    assert bo.do("POST", route, opponent=ada.id, **terms) == offer | {"status": "playing"}


def test_a_challenge_waits_for_at_least_one_moves_time(make_site, clock):
    site = make_site()
    club, ada, bo = site.club("Ada", "Bo")
    offer = ada.do("POST", f"{club}/challenges", opponent=bo.id, move_seconds=3 * DAY)
    assert bo.get(match := f"matches/{offer['id']}")["expires_at"] == clock.now + 3 * DAY
    for seconds, tables in ((3 * DAY - 1, 1), (1, 0)):
        clock.now += seconds
        site.api.run(site.api.wiring.matches.remove_expired)
        assert len(bo.get(club)["tables"]) == tables
    assert bo.ask("POST", f"{match}/join").is_client_error


def test_league_matches_and_downloads_count_for_each_player_and_not_for_the_address(make_site):
    club, *people = make_site(matches_per_hour=3, lookups_per_minute=3).club(
        "Ada", "Bo", "Cy", "Di"
    )
    league = people[0].start(club)
    for one, other in itertools.combinations(people, 2):
        one.do("POST", f"{one.meet(league, other)}/resign")
        one.get("me/home"), other.get("me/home")
    assert people[0].refusal("GET", "me/home")[0] == 429
    assert people[0].get(league)["open"] == 0
    assert (
        people[0].refusal("POST", f"{people[0].start(club)}/play", opponent=people[1].id)[0] == 429
    )
    while people[0].ask("GET", f"{club}/results.csv").is_success:
        pass
    assert people[1].ask("GET", f"{club}/results.csv").is_success
    assert people[0].do("POST", "token")["token"]


def test_the_bots_of_leagues_leave_the_workers_to_people(make_site, own_bot, tmp_path, wait_for):
    (tmp_path / "thinking").touch()
    site = make_site(bots={"a": own_bot("First"), "b": own_bot("First"), "own": own_bot("Plain")})
    club, ada = site.club("Ada")
    ada.start(club, bots=["a", "b"]), ada.start(club, bots=["a", "b"])
    wait_for(lambda: len(ada.get(club)["tables"]) == 2 and (tmp_path / "thoughts").exists())
    view = site.api.create("own", starter=1).await_turn()
    assert (view["stand_in"], len((tmp_path / "thoughts").read_text().split())) == (False, 1)
    (tmp_path / "thinking").unlink()
    wait_for(lambda: len(ada.get(club)["results"]) == 2)


def test_the_clubs_file_has_the_matches_with_real_cards(site):
    club, ada, bo, cy = site.club("Ada", "Julia2", "Mark 1")
    ada.do("POST", f"{ada.start(club)}/results", winner=cy.id, loser=bo.id, points=[3, 1])
    ada.win(ada.meet(league := ada.start(club), bo), bo)
    ada.do("POST", f"{league}/results", winner=ada.id, loser=cy.id)
    text = ada.ask("GET", f"{club}/results.csv").content.decode("utf-8-sig")
    assert [row[1:] for row in csv.reader(io.StringIO(text))][1:] == [
        ["Mark 1", "Julia2", "3", "1", "real cards"],
        ["Ada", "Julia2", "2", "0", "played"],
        ["Ada", "Mark 1", "", "", "decided by the organiser"],
    ]


def test_a_league_match_against_a_bot_is_kept_for_as_long_as_its_club(make_site, clock, sql):
    clock.now, site = 100.0, make_site()
    club, ada, bo = site.club("Ada", "Bo")
    league = ada.start(club, bots=["novice"])
    bo.do("DELETE", match := bo.request(league, "bot:novice"))
    assert bo.ask("GET", match).status_code == 404
    bo.do("DELETE", f"{club}/members/{bo.id}")
    assert records(ada, league) == records(ada, club) == [f"1970-01-01-Novice-Bo-{match[8:]}.txt"]
    ada.do("DELETE", club)
    assert sql(site.database, "SELECT id FROM elements_matches") == []


def test_what_each_request_does_the_second_time(site):
    club, ada, bo, cy, di = site.club("Ada", "Bo", "Cy", "Di")
    league = ada.start(club)
    for route, body in (("clubs", {"name": "Two"}), (f"{club}/leagues", {})):
        assert ada.do("POST", route, **body) != ada.do("POST", route, **body)
    same = None
    for person, method, route, body, second in (
        (site.player("Eve"), "POST", f"{club}/join", {}, same),
        (ada, "PATCH", club, {"name": "New", "closed": True}, same),
        (ada, "POST", f"{club}/challenges", {"opponent": bo.id}, same),
        (ada, "POST", f"{league}/play", {"opponent": bo.id}, same),
        (ada, "POST", f"{league}/results", {"winner": cy.id, "loser": di.id}, same),
        (ada, "DELETE", f"{league}/results/{cy.id}/{di.id}", {}, same),
        (ada, "PUT", f"{league}/withdrawals/{cy.id}", {}, same),
        (ada, "DELETE", f"{league}/withdrawals/{cy.id}", {}, same),
        (ada, "DELETE", f"{club}/members/{cy.id}", {}, 404),
        (di, "DELETE", f"{club}/members/{di.id}", {}, 403),
        (ada, "PATCH", club, {"organiser": bo.id}, 403),
        (bo, "DELETE", league, {}, 404),
        (bo, "DELETE", club, {}, 404),
    ):
        first = person.ask(method, route, **body).raise_for_status()
        state = [bo.ask("GET", each).json() for each in (club, league)]
        again = person.ask(method, route, **body)
        assert again.status_code == (second or first.status_code), route
        assert second or again.content == first.content
        assert [bo.ask("GET", each).json() for each in (club, league)] == state


def test_another_system_needs_only_its_pairing_rule(make_site, monkeypatch):
    def winner_stays(league):
        if (newcomer := len(league.pairings) + 1) == len(league.entrants):
            return []
        return [(league.outcome(league.pairings[-1]).winner if league.pairings else 0, newcomer)]

    monkeypatch.setitem(pairing.SYSTEMS, "round_robin", winner_stays)
    club, ada, bo, cy = make_site().club("Ada", "Bo", "Cy")
    assert ada.refusal("POST", f"{club}/leagues", system="unknown")[0] == 422
    league = ada.start(club, system="round_robin")
    assert cy.refusal("POST", f"{league}/play", opponent=bo.id) == (422, "club.not_paired")
    ada.do("POST", f"{ada.meet(league, bo)}/resign")
    assert ada.get(league)["pairings"] == [[bo.id, cy.id]]
    cy.do("POST", f"{cy.meet(league, bo)}/resign")
    assert (ada.table(league)[0], bool(ada.get(league)["ended_at"])) == (("Bo", 2), True)
