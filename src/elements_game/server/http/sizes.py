"""The bounds of a request's fields. A test holds every route to having them."""

import json
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from elements_game.rules.errors import ElementsError

# Far past every number that means anything, so that the rules still give their own reasons.
_LARGEST_NUMBER = 10**9
_MOST_TEXTS = 100

Whole = Annotated[int, Field(ge=-_LARGEST_NUMBER, le=_LARGEST_NUMBER)]
Id = Annotated[str, Field(max_length=64)]


class Typed:
    """Bounds a text, with a refusal of its own. Unlike `max_length`, it lets half an emoji in."""

    def __init__(self, longest: int, key: str, **params: object) -> None:
        self._longest, self._key, self._params = longest, key, params

    def __get_pydantic_core_schema__(self, source: Any, of: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_after_validator_function(self._check, of(source))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, of: GetJsonSchemaHandler) -> Any:
        return of(schema) | {"maxLength": self._longest}

    def _check(self, text: str) -> str:
        if len(text) > self._longest:
            raise ElementsError(self._key, **self._params)
        return text


def is_mostly_text(body: bytes, most: int) -> bool:
    """Whether it is JSON with only a few texts, and at most so many characters besides them.

    A long text is parsed at once, but as many bytes of lists or numbers are not.
    """
    with suppress(ValueError):
        text, end = body.decode(json.detect_encoding(body), "surrogatepass"), 0
        for _ in range(_MOST_TEXTS):
            start = text.find('"', end)
            most -= (len(text) if start < 0 else start) - end
            if start < 0 or most < 0:
                return most >= 0
            end = json.JSONDecoder().raw_decode(text, start)[1]
    return False
