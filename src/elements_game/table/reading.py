"""Check parsed JSON against a declared type, with the refusals that a server gives."""

import re
from dataclasses import MISSING, fields, is_dataclass
from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from elements_game.rules.errors import ElementsError
from elements_game.table.fields import Bounds, Typed

T = TypeVar("T")

_HALF_AN_EMOJI = re.compile(r"[\ud800-\udfff]")


def read(kind: type[T], value: object, field: str = "") -> T:
    """The value as that type. Raises an ElementsError that names the first wrong field."""
    checked: T = _read(kind, value, field)
    return checked


def _read(kind: Any, value: Any, field: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _within(parts[1:], _read(parts[0], value, field), field)
    if origin in (Union, UnionType):
        [other] = (part for part in parts if part is not NoneType)
        return None if value is None else _read(other, value, field)
    if origin is Literal and value in parts:
        return value
    if origin in (list, tuple) and isinstance(value, list):
        kinds = parts[:1] * len(value) if origin is list or parts[-1] is ... else parts
        if len(kinds) == len(value):
            return origin(_read(*pair, field) for pair in zip(kinds, value, strict=True))
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        found = {}
        for each in fields(kind):
            name = f"{field}.{each.name}".lstrip(".")
            if each.name in value:
                found[each.name] = _read(each.type, value[each.name], name)
            elif each.default is MISSING:
                raise _wrong(name)
        return kind(**found)
    if kind is date and isinstance(value, str):
        try:
            return date.fromisoformat(value)
        except ValueError:
            raise _wrong(field) from None
    if type(value) is kind or (kind is float and type(value) is int):
        return kind(value)
    raise _wrong(field)


def _within(marks: tuple[object, ...], value: Any, field: str) -> Any:
    for mark in marks:
        if isinstance(mark, Typed):
            mark.check(value)
        elif isinstance(mark, Bounds) and not _fits(mark, value):
            raise _wrong(field)
    return value


def _fits(bounds: Bounds, value: Any) -> bool:
    if isinstance(value, str) and (
        _HALF_AN_EMOJI.search(value) or (bounds.pattern and not re.fullmatch(bounds.pattern, value))
    ):
        return False
    size, least, most = value, bounds.ge, bounds.le
    if not isinstance(value, int | float):
        size, least, most = len(value), bounds.min_length, bounds.max_length
    return (least is None or size >= least) and (most is None or size <= most)


def _wrong(field: str) -> ElementsError:
    if not field:
        return ElementsError("server.not_json")
    return ElementsError("server.bad_request", field=field)
