"""All that the worker calls. Each call takes and gives JSON, and makes at most one search.

An answer's `writes` must be stored before it is shown. If that fails, `load` takes the old
values back. `needs_engine` and `again` mean that the same is to be asked again: the first once
NumPy and the engine are there, the second once whatever is more urgent has had its turn.
"""

import json
import time
from collections.abc import Callable, Coroutine
from dataclasses import fields
from random import Random, SystemRandom
from traceback import print_exc
from typing import Any

from elements_game.browser import routing
from elements_game.browser.desk import BrowserDesk, Reviews
from elements_game.browser.entries import Review
from elements_game.browser.steps import NeedsEngineError
from elements_game.browser.store import Store
from elements_game.browser.turns import Turns
from elements_game.locales import LANGUAGES
from elements_game.rules.errors import ElementsError
from elements_game.study.desk import in_words
from elements_game.table.refusals import RefusedError, why

Answer = dict[str, Any]
Work = Coroutine[None, None, Answer]

_MOST_PAUSED = 32


class Backend:
    """One tab's back end. `rng` and `clock` are for tests."""

    def __init__(self, *, rng: Random | None = None, clock: Callable[[], float] = time.time):
        self._rng, self._clock = rng or SystemRandom(), clock
        self._store, self._turns = Store(), Turns()
        self._reviews: Reviews = {}
        self._paused: dict[str, Work] = {}
        self._reviewing: Work | None = None

    def load(self, text: str) -> None:
        """Take stored texts by key: all of them at the start, and later those that have changed."""
        self._store.load(json.loads(text))

    def answer(self, text: str) -> str:
        """Answer a `routing.Asked` with its `status`, `body` and `writes`."""
        work = self._paused.pop(text, None) or self._answer(json.loads(text))
        if answer := self._step(work):
            return _write(answer)
        self._paused[text] = work
        # A page that was left never asks again.
        if len(self._paused) > _MOST_PAUSED:
            self._paused.pop(next(iter(self._paused))).close()
        return _write({"again": True})

    def work(self, text: str) -> str:
        """One step for the bot of the open `match`, or else, if `reviews`, of a review.

        The answer says whether it has `worked`, and has `writes`.
        """
        wanted = json.loads(text)
        answer = self._step(self._take_turn(wanted["match"])) or {}
        if wanted["reviews"] and not (answer.get("worked") or answer.get("needs_engine")):
            work, self._reviewing = self._reviewing or self._review(), None
            if not (answer := self._step(work) or {}):
                self._reviewing, answer = work, {"worked": True}
        return _write({"worked": False, "writes": {}} | answer)

    def _step(self, work: Work) -> Answer | None:
        """None if the work has paused. Work that fails changes nothing."""
        try:
            work.send(None)
        except StopIteration as done:
            return {**done.value, "writes": self._store.take_writes()}
        except NeedsEngineError:
            return {"needs_engine": True}
        except ElementsError as error:
            return _refusal(error.status if isinstance(error, RefusedError) else 422, error)
        except Exception:
            print_exc()
            return _refusal(500, ElementsError("server.crashed"))
        finally:
            self._store.undo()
        return None

    def _desk(self, language: str | None = None) -> BrowserDesk:
        self._store.check_format()
        language = language if language in LANGUAGES else LANGUAGES[0]
        return BrowserDesk(self._store, self._rng, self._clock, self._reviews, language)

    async def _answer(self, asked: routing.Asked) -> Answer:
        desk = self._desk(asked.get("language"))
        with in_words(desk.language):
            route, arguments = routing.arguments(asked, desk)
            body = await route.answer(**arguments)
        return {"status": route.status, "body": json.loads(body) if route.writes else body}

    async def _take_turn(self, match_id: str | None) -> Answer:
        return {"worked": bool(match_id and self._turns.step(self._desk(), match_id))}

    async def _review(self) -> Answer:
        from elements_game.browser import progress

        desk = self._desk()
        for result in progress.waiting(self._store)[:1]:
            try:
                await progress.review(desk, result)
            except NeedsEngineError:
                raise
            except Exception:
                # It is given up, so that it cannot stop the line.
                print_exc()
                if result in progress.waiting(self._store):
                    self._store.put(Review(result.id, result.ended_at, luck=0, verdicts=()))
            return {"worked": True}
        return {"worked": False}


def _refusal(status: int, error: ElementsError) -> Answer:
    return {"status": status, "body": why(error), "writes": {}}


def _write(answer: Answer) -> str:
    return json.dumps(answer, default=_fields_of, separators=(",", ":"))


def _fields_of(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
