"""The event stream, on a real socket."""

from contextlib import ExitStack, nullcontext

from elements_game.server import serve
from elements_game.server.db.news import announce
from elements_game.server.live.streams import Snapshot


def test_each_listener_gets_its_own_view_of_each_change(make_live_api):
    north, south = make_live_api().friends()
    with south.stream() as theirs, north.with_token(None).stream() as watched:
        assert theirs.answer.headers["content-type"].startswith("text/event-stream")
        assert theirs.view() == south.view()
        assert watched.view()["hand"] is None
        north.move("P6")
        assert theirs.view() == south.view()
        view = watched.view()
        assert (view["pile"], view["hand"]) == ([6], None)


def test_a_listener_who_comes_back_is_up_to_date_at_once(make_live_api):
    north, south = make_live_api().friends()
    north.move("F")
    south.move("X")
    with north.stream() as events:
        view = events.view()
    assert (len(view["rounds"]), view["discards"]) == (1, [0, 1])


def test_tabs_agree_and_closing_one_changes_nothing(make_live_api):
    north, south = make_live_api().friends()
    before = north.view()
    with ExitStack() as open_tabs:
        tabs = [open_tabs.enter_context(south.stream()) for _ in range(7)]
        tabs.pop().answer.close()
        assert north.view() == before
        north.move("P6")
        assert [tab.view(lambda view: view["pile"]) for tab in tabs] == [south.view()] * 6


def test_silence_is_filled_with_pings_until_a_claim_is_possible(make_live_api, clock):
    _, south = make_live_api(ping_seconds=0.02).friends()
    with south.stream() as events:
        view = events.view()
        assert next(events) == ("ping", {"version": view["version"]})
        clock.now = view["claim_at"]
        assert events.view()["can_claim"]


def test_safari_gets_a_ping_after_each_view_since_it_may_hold_the_last_event(make_live_api):
    api = make_live_api(ping_seconds=3600)
    api.http.headers["User-Agent"] = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Safari/604.1"
    north, _ = api.friends()
    with north.stream() as events:
        assert [next(events)[0], next(events)[0]] == ["view", "ping"]
        north.move("P6")
        assert [next(events)[0], next(events)[0]] == ["view", "ping"]


def test_the_loop_for_windows_serves_streams_within_its_limit(make_live_api, monkeypatch):
    monkeypatch.setattr("elements_game.server.serve._WINDOWS", True)
    monkeypatch.setattr("elements_game.server.serve._STREAMS_ON_WINDOWS", 1)
    north, south = make_live_api().friends()
    with south.stream() as events:
        events.view()
        north.move("P6")
        assert events.view()["pile"] == [6]
        assert north.http.get(f"{north.path}/events").status_code == 503


def test_a_stream_says_when_its_match_is_gone(make_live_api, clock):
    api = make_live_api(invite_seconds=100)
    removed, expired = api.create(), api.create()
    with removed.stream() as first, expired.stream() as second:
        first.view(), second.view()
        removed.delete()
        assert list(first) == [("gone", {})]
        clock.now += 100
        assert list(second) == [("gone", {})]


def test_streams_are_limited_and_a_closed_one_frees_its_place(make_live_api, wait_for):
    def status(player):
        with player.http.stream("GET", f"{player.path}/events") as answer:
            return answer.status_code

    for limit, refused in (("streams_per_client", 429), ("streams", 503)):
        north, south = make_live_api(ping_seconds=600, **{limit: 2}).friends()
        with north.stream(), south.stream():
            assert north.get("/events").json()["key"] == "server.too_many_streams"
            assert status(north) == refused
            assert north.move("P6")["pile"] == [6]
        wait_for(lambda north=north: status(north) == 200)


def test_postgresql_tells_another_process_without_a_sweep(make_live_api, postgresql_url):
    here, there = (make_live_api(database=postgresql_url, sweep_seconds=600) for _ in range(2))
    north, south = here.friends()
    with south.through(there).stream() as events:
        events.view()
        # A new stream checks its match once by itself, which could bring the first move.
        for mover, pile in ((north, [6]), (south, [6, 6])):
            mover.move("P6")
            assert events.view()["pile"] == pile
        south.post("/resign")
        south.delete()
        assert list(events)[-1] == ("gone", {})


def test_an_old_result_hears_what_becomes_of_its_rematch(make_live_api, any_database):
    north, south = make_live_api(database=any_database, sweep_seconds=600).friends()
    north.post("/resign")
    with south.stream() as events:
        events.view()
        offered = north.at(north.post("/rematch").json()["id"])
        assert events.view()["rematch_status"] == "waiting"
        offered.delete()
        assert events.view()["rematch"] is None


def test_a_stream_can_follow_any_topic(make_live_api, any_database, monkeypatch):
    create_app, members = serve.create_app, []

    def with_a_club(settings, **more):
        app = create_app(settings, **more)
        wiring = app.state.wiring

        async def look():
            return Snapshot(b'{"members":%d}' % len(members))

        @app.get("/api/matches/club/club/events")
        async def follow():
            return wiring.streams.follow("", ["club 1"], nullcontext(look))

        @app.post("/api/matches/club/club/join")
        async def join():
            members.append("someone")
            await wiring.database.write(lambda db: announce(db, "club 1"))

        return app

    monkeypatch.setattr(serve, "create_app", with_a_club)
    settings = {"database": any_database, "sweep_seconds": 600, "ping_seconds": 600}
    here = make_live_api(**settings)
    there = here if any_database.startswith("sqlite") else make_live_api(**settings)
    club = here.create().at("club/club")
    with club.stream() as events:
        assert events.view() == {"members": 0}
        club.through(there).post("/join")
        assert events.view() == {"members": 1}
