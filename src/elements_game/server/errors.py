"""The refusals that only a server gives."""

from elements_game.table.refusals import ConflictError as ConflictError
from elements_game.table.refusals import ForbiddenError as ForbiddenError
from elements_game.table.refusals import NotFoundError as NotFoundError
from elements_game.table.refusals import RefusedError as RefusedError
from elements_game.table.refusals import TooLargeError as TooLargeError
from elements_game.table.refusals import UnavailableError as UnavailableError
from elements_game.table.refusals import Why as Why
from elements_game.table.refusals import why as why


class TooSlowError(RefusedError):
    """The body did not arrive in time."""

    status = 408


class TooLongError(RefusedError):
    """The address is over the limit."""

    status = 414


class TooManyError(RefusedError):
    """The client is over a limit. A `seconds` parameter says how long to wait."""

    status = 429


class DatabaseError(UnavailableError):
    """The database cannot be used."""


class EngineError(UnavailableError):
    """A job crashed, or ran out of time, in its worker."""
