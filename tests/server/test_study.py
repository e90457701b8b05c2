"""A worker takes seconds to load the engine, so the tests that need one share a server."""

import asyncio
import json
import subprocess
import sys

import pytest

from elements_game import View
from elements_game.coach.review import RoundReview
from elements_game.server.study import service
from elements_game.server.workers.pool import EnginePool, Priority
from elements_game.study import analysis, records
from elements_game.table.refusals import UnavailableError

RECORD = (
    "player a: Nörth\nhand a: 123666\nhand b: 245566\nmoves: P6 F\nhand a: 123666\nhand b: 245566"
)
JSON = {"Content-Type": "application/json"}
GERMAN = {"Accept-Language": "de"}


def study(api, route, **body):
    return api.http.post(f"api/study/{route}", json=body)


@pytest.mark.slow
def test_hints_reviews_and_puzzles_from_a_real_worker(make_api, database, sql):
    api = make_api(deals=["123666 245566", "123666 123445"])
    first, second = api.create("novice"), api.create("novice")
    hint = first.get("/hint").raise_for_status()
    assert hint.json()["version"] == first.view()["version"]
    advice = hint.json()["advice"]
    assert {choice["move"] for choice in advice["choices"]} == set(first.view()["legal"])
    assert second.get("/hint").content == hint.content
    assert study(api, "advice", hand="123666").json() == advice
    german = api.http.post("api/study/advice", json={"hand": "123666"}, headers=GERMAN).json()
    assert "Folden" in {choice["name"] for choice in german["choices"]}

    first.post("/resign")
    assert sql(database, "SELECT hinted FROM elements_results ORDER BY seat") == [(1,), (0,)]

    assert first.get("/summary").json()["accuracy"] is None
    assert second.get("/summary").status_code == 409
    line = study(api, "line", hand="123666", move="fold", score=[2, 3]).json()["table"]
    assert (line["score"], line["rounds"][0]["hands"][1]) == ([2, 4], None)
    assert study(api, "line", hand="123666", move="K").json()["key"] == "error.over_limit"

    review = study(api, "review", record=RECORD, round=1, seat=0).json()
    assert [(move["move"], move["advice"]) for move in review["moves"]] == [("P6", advice)]

    puzzle = api.http.get("api/study/puzzles").json()[60]
    route, moves = f"puzzles/{puzzle['id']}", []
    state = start = study(api, route).json()
    while state["status"] == "open":
        moves.append(min(state["wins"], key=state["wins"].get))
        state = study(api, route, moves=" ".join(moves)).json()
    assert (state["status"], state["table"]["winner"]) == ("solved", 0)
    assert (start["theme"], start["ending"]) == (puzzle["theme"], None)
    assert state["ending"] == puzzle["theme"]
    legal = {option["move"] for option in start["table"]["options"] if option["legal"]}
    assert study(api, route, moves=min(legal - set(start["wins"]))).json()["status"] == "failed"
    assert study(api, "puzzles/123666-").json()["key"] == "coach.not_forced"


@pytest.fixture
def jobs(monkeypatch):
    """Notes each job that the pool is given, and refuses it as a full queue would."""
    given = []

    async def full(pool, work, *, priority, seconds, setup):
        given.append((priority, work.args[0]))
        raise UnavailableError("server.engine_busy")

    monkeypatch.setattr(EnginePool, "run", full)
    return given


def engine_requests(api):
    return [
        api.create("novice").get("/hint"),
        study(api, "advice", hand="123666"),
        study(api, "review", record=RECORD, round=2, seat=1),
        study(api, "puzzles/125666-X6D145D"),
    ]


def test_study_waits_behind_moves_and_a_worker_gets_only_a_view(api, jobs):
    assert [answer.status_code for answer in engine_requests(api)] == [503] * 4
    assert [priority.name for priority, _ in jobs] == ["HINT", "HINT", "REVIEW", "HINT"]
    assert {type(view) for _, view in jobs} == {View}


@pytest.fixture
def thoughts(monkeypatch):
    """Answers each job with its number, in place of the engine."""
    given = []

    async def count(pool, work, **_):
        given.append(work)
        return RoundReview(round=1, seat=0, luck=len(given), chances=(), moves=())

    monkeypatch.setattr(EnginePool, "run", count)
    monkeypatch.setattr(service.StudyService, "read_apart", staticmethod(asyncio.to_thread))
    return given


def test_a_review_is_kept_until_the_coach_changes(make_api, any_database, thoughts, monkeypatch):
    def review(api, seat=0, headers=None):
        body = {"record": RECORD, "round": 1, "seat": seat}
        return api.http.post("api/study/review", json=body, headers=headers).json()["luck"]

    monkeypatch.setattr("elements_game.server.study.repository.KEPT_REVIEWS", 3)
    api = make_api(database=any_database)
    assert [review(api), review(api, 1), review(api, 0, GERMAN), review(api)] == [1, 2, 3, 1]
    assert review(make_api(database=any_database)) == 1
    with monkeypatch.context() as upgraded:
        upgraded.setattr(service, "_fingerprint", lambda: "other weights")
        assert review(api) == 4
    assert (review(api, 1), review(api)) == (2, 5)


def test_new_weights_change_the_coachs_fingerprint(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "_PACKAGE", tmp_path)
    (tmp_path / "engine" / "nets").mkdir(parents=True)
    prints = set()
    for weights in (b"old", b"new"):
        (tmp_path / "engine" / "nets" / "weights.npz").write_bytes(weights)
        prints.add(service._fingerprint.__wrapped__())
    assert len(prints) == 2


@pytest.mark.parametrize("letter", ["x", "ö", "\N{GRINNING FACE}", '"'])
def test_a_record_of_1_mb_is_taken_and_one_byte_more_is_not(api, thoughts, letter):
    count, rest = divmod(1_000_000 - len(f"# \n{RECORD}".encode()), len(letter.encode()))
    full = f"# {letter * count}{' ' * rest}\n{RECORD}"

    def statuses(record):
        body = json.dumps({"record": record, "round": 1, "seat": 0})
        review = api.http.post("api/study/review", content=body, headers=JSON)
        return api.http.post("api/study/record", content=record).status_code, review.status_code

    assert statuses(full) == (200, 200)
    assert statuses(f"{full} ") == (413, 422)
    assert study(api, "board", hand="123666", note=full).status_code == 413


def test_records_and_analyses_are_worked_on_beside_the_event_loop(api, thoughts, monkeypatch):
    def watch(module, name):
        work = getattr(module, name)

        def watched(*given):
            with pytest.raises(RuntimeError, match="no running event loop"):
                asyncio.get_running_loop()
            done.append(name)
            return work(*given)

        monkeypatch.setattr(module, name, watched)

    done = []
    for name in ("read_record", "write_record", "seat_view"):
        watch(records, name)
    watch(analysis, "read_line")
    api.http.post("api/study/record", content=RECORD).raise_for_status()
    study(api, "review", record=RECORD, round=1, seat=0).raise_for_status()
    study(api, "analysis", rounds=[{"hand": "123666"}]).raise_for_status()
    assert done == ["read_record", "write_record", "read_record", "seat_view", "read_line"]


def test_a_hand_that_was_never_shown_is_not_made_up(api, thoughts):
    record = (
        "player b: Ben\nhand a: 445666\nhand b: ?\nmoves: P6 D P5 F\nhand a: 123666\nmoves: 6 4"
    )
    assert study(api, "review", record=record, round=1, seat=0).status_code == 200
    refusal = study(api, "review", record=record, round=1, seat=1)
    assert refusal.status_code == 422
    assert refusal.json()["detail"].startswith("The hand of Ben in round 1 was never shown")

    checked = api.http.post("api/study/record", content=record).json()
    assert checked["record"].count("hand b: ?") == 2
    known, unknown = checked["tables"]
    assert (known["hand"], known["rounds"][0]["dealt"]) == ([1, 2, 3, 6, 6], [4, 4, 5, 6, 6, 6])
    assert (unknown["dealt"], unknown["hand"], unknown["rounds"][0]["dealt"]) == ([], [], None)
    assert unknown["counter"] == {"unseen": [], "totals": []}
    for table in (known, unknown):
        first = table["rounds"][0]
        assert (first["hands"], first["totals"]) == ([[4, 4, 6, 6], None], [20, None])


@pytest.mark.parametrize("name", ['"\\ud800"', "\ud800"], ids=["escaped", "bare"])
def test_half_a_surrogate_pair_in_a_name_is_answered(api, thoughts, name):
    record = f"player b: {name}\nhand a: 123666\nhand b: 245566"
    checked = api.http.post("api/study/record", content=record.encode("utf-16", "surrogatepass"))
    assert checked.json()["tables"][0]["names"] == [None, "\ufffd"]
    for text, status in ((record, 200), (f"{record}\nmoves: 6 1", 422)):
        body = json.dumps({"record": text, "round": 1, "seat": 0})
        assert api.http.post("api/study/review", content=body, headers=JSON).status_code == status


@pytest.mark.parametrize(
    ("names", "headers", "said"),
    [("player b: Ben", {}, "P1 by Ben"), ("", {}, "by player b"), ("", GERMAN, "von Spieler b")],
)
def test_a_refusal_names_the_player_as_the_record_does(api, names, headers, said):
    record = f"{names}\nhand a: 123666\nhand b: 245566\nmoves: 6 1"
    refusal = api.http.post("api/study/record", content=record, headers=headers).json()
    assert (refusal["key"], refusal["params"]["line"]) == ("record.at_line", 4)
    assert said in refusal["params"]["reason"]


def test_a_client_may_ask_only_so_often(make_api, jobs):
    api = make_api(lookups_per_minute=4)
    engine_requests(api)
    assert [answer.status_code for answer in engine_requests(api)] == [429] * 4
    assert len(jobs) == 4


def test_there_is_no_hint_between_two_people_for_a_watcher_or_after_the_end(api, jobs):
    for player in (api.friends()[0], api.create("device")):
        refusal = player.get("/hint")
        assert (refusal.status_code, refusal.json()["key"]) == (403, "coach.bots_only")
    player = api.create("novice")
    assert player.with_token(None).get("/hint").status_code == 401
    assert player.with_token("guess").get("/hint").status_code == 403
    player.post("/resign")
    assert player.get("/hint").status_code == 409
    assert jobs == []


def test_the_board_lays_out_either_players_turn(api):
    own = study(api, "board", hand="1 1 2 3 6 6", moves="6, 5", score=[2, 1]).json()
    table = own["table"]
    assert (table["turn"], table["pile"], table["hand"]) == (0, [6, 5], [1, 1, 2, 3, 6])
    assert (table["score"], own["replies"]) == ([2, 1], [])
    theirs = study(api, "board", hand="112366", moves="6 5 2 F", starter=0).json()
    assert theirs["replies"] == ["P2", "P3", "P4", "P5", "P6", "D", "X"]
    assert not any(option["legal"] for option in theirs["table"]["options"])
    assert study(api, "advice", hand="112366", moves="6", starter=0).status_code == 422


def test_an_impossible_position_is_explained_in_the_readers_language(api):
    body = {"hand": "112366", "moves": "6 1", "starter": 0}
    english, german = (
        api.http.post("api/study/board", json=body, headers=headers) for headers in ({}, GERMAN)
    )
    assert english.status_code == 422
    assert english.json()["detail"].startswith("Move 2 (P1, the opponent's)")
    assert german.json()["key"] == "coach.their_move"
    assert german.json()["params"]["reason"] != english.json()["params"]["reason"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_record_is_read_as_it_was_saved_and_shows_a_folded_rounds_hands(api, encoding):
    checked = api.http.post("api/study/record", content=RECORD.encode(encoding)).json()
    assert checked["record"].startswith("format: elements 1\nplayer a: Nörth")
    table = checked["tables"][1]
    assert (table["names"], table["winner"], table["round"]) == (["Nörth", None], None, 2)
    assert table["rounds"][0]["hands"] == [[1, 2, 3, 6, 6], [2, 4, 5, 5, 6, 6]]


@pytest.mark.parametrize(
    ("content", "status", "said"),
    [
        (RECORD.replace("P6 F", "P6 P1"), 422, "Line 4: You have no 1 in your hand (move 2"),
        ("format: elements 1", 422, "no round 1"),
        ("", 422, "record"),
        ("#" * 1_000_001, 413, "at most"),
    ],
    ids=["illegal", "no round", "empty", "large"],
)
def test_a_bad_record_is_refused(api, content, status, said):
    refusal = api.http.post("api/study/record", content=content)
    assert refusal.status_code == status
    assert said in refusal.json()["detail"]


def test_a_round_that_the_record_lacks_is_refused(api):
    assert study(api, "review", record=RECORD, round=3, seat=0).json()["key"] == "coach.no_round"


def test_a_tutorial_step_offers_only_its_move(api):
    for step in api.http.get("api/study/tutorial").json():
        offered = [option["move"] for option in step["table"]["options"] if option["legal"]]
        assert offered == ([step["move"]] if step["move"] else [])


def test_the_server_itself_never_loads_the_engine():
    code = "import sys, elements_game.server.app; print({'numba', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_thinking_longer_waits_behind_moves_and_hints_and_only_two_may_wait():
    class Pool:
        async def run(self, job, *, priority, **_):
            await released.wait()
            return priority

    async def ask():
        study = service.StudyService(Pool(), None)
        jobs = [asyncio.create_task(study.think_longer(None)) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(UnavailableError):
            await study.think_longer(None)
        released.set()
        return [*await asyncio.gather(*jobs), await study.think_longer(None)]

    released = asyncio.Event()
    assert asyncio.run(ask()) == [Priority.REVIEW] * 3
