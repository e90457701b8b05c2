"""Find a request's route, and read its arguments as a server does."""

import re
from base64 import b64decode
from collections.abc import Iterator
from functools import cache
from inspect import Parameter, signature
from typing import Any, NotRequired
from urllib.parse import parse_qsl, unquote

from elements_game.browser import history, matches
from elements_game.browser.desk import BrowserDesk
from elements_game.study.desk import Route
from elements_game.table.fields import TypedDict
from elements_game.table.reading import read
from elements_game.table.refusals import NotFoundError, TooLargeError


class Asked(TypedDict):
    """A request. `path` is below `api/`, and a file's `body` is in Base64."""

    method: str
    path: str
    language: NotRequired[str]
    without_player: NotRequired[bool]
    seat: NotRequired[int | None]
    body: NotRequired[Any]


def all_routes() -> Iterator[Route]:
    """Each module is imported when the earlier ones have no such route, so a match starts soon."""
    yield from matches.routes
    yield from history.routes
    from elements_game.browser import facts, progress

    yield from progress.routes
    yield from facts.routes
    from elements_game.study.routes import routes as study

    yield from study
    from elements_game.browser import carrying

    yield from carrying.routes


def arguments(asked: Asked, desk: BrowserDesk) -> tuple[Route, dict[str, Any]]:
    """The route and what it is called with. Raises ElementsError."""
    path, _, query = f"/api/{asked['path']}".partition("?")
    for route in all_routes():
        if route.method == asked["method"] and (found := _pattern(route.path).fullmatch(path)):
            parts = {name: unquote(part) for name, part in found.groupdict().items()}
            break
    else:
        raise NotFoundError("server.no_route")
    parts = dict(parse_qsl(query)) | parts

    def argument(name: str, kind: Any) -> Any:
        match name:
            case "desk":
                return desk
            case "at":
                return matches.seated(desk, parts["id"], asked.get("seat"))
            case "watching":
                return asked.get("without_player", False)
            case "asked" if kind is bytes:
                data = b64decode(asked.get("body") or "")
                if route.largest and len(data) > route.largest:
                    raise TooLargeError("server.body_too_large", most=route.largest)
                return data
            case "asked":
                return read(kind, asked.get("body"))
        return read(kind, parts.get(name), name)

    return route, {each.name: argument(each.name, each.annotation) for each in _parameters(route)}


@cache
def _pattern(path: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path))


@cache
def _parameters(route: Route) -> list[Parameter]:
    return list(signature(route.answer).parameters.values())
