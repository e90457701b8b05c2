"""Download what the browser keeps, and load it in another. Loading twice doubles nothing."""

import json
from dataclasses import dataclass, replace
from typing import Any

from elements_game.bots import BOT_NAMES
from elements_game.browser import keeping, progress
from elements_game.browser.desk import BrowserDesk
from elements_game.browser.entries import (
    FORMAT,
    KeptMatch,
    Marks,
    OwnPlayer,
    Result,
    Retry,
    Review,
)
from elements_game.coach.course.questions import read_question
from elements_game.coach.themes import Theme
from elements_game.rules.errors import ElementsError
from elements_game.study.desk import Routes
from elements_game.table.fields import TypedDict
from elements_game.table.match import ID_PATTERN
from elements_game.table.occupants import tidy_name
from elements_game.table.reading import read

_FILE = "elements browser"
# Ten thousand reviewed matches take about that.
_LARGEST_FILE = 20_000_000

routes = Routes()


@dataclass(frozen=True)
class _Carried:
    player: OwnPlayer
    matches: list[KeptMatch]
    results: list[Result]
    reviews: list[Review]
    retries: list[Retry]
    solved: list[Marks]


class Loaded(TypedDict):
    """How many matches were new."""

    matches: int


@routes.get("/api/me/download")
async def download_player(desk: BrowserDesk) -> dict[str, Any]:
    """An unfinished match stays behind, since the file would show the other hand."""
    store = desk.store
    carried = _Carried(
        desk.player(),
        [_alone(kept) for kept in store.all(KeptMatch).values() if kept.over],
        [*store.all(Result).values()],
        [*store.all(Review).values()],
        [*store.all(Retry).values()],
        [*store.all(Marks).values()],
    )
    return {"format": f"{_FILE} {FORMAT}", **vars(carried)}


@routes.post("/api/me/load", largest=_LARGEST_FILE)
async def load_player(asked: bytes, desk: BrowserDesk) -> Loaded:
    """Join a downloaded file with what is here. A file with any fault changes nothing."""
    store, carried = desk.store, _read_file(asked)
    theirs = carried.player
    own = desk.ensure_player(theirs.name)
    created_at = min(own.created_at, theirs.created_at)
    store.put(replace(own, name=own.name or tidy_name(theirs.name), created_at=created_at))
    matches = {each.id: each for each in carried.matches if each.id not in store.all(KeptMatch)}
    results = [each for each in carried.results if each.id not in store.all(Result)]
    reviews = [each for each in carried.reviews if each.id not in store.all(Review)]
    try:
        for entry in (*map(_checked, matches.values()), *results, *map(_checked_review, reviews)):
            store.put(entry)
    except ValueError:
        raise ElementsError("browser.file_damaged") from None
    for retry in carried.retries:
        progress.join_retry(store, retry)
    progress.join_marks(desk, ((each.id, item) for each in carried.solved for item in each.items))
    return {"matches": len(matches)}


def _read_file(data: bytes) -> _Carried:
    try:
        values = json.loads(data)
        name, _, number = values["format"].rpartition(" ")
        newer = int(number) > FORMAT
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        cut_off = _FILE.encode() in data[:100]
        raise ElementsError("browser.file_damaged" if cut_off else "browser.not_a_file") from None
    if name != _FILE:
        raise ElementsError(
            "browser.servers_file" if name == "elements player" else "browser.not_a_file"
        )
    if newer:
        raise ElementsError("browser.newer")
    try:
        carried = read(_Carried, values)
    except ElementsError:
        raise ElementsError("browser.file_damaged") from None
    if not {each.bot for each in carried.results} <= set(BOT_NAMES):
        raise ElementsError("browser.file_damaged")
    return carried


def _alone(kept: KeptMatch) -> KeptMatch:
    return replace(kept, rematch=None, rematch_of=None)


def _checked(kept: KeptMatch) -> KeptMatch:
    """Raises ValueError unless it is a finished match."""
    known = ID_PATTERN.fullmatch(kept.id) and kept.bot in (None, *BOT_NAMES)
    if not (known and kept.over and keeping.unpack(kept).result):
        raise ValueError
    return replace(_alone(kept), names=(tidy_name(kept.names[0]), tidy_name(kept.names[1])))


def _checked_review(review: Review) -> Review:
    """Raises ValueError for a theme or a drill that there is not."""
    for _, theme, drill in review.verdicts:
        if theme:
            Theme(theme)
        if drill:
            read_question(drill)
    return review
