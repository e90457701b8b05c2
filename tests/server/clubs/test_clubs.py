"""Clubs and leagues over HTTP."""

import csv
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from elements_game.records.record import read_record
from elements_game.rules.errors import ElementsError
from elements_game.server.db.backup import back_up
from elements_game.server.db.database import parse_url
from elements_game.server.removal import remove

PAGE = {"Elements-Page": "1"}
ANYONE, PLAYER, MEMBER, ORGANISER = range(4)
# In an order in which each can succeed.
ROUTES = [
    ("GET", "clubs/{id}/invitation", None, ANYONE),
    ("POST", "clubs", {"name": "Other"}, PLAYER),
    ("GET", "me/clubs", None, PLAYER),
    ("GET", "clubs/{id}", None, MEMBER),
    ("GET", "clubs/{id}/events", None, MEMBER),
    ("POST", "clubs/{id}/challenges", {"opponent": "cy"}, MEMBER),
    ("GET", "clubs/{id}/results.csv", None, MEMBER),
    ("GET", "clubs/{id}/records.zip", None, MEMBER),
    ("GET", "leagues/{id}", None, MEMBER),
    ("POST", "leagues/{id}/play", {"opponent": "cy"}, MEMBER),
    ("GET", "leagues/{id}/standings.csv", None, MEMBER),
    ("GET", "leagues/{id}/results.csv", None, MEMBER),
    ("GET", "leagues/{id}/records.zip", None, MEMBER),
    ("PATCH", "clubs/{id}", {"name": "New"}, ORGANISER),
    ("POST", "clubs/{id}/leagues", None, ORGANISER),
    ("POST", "leagues/{id}/results", {"winner": "bo", "loser": "cy"}, ORGANISER),
    ("DELETE", "leagues/{id}/results/{one}/{other}", None, ORGANISER),
    ("PUT", "leagues/{id}/withdrawals/{entrant}", None, ORGANISER),
    ("DELETE", "leagues/{id}/withdrawals/{entrant}", None, ORGANISER),
    ("DELETE", "clubs/{id}/members/{member}", None, ORGANISER),
    ("DELETE", "leagues/{id}", None, ORGANISER),
    ("POST", "clubs/{id}/join", None, PLAYER),
    ("DELETE", "clubs/{id}", None, ORGANISER),
]


def test_who_may_call_each_route(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    # She organises a club too, but not this one.
    league, (_, eve), http = ada.start(club), site.club("Eve"), site.clients[-1]
    held = http.put("api/session", json={}, headers=ada.headers | PAGE).headers["set-cookie"]
    http.cookies.clear()
    cookie = {"Cookie": held.partition(";")[0]}
    other_sites = [cookie, cookie | {"Sec-Fetch-Site": "cross-site"} | PAGE]
    other_origin = cookie | {"Origin": "https://other.example"} | PAGE
    ids = {"bo": bo.id, "cy": cy.id}

    def status(method, path, body, headers):
        body = body and {name: ids.get(value, value) for name, value in body.items()}
        with http.stream(method, f"api/{path}", json=body, headers=headers) as answer:
            return 200 if answer.is_success else answer.status_code

    for method, route, body, least in ROUTES:
        path = route.replace("clubs/{id}", club).replace("leagues/{id}", league)
        path = path.format(one=bo.id, other=cy.id, entrant=cy.id, member=cy.id)
        callers = [other_origin, {}, *other_sites, eve.headers, bo.headers, cookie | PAGE]
        wanted = [403, *[401 if least else 200] * 3]
        wanted += [200 if role >= least else 403 for role in (PLAYER, MEMBER, ORGANISER)]
        assert [status(method, path, body, each) for each in callers] == wanted, (method, route)

    published = {
        (method.upper(), path.removeprefix("/api/"))
        for path, methods in http.get("openapi.json").json()["paths"].items()
        for method in methods
        if "clubs" in path or "leagues" in path
    }
    assert published == {route[:2] for route in ROUTES}


def test_an_outsider_learns_only_the_name(site):
    club, ada, bo = site.club("Ada", "Bo")
    invitation = site.request("GET", f"{club}/invitation").json()
    assert invitation == {"id": club[6:], "name": "Tea House", "closed": False, "member": False}
    match = f"matches/{ada.do('POST', f'{club}/challenges', opponent=bo.id)['id']}"
    assert bo.get(match)["club"] == club[6:]
    assert club[6:] not in site.request("GET", match).text
    for missing in ("clubs/aaaaaaaaaaaa", "clubs/%00", "leagues/aaaaaaaaaaaa", "leagues/%00"):
        assert ada.ask("GET", missing).status_code == 404


def test_a_whole_league(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club, move_seconds=90)
    assert [each["params"]["count"] for each in cy.get("me/home")["prompts"]] == [2]
    match = cy.request(league, ada)
    assert (cy.request(league, ada), cy.get(match)["status"]) == (match, "waiting")
    assert (cy.get(match)["hand"], cy.get(match)["move_seconds"]) == ([], 90)
    assert bo.get(club)["tables"][0]["waiting_for"] == ada.id
    assert ada.request(league, cy) == match
    cy.win(match, ada)
    assert ada.request(league, cy) == match
    bo.win(bo.meet(league, ada), ada)
    bo.do("POST", f"{cy.meet(league, bo)}/resign")
    assert ada.table(league) == [("Cy", 2), ("Bo", 1), ("Ada", 0)]
    view = ada.get(club)
    assert (view["league"]["open"], bool(view["league"]["ended_at"])) == (0, True)
    assert [each["points"] for each in view["results"]].count([2, 0]) == 2
    assert (view["tables"], cy.get("me/home")["prompts"]) == ([], [])

    rematch = f"matches/{ada.do('POST', f'{match}/rematch')['id']}"
    cy.do("POST", f"{rematch}/join"), cy.do("POST", f"{rematch}/resign")
    ada.do("DELETE", match), cy.do("DELETE", match)
    assert ada.table(league) == [("Cy", 2), ("Bo", 1), ("Ada", 0)]
    assert len(ada.get(club)["results"]) == 4


def test_two_who_ask_at_once_get_one_match(site):
    club, *people = site.club("Ada", "Bo", "Cy", "Di")
    league = people[0].start(club, move_seconds=86_400)
    pairs = [(one, other) for one in people for other in people if one is not other]

    def ask(pair):
        challenge = pair[0].do("POST", f"{club}/challenges", opponent=pair[1].id)["id"]
        return pair[0].request(league, pair[1]), challenge

    with ThreadPoolExecutor(len(pairs)) as threads:
        matches, challenges = map(set, zip(*threads.map(ask, pairs), strict=True))
        assert len(matches) == len(challenges) == 6
        assert [each["waiting_for"] for each in people[0].get(club)["tables"]] == [None] * 12
        resign = lambda pair: pair[0].ask("POST", f"{pair[0].request(league, pair[1])}/resign")  # noqa: E731
        assert (
            sorted(each.status_code for each in threads.map(resign, pairs)) == [200] * 6 + [409] * 6
        )
    view = people[0].get(league)
    assert (sum(line["wins"] for line in view["standings"]), bool(view["ended_at"])) == (6, True)


def test_sitting_down_to_a_quick_match_takes_other_requests_back(site, wait_for):
    club, ada, bo, cy, di = site.club("Ada", "Bo", "Cy", "Di")
    league = ada.start(club)
    own, theirs = ada.request(league, cy), di.request(league, ada)
    ada.meet(league, bo)
    wait_for(lambda: ada.ask("GET", own).status_code == 404)
    assert ada.get(theirs)["status"] == "waiting"
    ada.do("DELETE", theirs)
    assert di.request(league, ada) != theirs


def test_the_organiser_settles_what_is_not_played(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club, target=6)
    results = f"{league}/results"
    asked, running = ada.request(league, bo), bo.meet(league, cy)
    for points in ([5, 3], [8, 0], [6, 6], [6, -1]):
        refusal = ada.refusal("POST", results, winner=ada.id, loser=bo.id, points=points)
        assert refusal == (422, "club.bad_points")
    ada.do("POST", results, winner=ada.id, loser=bo.id, points=[7, 3])
    ada.do("POST", results, winner=cy.id, loser=bo.id)
    assert ada.ask("GET", asked).status_code == 404
    assert bo.refusal("POST", f"{league}/play", opponent=ada.id) == (409, "club.settled")
    assert cy.do("POST", f"{running}/resign")["set_aside"]
    assert ada.table(league) == [("Cy", 1), ("Ada", 1), ("Bo", 0)]
    assert {each["ending"] for each in bo.get(club)["results"]} == {
        "entered",
        "decided",
        "resigned",
    }

    ada.do("DELETE", f"{results}/{bo.id}/{ada.id}")
    ada.do("POST", f"{bo.meet(league, ada)}/resign")
    assert ada.refusal("POST", results, winner=ada.id, loser=bo.id) == (409, "club.played")
    assert ada.refusal("DELETE", f"{results}/{bo.id}/{ada.id}") == (409, "club.played")
    assert ada.refusal("POST", results, winner=ada.id, loser=ada.id) == (422, "club.same_player")


def test_a_withdrawal_forfeits_the_open_matches_and_can_be_taken_back(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club)
    ada.do("POST", f"{cy.meet(league, ada)}/resign")
    bo.do("POST", f"{bo.meet(league, ada)}/resign")
    asked = bo.request(league, cy)
    cy.do("PUT", f"{league}/withdrawals/{cy.id}")
    assert ada.table(league) == [("Ada", 1), ("Bo", 1), ("Cy", 1)]
    assert (bo.ask("GET", asked).status_code, bool(ada.get(league)["ended_at"])) == (404, True)
    assert cy.ask("DELETE", f"{league}/withdrawals/{cy.id}").status_code == 403
    assert ada.refusal("PUT", f"{league}/withdrawals/{ada.id}") == (409, "club.nothing_open")
    ada.do("DELETE", f"{league}/withdrawals/{cy.id}")
    assert (ada.get(league)["open"], ada.get(league)["ended_at"]) == (1, None)


def test_closing_removing_and_handing_over(site):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club)
    running = cy.meet(league, bo)
    ada.do("PATCH", club, closed=True)
    ada.do("DELETE", f"{club}/members/{cy.id}")
    assert cy.refusal("POST", f"{club}/join") == (403, "club.closed")
    assert cy.ask("GET", league).status_code == cy.ask("GET", club).status_code == 403
    assert bo.do("POST", f"{running}/resign")["club"] is None
    assert ada.table(league) == [("Ada", 1), ("Bo", 1), ("Cy", 0)]
    assert ada.refusal("DELETE", f"{league}/withdrawals/{cy.id}") == (404, "club.no_member")
    assert ada.refusal("PATCH", club, organiser=cy.id) == (404, "club.no_member")
    assert ada.refusal("DELETE", f"{club}/members/{ada.id}") == (409, "club.hand_over_first")
    ada.do("PATCH", club, organiser=bo.id)
    assert ada.ask("PATCH", club, closed=False).status_code == 403
    ada.do("DELETE", f"{club}/members/{ada.id}")
    bo.do("POST", f"{club}/join")
    assert [each["player"] for each in bo.get(club)["members"]] == [bo.id]
    assert ada.get("me/clubs") == {"clubs": []}


def test_bots_play_members_and_each_other(site, wait_for):
    club, ada, bo = site.club("Ada", "Bo")
    assert ada.refusal("POST", f"{club}/leagues") == (409, "club.league_size")
    assert ada.refusal("POST", f"{club}/leagues", bots=["nobody"]) == (422, "server.unknown_bot")
    league = ada.start(club, players=[ada.id], bots=["novice", "random"], target=1)
    assert bo.refusal("POST", f"{league}/play", opponent=ada.id) == (403, "club.not_in_league")
    match = ada.request(league, "bot:novice")
    assert ada.ask("GET", f"{match}/hint").json()["key"] == "club.no_hints"
    ada.do("DELETE", match)
    wait_for(lambda: bo.get(league)["open"] == 1)
    pairs = [{each["winner"], each["loser"]} for each in bo.get(league)["results"]]
    assert pairs == [{ada.id, "bot:novice"}, {"bot:novice", "bot:random"}]


def test_a_stream_follows_the_club_until_the_member_goes(site, connect):
    club, ada, bo = site.club("Ada", "Bo")
    api = connect(site.clients[0].base_url)
    with api.follow(f"api/{club}/events", bo.headers["Authorization"][7:]) as events:
        assert events.view()["you"] == bo.id
        site.player("Ada").do("POST", f"{club}/join")
        people = events.view(lambda view: len(view["members"]) == 3)["people"]
        assert [who["name"] for who in people.values()] == ["Ada", "Bo", "Ada (2)"]
        match = f"matches/{ada.do('POST', f'{club}/challenges', opponent=bo.id, target=2)['id']}"
        events.view(lambda view: view["tables"])
        bo.do("POST", f"{match}/join")
        ada.win(match, bo)
        assert events.view(lambda view: view["results"])["results"][0]["winner"] == ada.id
        ada.do("DELETE", f"{club}/members/{bo.id}")
        assert list(events)[-1][0] == "gone"


def test_deleting_a_player_keeps_the_others_results_and_hands_the_club_on(site, sql):
    club, ada, bo, cy, di = site.club("Ada", "Bo", "Cy", "Di")
    league = ada.start(club)
    bo.do("POST", f"{ada.meet(league, bo)}/resign")
    ada.meet(league, cy)
    kept = ada.get("me/download")["features"]["clubs"]
    assert (kept["clubs"][0]["organiser"], kept["leagues"][0]["wins"]) == (True, 1)
    ada.do("DELETE", "me")
    seen = bo.ask("GET", club)
    assert (seen.json()["organiser"], "Ada" in seen.text, ada.id in seen.text) == (
        bo.id,
        False,
        False,
    )
    assert bo.table(league) == [("Cy", 1), ("Di", 1), ("Bo", 0), (None, 1)]
    assert "Deleted player" in bo.ask("GET", f"{club}/results.csv").text
    for person in (bo, cy, di):
        person.do("DELETE", "me")
    assert site.request("GET", f"{club}/invitation").status_code == 404
    assert (
        sql(site.database, f"SELECT * FROM elements_pairings WHERE league_id = '{league[8:]}'")
        == []
    )


def test_results_and_records_download(site):
    club, ada, bo, cy = site.club('Zoë, "Z"', "=1+1", "007")
    league = ada.start(club)
    ada.win(ada.meet(league, bo), bo)
    ada.do("POST", f"{league}/results", winner=cy.id, loser=ada.id, points=[3, 1])

    def rows(name, language, separator):
        headers = bo.headers | {"Accept-Language": language}
        content = site.request("GET", f"{league}/{name}.csv", headers=headers).content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))

    assert [row[1:] for row in rows("results", "en", ",")[1:]] == [
        ['Zoë, "Z"', "'=1+1", "2", "0", "played"],
        ["'007", 'Zoë, "Z"', "3", "1", "real cards"],
    ]
    assert [row[:3] for row in rows("standings", "de", ";")[:2]] == [
        ["Platz", "Name", "Siege"],
        ["1", "'007", "1"],
    ]
    cy.meet(league, bo)
    for owner in (club, league):
        archive = zipfile.ZipFile(io.BytesIO(cy.ask("GET", f"{owner}/records.zip").content))
        (name,) = archive.namelist()
        assert read_record(archive.read(name).decode()).match.score == (2, 0)


def test_the_host_backs_up_and_removes_a_club(site, sql, tmp_path):
    club, ada, bo, cy = site.club("Ada", "Bo", "Cy")
    league = ada.start(club)
    played = ada.meet(league, bo)
    bo.do("POST", f"{played}/resign")
    asked = cy.request(league, ada)
    back_up(parse_url(site.database), tmp_path / "copy.db")
    before = ada.get(league)
    queries = [
        f"SELECT * FROM elements_{table} WHERE {column} = '{owner.partition('/')[2]}' ORDER BY 2, 3"
        for table, column, owner in (
            *(("clubs", "id", club), ("members", "club_id", club), ("leagues", "id", league)),
            *(("entrants", "league_id", league), ("pairings", "league_id", league)),
        )
    ]
    stored = [sql(site.database, query) for query in queries]
    with pytest.raises(ElementsError, match="no club"):
        remove(site.database, [], None, [], [club, "aaaaaaaaaaaa"])
    assert ada.get(league) == before
    assert remove(site.database, [], None, [], [f"http://x/c/{club[6:]}?tv"]).clubs == 1
    assert [ada.ask("GET", each).status_code for each in (club, league, asked)] == [404] * 3
    assert (ada.get(played)["club"], ada.get("me")["won"]) == (None, 1)
    assert [sql(f"sqlite:///{tmp_path}/copy.db", query) for query in queries] == stored
    assert (all(stored), any(sql(site.database, query) for query in queries)) == (True, False)


def test_the_sizes_of_leagues(site):
    club, ada, *others = site.club(*(f"P{number}" for number in range(31)))
    assert ada.refusal("POST", f"{club}/leagues", bots=["novice", "random"])[0] == 409
    assert ada.get(ada.start(club, bots=["novice"]))["open"] == 496
    three = [each.id for each in others[:3]]
    for _ in range(3):
        ada.start(club, players=three)
    assert ada.refusal("POST", f"{club}/leagues", players=three) == (409, "club.too_many_running")
    assert ada.refusal("POST", "clubs", name=" \u200b") == (422, "club.needs_name")
    assert ada.refusal("POST", "clubs", name="x" * 41) == (422, "server.name_too_long")


def test_the_hosts_limits(make_site):
    site = make_site(
        club_members=2, clubs_per_player=1, clubs_per_hour=2, club_requests_per_minute=4
    )
    (club, ada, bo), cy = site.club("Ada", "Bo"), site.player("Cy")
    assert cy.refusal("POST", f"{club}/join") == (409, "club.full")
    assert bo.refusal("POST", "clubs", name="Two") == (409, "club.too_many_clubs")
    second = cy.do("POST", "clubs", name="Two")["id"]
    assert bo.refusal("POST", f"clubs/{second}/join") == (409, "club.too_many_clubs")
    assert site.player("Di").ask("POST", "clubs", name="Three").status_code == 429
    assert [each.ask("GET", club).status_code for each in (bo, bo, ada)] == [200, 429, 200]


def test_what_time_does(make_site, clock, sql):
    site = make_site(sweep_seconds=10**7)
    club, ada, bo, cy, idle = site.club("Ada", "Bo", "Cy", "Idle")
    lonely, _ = site.club("Lonely")
    league = ada.start(club, players=[bo.id, cy.id], bots=["novice"])
    asked = bo.request(league, cy)
    challenge = ada.do("POST", f"{club}/challenges", opponent=idle.id)["id"]
    clock.now += 31 * 86_400
    assert ada.do("POST", f"{club}/challenges", opponent=cy.id)["id"] != challenge
    assert [each["here"] for each in bo.get(club)["members"]] == [True, True, False, False]
    site.api.run(site.api.wiring.sweep), site.api.run(site.api.wiring.players.remove_idle)
    assert [each["player"] for each in ada.get(club)["members"]] == [ada.id, bo.id, cy.id]
    assert site.request("GET", f"{lonely}/invitation").status_code == 404

    assert cy.request(league, bo) == asked
    clock.now += 601
    waiting = (cy, bo)[site.request("GET", asked).json()["turn"]]
    assert waiting.do("POST", f"{asked}/claim")["called_off"]
    assert (ada.get(league)["results"], bo.meet(league, cy) != asked) == ([], True)

    # As if the host had stopped offering one of two bots.
    bots = ada.start(club, bots=["novice", "random"])
    sql(site.database, "UPDATE elements_entrants SET bot = 'gone' WHERE bot = 'random'")
    site.api.run(site.api.wiring.fixtures.pair_bots)
    assert ada.table(bots)[-1] == ("gone", 0)
    assert ada.get(bots)["standings"][-1]["withdrawn"]


def test_a_club_shows_its_leagues_tables_and_only_the_latest_others(make_site, clock, monkeypatch):
    monkeypatch.setattr("elements_game.server.clubs.views._FRIENDLY_TABLES", 2)
    club, ada, *others = make_site().club("Ada", "Bo", "Cy", "Di")
    ids = [ada.request(ada.start(club), others[0]).removeprefix("matches/")]
    for other in others:
        clock.now += 1
        ids.append(ada.do("POST", f"{club}/challenges", opponent=other.id)["id"])
    assert [table["id"] for table in ada.get(club)["tables"]] == [ids[0], *ids[2:]]
