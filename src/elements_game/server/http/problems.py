"""One shape for every refusal: a sentence, and the key and values to translate it by."""

from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.http.pages import language_of, render
from elements_game.table.refusals import RefusedError, Why, why


class Problem(Why):
    """Why a request was refused. `detail` says it in English."""

    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request is refused."},
    503: {"model": Problem, "description": "Try again after `Retry-After` seconds."},
}

_KEYS = {404: "server.no_route", 405: "server.wrong_method"}
_NO_PAGES = ("/api/", "/static/")


def problem(error: ElementsError, status: int | None = None) -> Response:
    """The answer for an error."""
    status = status or (error.status if isinstance(error, RefusedError) else 422)
    headers = {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        headers["Retry-After"] = str(error.params.get("seconds", 5))
    body: Problem = {**why(error), "detail": error.text()}
    return Response(to_json(body), status, headers, "application/json")


def refusal(request: Request, error: RefusedError) -> Response:
    """A Problem, but a page for a person who has opened an address."""
    if "text/html" not in request.headers.get("accept", ""):
        return problem(error)
    return render(request, "refused.html", error.status, why=error.text(language_of(request)))


def add_handlers(app: FastAPI) -> None:
    """Have the app answer every error with a Problem, but an unknown page with a page."""

    @app.exception_handler(ElementsError)
    async def refused(_: Request, error: ElementsError) -> Response:
        return problem(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if isinstance(reason := first.get("ctx", {}).get("error"), ElementsError):
            return problem(reason)
        # Only the field is named. Its value could be a token.
        fields = [part for part in first["loc"][1:] if isinstance(part, str)]
        if not fields:
            return problem(ElementsError("server.not_json"))
        return problem(ElementsError("server.bad_request", field=excerpt(".".join(fields))))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404 and not request.scope["path"].startswith(_NO_PAGES):
            return render(request, "missing.html", 404)
        key = _KEYS.get(error.status_code, "server.not_json")
        response = problem(ElementsError(key), error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def crashed(_: Request, __: Exception) -> Response:
        return problem(ElementsError("server.crashed"), 500)
