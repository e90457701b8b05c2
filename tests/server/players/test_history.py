"""A player's list, download, deletion and expiry."""

import threading
from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa

from elements_game import read_record
from elements_game.server.db.tables import metadata


class Diary:
    """A feature that keeps one player."""

    def __init__(self, kept):
        self.kept, self.forgotten = kept, []

    def export(self, db, player_id):
        return {"of": player_id}

    def forget(self, db, player_id):
        self.forgotten.append(player_id)

    def keeps(self, player_id):
        return player_id == self.kept

    def prompts(self, db, player_id):
        return [{"key": "page.title", "params": {}, "link": "rules"}]


def tickets(*seats):
    return [{"id": seat.id, "token": seat.token} for seat in seats]


def test_seats_from_before_join_a_player_once(api, ada, bo):
    (running, _), (north, south) = api.friends(), api.friends()
    south.post("/resign")
    wrong = api.create().with_token("x")
    for _ in range(2):
        held = ada.ask("POST", "me/seats", matches=tickets(running, north, south, wrong))
        assert held.json()["matches"] == sorted([running.id, north.id])
    assert bo.ask("POST", "me/seats", matches=tickets(running, south)).json()["matches"] == [
        south.id
    ]
    assert [line["id"] for line in ada.get("/home")["matches"]] == [running.id, north.id]
    tallies = [(each["name"], each["won"]) for each in ada.get("/profile")["opponents"]]
    assert (tallies, ada.get()["won"], ada.get()["rated"]) == ([("Bo", 1)], 1, 0)
    assert running.move("P6")["pile"] == running.with_token(ada.token).view()["pile"]


def test_the_pages_hold_each_match_once(ada, bo, clock):
    made = []
    for number in range(43):
        clock.now += number % 2 / 3
        made.append(ada.begin("device"))
        if number % 8:
            made[-1].post("/resign")
    with_friend, _ = ada.meet(bo)
    ada.beat(bo)[0].delete()
    page, listed = {"next": ""}, []
    while page["next"] is not None:
        page = ada.get("/matches" + (page["next"] and f"?after={page['next']}"))
        listed += page["matches"]
    assert sorted(line["id"] for line in listed[1:]) == sorted(seat.id for seat in made)
    assert listed[0]["id"] == with_friend.id
    assert [line["status"] for line in listed] == ["playing"] * 7 + ["over"] * 37
    assert ada.ask("GET", "me/matches?after=1").status_code == 422


def test_downloads_of_a_long_history_hold_up_nobody(make_api, person, monkeypatch):
    api, begun, done = make_api(), threading.Event(), threading.Event()
    ada = person(api, "Ada")
    clubs = api.wiring.players.features["clubs"]
    monkeypatch.setattr(clubs, "export", lambda *_: begun.set() or done.wait(30))
    with ThreadPoolExecutor(8) as pool:
        downloads = [pool.submit(ada.get, "/download") for _ in range(8)]
        assert begun.wait(30)
        assert all(ada.get("/home") for _ in range(10))
        assert not any(download.done() for download in downloads)
        done.set()
        assert all(download.result()["features"]["clubs"] for download in downloads)


def test_no_query_for_home_or_the_profile_scans_or_sorts_a_history(make_api, person):
    api, plans = make_api(sweep_seconds=1000), []
    ada = person(api, "Ada")
    ada.beat(person(api, "Bo"))

    def explain(db, cursor, statement, values, *_):
        if "elements_players" not in statement and "bot_lease IS" not in statement:
            found = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            steps = [row[3] for row in found if "invitations" not in row[3]]
            # A player's few clubs and running leagues may be sorted.
            few = "elements_leagues" in statement or "elements_members" in statement
            plans.extend(step for step in steps if not few or step.startswith(("SCAN", "SEARCH")))

    sa.event.listen(api.wiring.database._reading, "before_cursor_execute", explain)
    for route in ("/home", "/profile", "/matches", "/matches?after=0_1900000000.0_aaaaaaaaaaaa"):
        ada.get(route)
    assert len(plans) > 10
    assert [plan for plan in plans if not plan.startswith("SEARCH")] == []


def test_a_download_has_everything_but_hidden_cards(api, ada, bo):
    api.wiring.players.features["diary"] = Diary(None)
    ada.beat(bo)[0].delete()
    ada.beat(bo), ada.meet(bo)
    answer = ada.ask("GET", "me/download")
    running, finished = answer.json()["matches"]
    assert (running["record"], read_record(finished["record"]).names) == (None, ("Ada", "Bo"))
    assert [len(answer.json()[part]) for part in ("results", "course", "opponents")] == [2, 2, 1]
    assert answer.json()["features"]["diary"] == {"of": ada.id}
    assert ada.token not in answer.text
    assert ada.get("/home")["prompts"][0]["link"] == "rules"


def test_deletion_leaves_nothing_of_the_player_and_all_of_the_others(
    api, ada, bo, sql, any_database
):
    diary = api.wiring.players.features["diary"] = Diary(None)
    (_, finished), (_, running) = ada.beat(bo), ada.meet(bo)
    finished.with_token(ada.token).post("/rematch")
    ada.beat(bo)[1].delete()
    ada.beat(bo)[0].delete()
    ada.begin(), ada.begin("novice"), ada.begin("device", other_name="Adam")
    assert ada.ask("DELETE", "me").status_code == 204
    assert (ada.ask("GET", "me").status_code, diary.forgotten) == (403, [ada.id])
    assert (running.view()["winner"], finished.view()["rematch"]) == (1, None)
    assert (finished.view()["names"], finished.get("/record").status_code) == ([None, "Bo"], 200)
    assert (len(bo.get("/matches")["matches"]), bo.get()["rated"]) == (3, 4)
    assert [(each["kind"], each["lost"]) for each in bo.get("/profile")["opponents"]] == [
        ("deleted", 3)
    ]
    stored = {name: str(sql(any_database, f"SELECT * FROM {name}")) for name in metadata.tables}
    assert [name for name, rows in stored.items() if "'Ada" in rows] == []
    assert [name for name, rows in stored.items() if ada.id in rows] == ["elements_tallies"]
    assert sql(any_database, "SELECT count(*) FROM elements_matches") == [(3,)]


def test_only_idle_players_with_no_match_expire(api, ada, bo, person, clock):
    idle, kept, back, seated = (person(api, None) for _ in range(4))
    api.wiring.players.features["diary"] = Diary(kept.id)
    for seat in ada.beat(bo):
        seat.delete()
    seated.begin("novice")
    clock.now += 29 * 86_400
    back.get()
    clock.now += 2 * 86_400
    api.run(api.wiring.players.remove_idle)
    everyone = idle, kept, back, seated, ada
    assert [each.ask("GET", "me").status_code for each in everyone] == [403, 200, 200, 200, 200]


def test_the_host_backs_up_and_removes_players(elements, make_api, any_database, tmp_path, ada, bo):
    ada.beat(bo)
    _, running = ada.meet(bo)
    profile = ada.get("/profile")
    assert elements("backup", tmp_path / "copy.db", "--database", any_database).status == 0
    remove = "remove", "--database", any_database, "--player", ada.id
    assert "nothing was removed" in elements(*remove, "--player", "typo").err
    assert elements(*remove).out == "Removed 1 player\n"
    assert (ada.ask("GET", "me").status_code, running.view()["winner"]) == (403, 1)
    ada.api = make_api(database=f"sqlite:///{tmp_path / 'copy.db'}")
    assert ada.get("/profile") == profile


def test_home_follows_a_move_in_another_process(make_live_api, postgresql_url, person):
    first, second = (make_live_api(database=postgresql_url, ping_seconds=600) for _ in range(2))
    ada, bo = person(first, "Ada"), person(second, "Bo")
    with second.follow("api/me/events", bo.token) as events:
        assert events.view()["matches"] == []
        north, _ = ada.meet(bo)
        events.view(lambda home: home["matches"])
        north.move("P6")
        events.view(lambda home: home["matches"][0]["turn"] == 1)
        bo.ask("DELETE", "me")
        assert list(events)[-1][0] == "gone"
