"""Reviews in the background, the mistakes that come back, and solved marks."""

import asyncio
import time
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from elements_game import Move, View
from elements_game.coach.coach import Coach
from elements_game.coach.course.drills import shipped_drills
from elements_game.coach.course.questions import DrillKind, Question, read_question
from elements_game.coach.puzzles import shipped_puzzles
from elements_game.server.errors import EngineError
from elements_game.server.progress import backlog, repository
from elements_game.server.workers.pool import EnginePool, Priority
from elements_game.study.progress import jobs
from elements_game.study.progress.model import Findings, Turn, Verdict

# Seat 0 folds the first round, and seat 1, who starts it, the second.
TWO_ROUNDS = "P6 P6 F P5 P1 F"
ON_SQLITE, ON_POSTGRESQL = (
    pytest.mark.parametrize("any_database", [name], indirect=True)
    for name in ("sqlite", "postgresql")
)


class Engine:
    """Stands in for the workers: a fold is rare and loses a point, and any other move a tenth."""

    def __init__(self):
        self.asked, self.held, self.broken = [], False, False

    async def run(self, job, priority, **_):
        assert priority is Priority.IDLE
        self.asked += job.args
        while self.held:
            await asyncio.sleep(0.01)
        if self.broken:
            raise EngineError("server.engine_failed")
        if job.func is jobs.luck:
            return 0.05
        view, move = job.args[0]
        drill = Question(DrillKind.DECIDE, view).id
        verdict = Verdict(1, "fold", drill) if move is Move.FOLD else Verdict(0.1, "race")
        return verdict._replace(shares=(("fold", 0.01),))


@pytest.fixture
def engine(monkeypatch):
    engine = Engine()
    monkeypatch.setattr(EnginePool, "run", staticmethod(engine.run))
    return engine


@pytest.fixture
def start(make_api, any_database, engine):
    return partial(make_api, database=any_database, lookups_per_minute=10**6, review_backlog=100)


@pytest.fixture
def api(start):
    return start()


@pytest.fixture
def settled(wait_for):
    def progress(person):
        def look():
            found = person.get("/progress")
            return time.sleep(0.1) if found["waiting"] else found

        return wait_for(look)

    return progress


def play(first, second, moves=TWO_ROUNDS):
    seats = first.meet(second)
    for move in moves.split():
        seats[seats[0].view()["turn"]].move(move)
    seats[1].post("/resign").raise_for_status()
    return seats


@ON_SQLITE
def test_each_player_gets_their_own_moves_judged_by_their_own_view(
    engine, ada, bo, settled, wait_for
):
    own, _ = play(ada, bo)
    # Nobody has to ask for it.
    wait_for(lambda: len(engine.asked) == 12)
    slips = {"fold": {"moves": 1, "points_lost": 1}, "race": {"moves": 2, "points_lost": 0.2}}
    for person in (ada, bo):
        progress = settled(person)
        [match] = progress["matches"]
        assert (match["id"], match["moves"], match["points_lost"]) == (own.id, 3, 1.2)
        assert (match["luck"], match["slips"]) == (0.15, slips)
        assert progress["weaknesses"] == [{"theme": "race", **slips["race"]}]
    assert [each["id"] for each in ada.get("/mistakes")] == ["decide-123666-66"]
    assert [each["id"] for each in bo.get("/mistakes")] == ["decide-245566-51-1-0-6"]
    assert {type(each.view if isinstance(each, Turn) else each) for each in engine.asked} == {View}


@ON_SQLITE
def test_a_mistake_comes_back_until_it_is_got_right(ada, bo, settled):
    play(ada, bo), play(ada, bo, "P1 P2 F")
    progress = settled(ada)
    assert progress["mistakes"] == 2
    assert [each["theme"] for each in progress["weaknesses"]] == ["fold", "race"]
    first, second = ada.get("/mistakes")

    def answer(person, right):
        person.ask("POST", "me/mistakes", id=first["id"], right=right).raise_for_status()
        return ada.get("/mistakes")

    assert answer(bo, True) == [first, second]
    assert answer(ada, False) == [second, first]
    assert answer(ada, True) == answer(ada, True) == [second]


@ON_SQLITE
def test_a_review_outlives_its_server_and_counts_once(
    start, engine, person, clock, settled, wait_for
):
    first, engine.held = start(), True
    ada = person(first, "Ada")
    seat = ada.begin("random")
    seat.move("F"), seat.post("/resign")
    wait_for(lambda: engine.asked)
    first.stop()
    ada.api, engine.held = start(), False
    database = ada.api.wiring.database
    assert ada.api.run(database.read, partial(backlog.next_due, now=clock.now)) is None
    clock.now += 1
    [match] = settled(ada)["matches"]

    ada.ask("POST", "me/mistakes", id=ada.get("/mistakes")[0]["id"], right=True)
    late = Findings(1, [Verdict(2, "fold", "decide-123666-")])
    ada.api.run(database.write, lambda db: repository.store(db, ada.id, seat.id, late))
    assert (settled(ada)["matches"], ada.get("/mistakes")) == ([match], [])


@ON_POSTGRESQL
def test_two_servers_share_the_work(start, engine, ada, bo, settled):
    start()
    for _ in range(3):
        play(ada, bo, "P6 F")
    assert len(settled(ada)["matches"]) == len(settled(bo)["matches"]) == 3
    assert sum(isinstance(each, Turn) for each in engine.asked) == 6


@ON_SQLITE
def test_a_match_that_keeps_failing_is_given_up(engine, ada, bo, clock, wait_for):
    engine.broken = True
    play(ada, bo, "P6 F")

    def given_up():
        time.sleep(0.05)
        clock.now += 1
        return ada.get("/progress")["waiting"] == 0

    wait_for(given_up)
    assert ada.get("/progress")["matches"] == []


@ON_SQLITE
def test_the_line_is_bounded_and_fair_and_the_profile_makes_up_for_it(
    start, any_database, engine, person, clock, sql, settled, wait_for, monkeypatch
):
    monkeypatch.setattr(EnginePool, "is_idle", False)
    api = start(review_backlog=4)
    ada, bo, cy, di = (person(api, name) for name in ("Ada", "Bo", "Cy", "Di"))
    early, _ = play(cy, di, "P6 F")
    for _ in range(3):
        clock.now += 1
        latest, _ = play(ada, bo, "P6 F")
    line = partial(sql, any_database, "SELECT match_id FROM elements_performances")
    wait_for(lambda: sorted(line()) == sorted([(early.id,), (latest.id,)] * 2))
    monkeypatch.setattr(EnginePool, "is_idle", True)
    assert len(settled(ada)["matches"]) == 3


@ON_POSTGRESQL
def test_an_adopted_match_is_reviewed_but_none_on_one_device(api, ada, settled):
    north, south = api.friends()
    north.move("P6"), south.post("/resign")
    ada.ask("POST", "me/seats", matches=[{"id": north.id, "token": north.token}])
    shared = ada.begin("device")
    shared.move("P6"), shared.post("/resign").raise_for_status()
    assert [match["id"] for match in settled(ada)["matches"]] == [north.id]


@ON_SQLITE
def test_mistakes_go_with_their_match_and_its_figures_stay(ada, bo, settled):
    own, theirs = play(ada, bo)
    settled(ada), settled(bo)
    own.delete().raise_for_status()
    assert [settled(each)["mistakes"] for each in (ada, bo)] == [0, 1]
    assert [settled(each)["matches"][0]["kept"] for each in (ada, bo)] == [False, True]
    theirs.delete().raise_for_status()
    assert bo.get("/mistakes") == []


@ON_POSTGRESQL
def test_download_backup_and_removal_cover_it_all(
    elements, make_api, any_database, tmp_path, engine, ada, bo, sql, settled, wait_for
):
    play(ada, bo)
    ada.ask("POST", "me/solved", lessons=["race"])
    kept = {"matches": settled(ada)["matches"], "mistakes": ada.get("/mistakes")}
    downloaded = ada.get("/download")["features"]["progress"]
    assert [len(cases) for cases in downloaded.pop("cases").values()] == [3]
    assert downloaded == kept | {"solved": {"lessons": ["race"]}}

    elements("backup", tmp_path / "copy.db", "--database", any_database)
    copy = make_api(database=f"sqlite:///{tmp_path / 'copy.db'}")
    download = copy.http.get("api/me/download", headers={"Authorization": f"Bearer {ada.token}"})
    assert download.json()["features"] == ada.get("/download")["features"]

    settled(bo)
    engine.held, engine.asked = True, []
    play(ada, bo, "P1 P2 F")
    wait_for(lambda: engine.asked)
    elements("remove", "--database", any_database, "--player", ada.id)
    bo.ask("DELETE", "me").raise_for_status()
    for table in ("performances", "mistakes", "solved"):
        assert sql(any_database, f"SELECT * FROM elements_{table}") == []


@pytest.fixture
def fold_habit(wait_for):
    def read(asker, other):
        def look():
            found = asker.get(f"/opponents/{other.id}/habits")
            return time.sleep(0.05) if found["waiting"] else found["habits"][0]

        return wait_for(look)

    return read


def test_a_friend_is_read_only_from_the_matches_of_the_two(api, ada, bo, person, fold_habit, clock):
    cy = person(api, "Cy")
    assert fold_habit(ada, ada)["cases"] == 0
    ada.meet(bo)
    for stranger in (bo.id, "nobody"):
        assert ada.ask("GET", f"me/opponents/{stranger}/habits").status_code == 404
    play(bo, cy, "P1 P2 F")
    first, _ = play(ada, bo, "P6 F " * 2)
    assert fold_habit(ada, bo)["verdict"] is None
    clock.now += 1
    second, _ = play(ada, bo, "P6 F " * 4)
    example = {"match_id": second.id, "round": 1, "moves": 2}
    counts = {"kind": "fold", "cases": 6, "made": 6, "expected": 0.06}
    assert fold_habit(ada, bo) == counts | {"verdict": "more", "example": example}
    assert [fold_habit(each, bo)["cases"] for each in (bo, cy)] == [8, 2]
    assert {each["id"] for each in bo.get("/profile")["opponents"]} == {ada.id, cy.id}
    second.delete().raise_for_status()
    assert fold_habit(ada, bo)["example"]["match_id"] == first.id
    bo.ask("DELETE", "me").raise_for_status()
    assert ada.ask("GET", f"me/opponents/{bo.id}/habits").status_code == 404


@ON_SQLITE
def test_a_review_without_cases_is_read_again_and_keeps_its_figures(
    api, any_database, ada, bo, sql, settled, fold_habit, engine
):
    (_, theirs), _ = play(ada, bo), play(ada, bo)
    settled(ada), settled(bo)
    sql(any_database, "UPDATE elements_performances SET cases = NULL, points_lost = 7")
    sql(any_database, "DELETE FROM elements_mistakes")
    theirs.delete().raise_for_status()
    before = settled(bo)
    engine.held = True
    assert ada.get(f"/opponents/{bo.id}/habits")["waiting"] == 1
    api.run(api.wiring.database.write, lambda db: backlog.drop(db, backlog.excess(db, 0)))
    assert settled(bo) == before
    engine.held = False
    assert fold_habit(ada, bo)["cases"] == 3
    assert settled(bo) == before


@ON_POSTGRESQL
def test_solved_marks_are_joined_and_keep_a_player_from_expiring(api, ada, bo, clock):
    puzzle, drill = shipped_puzzles()[0].id, next(iter(shipped_drills()))
    ada.ask("POST", "me/solved", puzzles=[puzzle, "made-up"], lessons=["race"])
    both = {"puzzles": [puzzle], "drills": [drill], "lessons": ["fold", "race"], "daily": []}
    assert ada.ask("POST", "me/solved", drills=[drill], lessons=["fold", "race"]).json() == both
    assert not any(bo.ask("POST", "me/solved", lessons=[puzzle]).json().values())
    clock.now += 31 * 86_400
    api.run(api.wiring.players.remove_idle)
    assert [each.ask("GET", "me").status_code for each in (ada, bo)] == [200, 403]


def test_a_player_keeps_the_first_result_of_each_real_day(ada, clock):
    today = datetime.fromtimestamp(clock.now, UTC).date()
    first, *_ = days = [f"{today + timedelta(ahead)}_01111_60" for ahead in (0, 1, 3, -2000)]
    ada.ask("POST", "me/solved", daily=[first])
    again = [f"{today}_00000_60", f"{today - timedelta(1)}_2_0", *days]
    joined = ada.ask("POST", "me/solved", daily=again, lessons=["tutorial"]).json()
    assert (joined["daily"], joined["lessons"]) == (days[:2], ["tutorial"])


def test_the_coach_turns_a_folded_sure_win_into_a_drill(monkeypatch):
    coach, score = Coach(effort=0.02), (1, 3)
    monkeypatch.setattr("elements_game.coach.coach.shared_coach", lambda effort=1: coach)
    puzzle = shipped_puzzles()[0].view
    view = View.from_moves(puzzle.dealt, puzzle.moves, score=score, target=6)
    advice = coach.advise(view)
    assert jobs.judge(Turn(view, Move.parse(advice.move)))[:3] == (0, None, None)
    verdict = jobs.judge(Turn(view, Move.FOLD))
    question = read_question(verdict.drill)
    assert verdict.points_lost > 1 and verdict.theme
    assert dict(verdict.shares)["fold"] == 0
    assert (question.view, question.right_by(advice)) == (view, ("on",))
    assert -1 < jobs.luck(View.from_moves(view.dealt, score=score, target=6)) < 1
