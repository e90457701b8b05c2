"""The one table of study routes, and what a back end lends them.

A route is a function whose parameters say what it takes: `asked` is the body, `at` the request's
seat in the match of its address, `desk` the back end, and any other a part of the address.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

from elements_game.coach.review import RoundReview
from elements_game.rules.errors import ElementsError
from elements_game.rules.view import View
from elements_game.study.jobs import load_coach
from elements_game.table.match import Seated

T = TypeVar("T")
Answering = Callable[..., Awaitable[Any]]
A = TypeVar("A", bound=Answering)


class Desk(Protocol):
    """A back end, as one request sees it. A server may hand a job to another process."""

    language: str

    async def think(self, job: Callable[[], T], setup: Callable[[], None] = load_coach) -> T:
        """Have the engine do a job, after the bots' moves and once `setup` has run."""

    async def think_longer(self, job: partial[T], effort: int) -> T:
        """The same behind all hints, for a job whose first argument is a view.

        It is given as much of the effort as is allowed here.
        """

    async def review(self, view: View, number: int) -> RoundReview:
        """Have a round reviewed, after every other job."""

    async def read(self, work: Callable[[], T], size: int = 0) -> T:
        """Do work that needs no engine, and grows with a text of this size."""

    async def load(self, work: Callable[[], T]) -> T:
        """Do work that is slow only the first time, such as reading what is shipped."""

    async def note_hint(self, at: Seated) -> None:
        """Have the match's result say that the coach has advised this seat."""


class Route(NamedTuple):
    """`largest` lets a body pass the usual limit. A route that writes JSON itself says what."""

    method: str
    path: str
    answer: Answering
    public: bool = True
    largest: int | None = None
    writes: type | None = None
    status: int = 200


class Routes(list[Route]):
    """Routes, gathered by decorators."""

    def get(self, path: str, **more: Any) -> Callable[[A], A]:
        return self.on("GET", path, **more)

    def post(self, path: str, **more: Any) -> Callable[[A], A]:
        return self.on("POST", path, **more)

    def on(self, method: str, path: str, **more: Any) -> Callable[[A], A]:
        def add(answer: A) -> A:
            self.append(Route(method, path, answer, **more))
            return answer

        return add


@contextmanager
def in_words(language: str) -> Iterator[None]:
    """A refusal's values are sent as plain ones, so a reason inside a reason is translated here."""
    try:
        yield
    except ElementsError as error:
        for name, value in error.params.items():
            if isinstance(value, ElementsError):
                error.params[name] = value.text(language)
        raise
