"""Cards, hands and the deck. A card is its value, 1 to 6."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import comb, prod
from random import Random

from elements_game.rules.errors import DealError, NotationError, excerpt
from elements_game.rules.frozen import immutable

Cards = tuple[int, ...]

VALUES = range(1, 7)
YIN_YANG = 6


def parse_cards(text: str) -> Cards:
    """Read cards written as `123666` or `1, 2, 3, 6, 6, 6`. Raises NotationError."""
    digits = re.sub(r"[\s,;+/|\[\]()]|(?<=[1-6])\s?[-.\u2013]", "", text)
    if not re.fullmatch(r"[1-6]+", digits):
        raise NotationError("error.not_cards", text=excerpt(text))
    return tuple(map(int, digits))


def sorted_cards(cards: Iterable[int]) -> Cards:
    """The cards from low to high. Raises DealError if one is not a card."""
    given = tuple(cards)
    if not all(card in VALUES and not isinstance(card, bool | float) for card in given):
        raise DealError("error.not_cards", text=excerpt(" ".join(map(repr, given))))
    return tuple(sorted(map(int, given)))


def without(cards: Cards, removed: Iterable[int]) -> Cards:
    """The cards less one copy for each of `removed`."""
    rest = list(cards)
    for card in removed:
        rest.remove(card)
    return tuple(rest)


def ways_to_pick(cards: Cards, size: int) -> dict[Cards, int]:
    """Each different hand of `size` among the cards, with the number of ways to pick it."""
    copies = [cards.count(value) for value in VALUES]
    ways = {}
    for counts in product(*(range(min(most, size) + 1) for most in copies)):
        if sum(counts) == size:
            hand = tuple(value for value in VALUES for _ in range(counts[value - 1]))
            ways[hand] = prod(map(comb, copies, counts))
    return dict(sorted(ways.items()))


@immutable
@dataclass(frozen=True, slots=True, init=False)
class Deck:
    """The cards in the box and the size of a hand. Small decks are for exact study."""

    cards: Cards
    hand_size: int

    def __init__(self, cards: Iterable[int], hand_size: int) -> None:
        """Raises DealError unless two hands can be dealt."""
        object.__setattr__(self, "cards", sorted_cards(cards))
        object.__setattr__(self, "hand_size", hand_size)
        if type(hand_size) is not int or not 1 <= hand_size <= len(self.cards) // 2:
            raise DealError("error.deck_size", count=len(self.cards), size=hand_size)

    def hands(self) -> tuple[Cards, ...]:
        """Every different hand, in order."""
        return tuple(ways_to_pick(self.cards, self.hand_size))

    def deals(self) -> dict[tuple[Cards, Cards], int]:
        """Every different pair of hands, with the number of ways to deal it."""
        return {
            (first, second): first_ways * second_ways
            for first, first_ways in ways_to_pick(self.cards, self.hand_size).items()
            for second, second_ways in ways_to_pick(
                without(self.cards, first), self.hand_size
            ).items()
        }

    def deal(self, rng: Random) -> tuple[Cards, Cards]:
        """Shuffle and deal two hands."""
        cards = rng.sample(self.cards, 2 * self.hand_size)
        return tuple(sorted(cards[: self.hand_size])), tuple(sorted(cards[self.hand_size :]))

    def check(self, *hands: Cards) -> None:
        """Raise DealError unless the hands can come from one deal."""
        for hand in hands:
            if len(hand) != self.hand_size:
                raise DealError("error.hand_size", size=self.hand_size, count=len(hand))
        for card, count in Counter(card for hand in hands for card in hand).items():
            if count > (copies := self.cards.count(card)):
                raise DealError("error.too_many_copies", card=card, count=count, copies=copies)


STANDARD_DECK = Deck((1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6), hand_size=6)
