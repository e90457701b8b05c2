"""Declare a request's fields once. A server's pydantic obeys the same marks as `reading.read`."""

import sys
from dataclasses import dataclass
from inspect import cleandoc
from typing import Annotated, Any

from elements_game.rules.errors import ElementsError

# Before Python 3.12, pydantic cannot read the standard library's.
if sys.version_info >= (3, 12):
    from typing import TypedDict
else:
    from typing_extensions import TypedDict

__all__ = ["About", "Bounds", "Id", "Request", "Typed", "TypedDict", "Whole"]

# Far past every number that means anything, so that the rules still give their own reasons.
_LARGEST_NUMBER = 10**9


class Request:
    """The base of a request's dataclass. Its docstring goes into the API's schema."""

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, of: Any) -> Any:
        described = of(schema)
        of.resolve_ref_schema(described)["description"] = cleandoc(cls.__doc__ or "")
        return described


@dataclass(frozen=True, kw_only=True)
class Bounds:
    """The range of a number, or the length of a text or a list. `strict` refuses "1" for 1."""

    ge: int | None = None
    le: int | None = None
    min_length: int | None = None
    max_length: int | None = None
    pattern: str | None = None
    strict: bool | None = None

    def __get_pydantic_core_schema__(self, source: Any, of: Any) -> Any:
        return of(source) | {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class About:
    """What the API's schema says of a field."""

    description: str | None = None
    example: str | None = None

    def __get_pydantic_json_schema__(self, schema: Any, of: Any) -> Any:
        said = {"description": self.description, "examples": self.example and [self.example]}
        return of(schema) | {name: value for name, value in said.items() if value}


class Typed:
    """Bounds a text, with a refusal of its own. Unlike `Bounds`, it lets half an emoji in."""

    def __init__(self, longest: int, key: str, **params: object) -> None:
        self._longest, self._key, self._params = longest, key, params

    def check(self, text: str) -> str:
        """The text. Raises ElementsError if it is too long."""
        if len(text) > self._longest:
            raise ElementsError(self._key, **self._params)
        return text

    def __get_pydantic_core_schema__(self, source: Any, of: Any) -> Any:
        check = {"type": "no-info", "function": self.check}
        return {"type": "function-after", "function": check, "schema": of(source)}

    def __get_pydantic_json_schema__(self, schema: Any, of: Any) -> Any:
        return of(schema) | {"maxLength": self._longest}


Whole = Annotated[int, Bounds(ge=-_LARGEST_NUMBER, le=_LARGEST_NUMBER)]
Id = Annotated[str, Bounds(max_length=64)]
