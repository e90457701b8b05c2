"""A store in memory that forgets what was put there longest ago."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Recent(Generic[K, V]):
    """Holds values until their sizes add up to more than `room`."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._values: OrderedDict[K, tuple[V, int]] = OrderedDict()

    def get(self, key: K) -> V | None:
        found = self._values.get(key)
        return None if found is None else found[0]

    def put(self, key: K, value: V, size: int = 1) -> None:
        self.forget(key)
        self._values[key] = value, size
        self._room -= size
        while self._room < 0:
            self.forget(next(iter(self._values)))

    def forget(self, key: K) -> None:
        if found := self._values.pop(key, None):
            self._room += found[1]
