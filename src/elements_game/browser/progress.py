"""The routes of progress, and the reviews that are made while nothing else is to be done."""

from collections.abc import Iterable

from elements_game.browser import keeping
from elements_game.browser.desk import BrowserDesk
from elements_game.browser.entries import KeptMatch, Marks, Result, Retry, Review
from elements_game.browser.store import Store
from elements_game.coach.advice import DIGITS
from elements_game.rules.seat import Seat
from elements_game.study.desk import Routes
from elements_game.study.progress import jobs, views
from elements_game.study.progress.habits import habits_of
from elements_game.study.progress.model import Case, Findings, Verdict, own_rounds
from elements_game.study.progress.schemas import (
    Habits,
    Mistake,
    MistakeAnswer,
    Performance,
    Progress,
    Solved,
)
from elements_game.table.refusals import NotFoundError

routes = Routes()


def waiting(store: Store) -> list[Result]:
    """Those of the latest matches that have no review yet, the latest first."""
    kept = (result for result in store.all(Result).values() if result.id in store.all(KeptMatch))
    latest = sorted(kept, key=lambda result: -result.ended_at)[: views.MOST_WAITING]
    return [result for result in latest if result.id not in store.all(Review)]


async def review(desk: BrowserDesk, result: Result) -> None:
    """Review a match, unless another tab does so first or it is removed meanwhile."""
    rounds = own_rounds(keeping.get(desk.store, result.id).game, Seat.A)
    found = await jobs.review(rounds, desk.think)
    if result in waiting(desk.store):
        luck, verdicts = round(found.luck, DIGITS), tuple(each[:3] for each in found.verdicts)
        desk.store.put(Review(result.id, result.ended_at, luck, verdicts, tuple(found.cases)))


@routes.get("/api/me/progress")
async def show_progress(desk: BrowserDesk) -> Progress:
    desk.player()
    store = desk.store
    latest = [each for each in _latest_reviews(store) if each.verdicts][: views.CHARTED]
    matches = [_performance(each, each.id in store.all(KeptMatch)) for each in reversed(latest)]
    return views.progress_of(
        matches, waiting=len(waiting(store)), mistakes=len(_open(store)), reviewing=True
    )


@routes.get("/api/me/opponents/{id}/habits")
async def show_habits(id: str, desk: BrowserDesk) -> Habits:
    if id != desk.player().id:
        raise NotFoundError("progress.never_met")
    latest = _latest_reviews(desk.store)[: views.CHARTED]
    cases = {review.id: [Case(*each) for each in review.cases] for review in latest}
    return habits_of(cases, desk.store.all(KeptMatch), len(waiting(desk.store)))


@routes.get("/api/me/mistakes")
async def list_mistakes(desk: BrowserDesk) -> list[Mistake]:
    desk.player()
    return _open(desk.store)


@routes.post("/api/me/mistakes", status=204)
async def answer_mistake(asked: MistakeAnswer, desk: BrowserDesk) -> None:
    desk.player()
    if any(mistake["id"] == asked.id for mistake in _open(desk.store)):
        now = desk.clock()
        join_retry(desk.store, Retry(asked.id, *((now, 0) if asked.right else (0, now))))


@routes.post("/api/me/solved")
async def join_solved(asked: Solved, desk: BrowserDesk) -> Solved:
    desk.player()
    join_marks(desk, views.marks_in(asked))
    return views.as_solved(_marks(desk.store))


def join_retry(store: Store, retry: Retry) -> None:
    """The later of each time counts."""
    known = store.all(Retry).get(retry.id, retry)
    right_at, missed_at = max(known.right_at, retry.right_at), max(known.missed_at, retry.missed_at)
    store.put(Retry(retry.id, right_at, missed_at))


def join_marks(desk: BrowserDesk, marks: Iterable[views.Mark]) -> None:
    """Add those that are admitted."""
    kept = _marks(desk.store)
    if new := views.admitted(marks, kept, desk.clock()):
        for collection, items in vars(views.as_solved(kept | new)).items():
            desk.store.put(Marks(collection, items))


def _marks(store: Store) -> set[views.Mark]:
    return {(marks.id, item) for marks in store.all(Marks).values() for item in marks.items}


def _latest_reviews(store: Store) -> list[Review]:
    return sorted(store.all(Review).values(), key=lambda each: (-each.ended_at, each.id))


def _performance(review: Review, kept: bool) -> Performance:
    found = Findings(review.luck, [Verdict(*each) for each in review.verdicts])
    return {
        "id": review.id,
        "kept": kept,
        "ended_at": int(review.ended_at),
        "moves": len(found.verdicts),
        "points_lost": found.points_lost,
        "luck": found.luck,
        "slips": {
            theme: {"moves": moves, "points_lost": lost}
            for theme, (moves, lost) in found.slips.items()
        },
    }


def _open(store: Store) -> list[Mistake]:
    """The dearest of the latest match first. One that was missed again waits behind the rest."""
    ranked: dict[str, tuple[tuple[float, float, float, str], Mistake]] = {}
    for review in _latest_reviews(store):
        if len(ranked) >= views.MOST_MISTAKES:
            break
        for lost, theme, drill in review.verdicts if review.id in store.all(KeptMatch) else ():
            retry = store.all(Retry).get(drill or "", Retry(""))
            if drill and retry.right_at < review.ended_at:
                missed_at = retry.missed_at if retry.missed_at > retry.right_at else 0
                mistake: Mistake = {
                    "id": drill,
                    "match_id": review.id,
                    "made_at": int(review.ended_at),
                    "theme": theme,
                    "points_lost": lost,
                }
                ranked.setdefault(drill, ((missed_at, -review.ended_at, -lost, drill), mistake))
    return [mistake for _, mistake in sorted(ranked.values())][: views.MOST_MISTAKES]
