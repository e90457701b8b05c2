"""A copy in memory of what the browser stores, and the changes that are still to be stored."""

import json
from collections.abc import Mapping
from typing import TypeVar, cast

from elements_game.browser.entries import FORMAT, KINDS, Entry
from elements_game.table.refusals import ConflictError

E = TypeVar("E", bound=Entry)

# By key. None stands for an entry that is gone.
Texts = dict[str, str | None]


class Store:
    """An entry that cannot be read is left as it is, and counts as missing."""

    def __init__(self) -> None:
        self._entries: dict[type[Entry], dict[str, Entry]] = {kind: {} for kind in KINDS.values()}
        self._before: dict[tuple[type[Entry], str], Entry | None] = {}
        self._newer: set[str] = set()

    def load(self, texts: Mapping[str, str | None]) -> None:
        """Take these as what is stored now."""
        for key, text in texts.items():
            name, _, entry_id = key.partition("/")
            self._newer.discard(key)
            entry = None
            try:
                values = json.loads(text or "")
                if values.pop("format") > FORMAT:
                    self._newer.add(key)
                else:
                    entry = KINDS[name](entry_id, **values)
            except (ValueError, KeyError, TypeError, AttributeError):
                pass
            if name in KINDS:
                self._set(KINDS[name], entry_id, entry)

    def check_format(self) -> None:
        """Raises if a later version has stored something, which this one would only spoil."""
        if self._newer:
            raise ConflictError("browser.newer")

    def all(self, kind: type[E]) -> Mapping[str, E]:
        """The entries of a kind, by id."""
        return cast(Mapping[str, E], self._entries[kind])

    def put(self, entry: Entry) -> None:
        self._change(type(entry), entry.id, entry)

    def remove(self, kind: type[Entry], entry_id: str) -> None:
        self._change(kind, entry_id, None)

    def take_writes(self) -> Texts:
        """What has changed since the last call. It must be stored as a whole or not at all."""
        before, self._before = self._before, {}
        return {
            f"{kind.KIND}/{entry_id}": _write(entry) if entry else None
            for (kind, entry_id), old in before.items()
            if (entry := self._entries[kind].get(entry_id)) != old
        }

    def undo(self) -> None:
        """Forget those changes instead."""
        while self._before:
            (kind, entry_id), old = self._before.popitem()
            self._set(kind, entry_id, old)

    def _change(self, kind: type[Entry], entry_id: str, entry: Entry | None) -> None:
        self._before.setdefault((kind, entry_id), self._entries[kind].get(entry_id))
        self._set(kind, entry_id, entry)

    def _set(self, kind: type[Entry], entry_id: str, entry: Entry | None) -> None:
        if entry:
            self._entries[kind][entry_id] = entry
        else:
            self._entries[kind].pop(entry_id, None)


def _write(entry: Entry) -> str:
    values = {name: value for name, value in vars(entry).items() if name != "id"}
    return json.dumps({"format": FORMAT, **values}, separators=(",", ":"))
