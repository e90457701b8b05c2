"""Serve the table of study routes, which a browser's worker reads too."""

import asyncio
import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute

from elements_game.coach.review import RoundReview
from elements_game.rules.view import View
from elements_game.server.http.limits import Rate
from elements_game.server.http.pages import language_of
from elements_game.server.http.requests import LongTextRoute, client_of
from elements_game.server.matches.access import BY_ID, AtSeat
from elements_game.server.matches.service import MatchService
from elements_game.server.study.service import StudyService
from elements_game.study.desk import Desk, Route, in_words
from elements_game.study.jobs import load_coach
from elements_game.study.routes import routes
from elements_game.table.match import Seated

T = TypeVar("T")

LARGE_BODIES = {route.path: route.largest for route in routes if route.largest}

_FILE = {"requestBody": {"content": {"text/plain": {"schema": {"type": "string"}}}}}


class _Desk:
    """A request that takes more than a moment counts against `lookups`, once."""

    def __init__(
        self, request: Request, study: StudyService, matches: MatchService, lookups: Rate
    ) -> None:
        self.language, self._client = language_of(request), client_of(request)
        self._study, self._matches, self._lookups, self._counted = study, matches, lookups, False

    async def think(self, job: Callable[[], T], setup: Callable[[], None] = load_coach) -> T:
        self._count()
        return await self._study.think(job, setup)

    async def think_longer(self, job: Callable[[int], T], effort: int) -> T:
        self._count()
        return await self._study.think_longer(partial(job, effort))

    async def review(self, view: View, number: int) -> RoundReview:
        self._count()
        return await self._study.review(view, number, self.language)

    async def read(self, work: Callable[[], T], size: int = 0) -> T:
        self._count()
        return await self._study.read(work, size)

    async def load(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def note_hint(self, at: Seated) -> None:
        await self._matches.note_hint(*at)

    def _count(self) -> None:
        if not self._counted:
            self._lookups.spend(self._client)
        self._counted = True


def study_routes(study: StudyService, matches: MatchService, lookups: Rate) -> APIRouter:
    """Every route of the table."""
    router = APIRouter()
    for route in routes:
        _add(router, route, lambda request: _Desk(request, study, matches, lookups))
    return router


def _add(router: APIRouter, route: Route, desk_for: Callable[[Request], Desk]) -> None:
    declared = inspect.signature(route.answer)
    kinds = {name: each.annotation for name, each in declared.parameters.items()}
    takes_file = kinds.get("asked") is bytes

    @wraps(route.answer)
    async def endpoint(request: Request, **given: Any) -> Any:
        if "desk" in kinds:
            given["desk"] = desk_for(request)
        if takes_file:
            given["asked"] = await request.body()
        with in_words(language_of(request)):
            answer = await route.answer(**given)
        return Response(answer, media_type="application/json") if route.writes else answer

    # FastAPI reads from the signature what it is to parse.
    parsed = [
        each.replace(annotation=AtSeat if name == "at" else kinds[name], kind=each.KEYWORD_ONLY)
        for name, each in declared.parameters.items()
        if name != "desk" and kinds[name] is not bytes
    ]
    request = inspect.Parameter("request", inspect.Parameter.KEYWORD_ONLY, annotation=Request)
    vars(endpoint)["__signature__"] = declared.replace(parameters=[request, *parsed])
    router.add_api_route(
        route.path,
        endpoint,
        methods=[route.method],
        status_code=route.status,
        response_model=route.writes or declared.return_annotation,
        include_in_schema=route.public,
        openapi_extra=BY_ID if "at" in kinds else _FILE if takes_file else None,
        route_class_override=LongTextRoute if route.largest and not takes_file else APIRoute,
    )
