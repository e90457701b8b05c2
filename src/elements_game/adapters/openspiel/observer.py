"""Strings and tensors for OpenSpiel, made from views alone."""

from math import prod
from typing import Any

import numpy as np
import pyspiel

from elements_game.adapters.openspiel.story import Story, digits
from elements_game.adapters.tensor import Layout
from elements_game.rules.cards import Deck
from elements_game.rules.seat import SEATS
from elements_game.rules.view import View

_PRIVATE = ("seat", "dealt", "hand", "total")
# What tells a finished round from every other.
_RECALLED = ("dealt", "moves", "shown")


class Observer:
    """Shows the latest round with all its moves. Perfect recall adds a match's earlier rounds.

    `tensor` is flat, and `dict` holds its named slices.
    """

    def __init__(self, deck: Deck, target: int | None, rounds: int, kind: Any) -> None:
        self._layout = layout = Layout(deck, target)
        self._public: bool = kind.public_info
        self._recall: bool = kind.perfect_recall
        self._own: bool = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._both: bool = kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS
        private = [n for n in _PRIVATE if self._public or n in ("seat", "dealt")]
        public = [name for name in layout.shapes if name not in _PRIVATE]
        names = private * self._own + public * self._public
        recalled = [name for name in _RECALLED if name in names]
        shapes = {name: layout.shapes[name] for name in names}
        if self._both:
            shapes["all_dealt"] = (rounds if self._recall else 1, 2, len(deck.cards))
        if self._recall and rounds > 1 and recalled:
            shapes["earlier_rounds"] = (rounds - 1, len(layout.places(recalled)))
        self._latest = np.array(layout.places(names), np.intp)
        self._earlier = np.array(layout.places(recalled), np.intp)
        self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.dict = {}
        start = 0
        for name, shape in shapes.items():
            self.dict[name] = self.tensor[start : start + prod(shape)].reshape(shape)
            start += prod(shape)

    def set_from(self, state: Any, player: int) -> None:
        """Fill the tensor."""
        encode, story = self._layout.encode, state._story
        *earlier, latest = self._views(story, player if self._own else 0)
        self.tensor.fill(0)
        self.tensor[: len(self._latest)] = encode(latest)[self._latest]
        for row, view in zip(self.dict.get("earlier_rounds", ()), earlier, strict=False):
            row[:] = encode(view)[self._earlier]
        for seat in SEATS * self._both:
            for index, view in enumerate(self._views(story, seat)):
                self.dict["all_dealt"][index, seat] = encode(view)[self._layout.places(["dealt"])]

    def string_from(self, state: Any, player: int) -> str:
        """For example `p1 hand:245566 moves:P6`. Rounds stand between bars."""
        seats = SEATS if self._both else (player if self._own else 0,)
        rounds = zip(*(self._views(state._story, seat) for seat in seats), strict=True)
        return f"p{player} " * self._own + " | ".join(map(self._words, rounds))

    def _views(self, story: Story, seat: int) -> list[View]:
        return story.views(seat) if self._recall else [story.view(seat)]

    def _words(self, views: tuple[View, ...]) -> str:
        words, view = [], views[0]
        if self._own or self._both:
            words.append("hand:" + ",".join(digits(each.dealt) for each in views))
        if self._public:
            if view.target is not None:
                words.append(
                    f"score:{view.score[0]},{view.score[1]} starter:{view.table.starter:d}"
                )
            words.append("moves:" + ",".join(map(str, view.moves)))
            if view.outcome and view.outcome.hands:
                words.append("shown:" + ",".join(map(digits, view.outcome.hands)))
        return " ".join(words)
