"""Refusals, each with the HTTP status that it is sent as. Any other ElementsError is a 422."""

from elements_game.rules.errors import ElementsError
from elements_game.table.fields import TypedDict


class Why(TypedDict):
    """A text of the catalogue, with the values for its slots."""

    key: str
    params: dict[str, int | str]


def why(error: ElementsError) -> Why:
    """An error as a key that the page can translate."""
    params = {
        name: value if isinstance(value, int) else str(value)
        for name, value in error.params.items()
    }
    return {"key": error.key, "params": params}


class RefusedError(ElementsError):
    """A request that is not carried out."""

    status = 400


class NoTokenError(RefusedError):
    """The request needs a seat's token."""

    status = 401


class ForbiddenError(RefusedError):
    """The client may not do this."""

    status = 403


class NotFoundError(RefusedError):
    """There is no such thing."""

    status = 404


class ConflictError(RefusedError):
    """The match is not in the state that the request needs."""

    status = 409


class TooLargeError(RefusedError):
    """The body is over the limit."""

    status = 413


class UnavailableError(RefusedError):
    """This cannot be done now, and a later try may work."""

    status = 503
