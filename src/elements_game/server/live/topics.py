"""What a stream can follow. A topic is a kind and an id, such as `match 9hfan6dcaifh`."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager


class Topics:
    """Wakes the streams of a topic. It carries no news: a stream that wakes looks for itself.

    A feature that keeps its state in memory puts itself into `keepers` under its kind. It then
    hears of a change first, with the id and perhaps the version, and rings once it has caught up.
    """

    def __init__(self) -> None:
        self._bells: dict[str, set[asyncio.Event]] = {}
        self.keepers: dict[str, Callable[[str, int | None], None]] = {}

    @contextmanager
    def listen(self, topics: Iterable[str]) -> Iterator[asyncio.Event]:
        """A bell that is set when one of the topics may have changed."""
        bell, followed = asyncio.Event(), set(topics)
        for topic in followed:
            self._bells.setdefault(topic, set()).add(bell)
        try:
            yield bell
        finally:
            for topic in followed:
                self._bells[topic].remove(bell)
                if not self._bells[topic]:
                    del self._bells[topic]

    def hear(self, topic: str, version: int | None = None) -> None:
        """The topic has changed in the database."""
        kind, _, name = topic.partition(" ")
        if keeper := self.keepers.get(kind):
            keeper(name, version)
        else:
            self.ring(topic)

    def hear_all(self) -> None:
        """Any topic may have changed."""
        for topic in self._bells:
            self.hear(topic)

    def ring(self, topic: str) -> None:
        """Have the topic's streams look again."""
        for bell in self._bells.get(topic, ()):
            bell.set()

    def ring_all(self) -> None:
        """Have every stream look again."""
        for topic in self._bells:
            self.ring(topic)
