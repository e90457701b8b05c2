"""A plain refusal for any assignment to a value."""

from dataclasses import FrozenInstanceError
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


def immutable(cls: type[T]) -> type[T]:
    """For a frozen dataclass with slots, whose own check trips over any name but a field's.

    Without this, `round_.turn = 1` raises a TypeError that speaks of `super`.
    """
    patched: Any = cls
    patched.__setattr__ = patched.__delattr__ = _refuse
    return cls


def _refuse(self: object, name: str, *_: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change {name!r}: {type(self).__name__} is immutable")
