"""What a list of moves may mean. The writer's commas, lines, numbers and names make the items."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, groupby, pairwise, product, zip_longest
from typing import NamedTuple

from elements_game.rules.cards import VALUES, YIN_YANG
from elements_game.rules.errors import NotationError, excerpt
from elements_game.rules.notation.numbering import check_numbers, numberings
from elements_game.rules.notation.phrases import join_phrases
from elements_game.rules.notation.words import BREAKS, VERBS, Kind, Word

_CARDS = (Kind.NUMBER, Kind.CARD)


class Step(NamedTuple):
    """A move in notation, with all that the writer claims about it."""

    move: str
    line: int
    drawn: int | None = None
    player: Word | None = None
    notes: tuple[Word, ...] = ()


class Reading(NamedTuple):
    """A `spare` reading counts only if the first one breaks the rules."""

    steps: tuple[Step, ...]
    spare: bool = False

    def __str__(self) -> str:
        return " ".join(step.move for step in self.steps)


class _Order(Enum):
    """Which card a verb takes."""

    NEXT = auto()
    PREVIOUS = auto()
    NONE = auto()


@dataclass
class _Item:
    label: Word | None = None
    player: Word | None = None
    words: list[Word] = field(default_factory=list)
    notes: list[Word] = field(default_factory=list)

    @property
    def is_pair(self) -> bool:
        """Whether it is one move or two, as `6 ablegen` and `X 6` are."""
        if len(self.words) != 2:
            return False
        first, second = self.words
        if first.kind is Kind.LETTER:
            return second.kind in _CARDS
        return first.kind in _CARDS and second.kind in VERBS[:2] and second.action != "P"

    @property
    def has_several(self) -> bool:
        kinds = [word.kind for word in self.words]
        is_one = len(kinds) == 1 or (len(kinds) == 2 and _is_verb_and_card(*self.words))
        return not is_one and not self.is_pair


def readings(words: Sequence[Word], numbered_by_habit: bool = False) -> list[Reading]:
    """Every meaning that the writer may have had, likeliest first. Raises NotationError if none."""
    found: dict[tuple[Step, ...], Reading] = {}
    errors: list[NotationError] = []
    for numbered in numberings(join_phrases(words), numbered_by_habit):
        before, lines = len(found), _join_gaps(numbered, only_lines=True)
        first = lines if _is_all_named(lines) else numbered
        ways = [first, lines, _join_gaps(numbered, only_lines=False)]
        for index, way in enumerate(ways):
            if not index or (way not in ways[:index] and (len(found) == before or _runs_on(first))):
                for reading in _read_items(way, errors):
                    found.setdefault(reading.steps, reading)
    if not found:
        raise errors[0]
    return list(found.values())


def _join_gaps(words: Sequence[Word], only_lines: bool) -> list[Word]:
    """The words as if no line's end, or dash either, had parted a verb from its card."""
    headed = any(word.kind in (Kind.PLAYER, Kind.LABEL) for word in words)
    late = _writes_verbs_late(words) or _has_late_item(words)
    padded = [*[Word(Kind.BREAK, "")] * 2, *words, *[Word(Kind.GAP, "")] * 2]
    # Whoever writes `discard,` with no card once does not mean one at the end of a line.
    cardless = {
        verb.action
        for before, verb, after in zip(padded, padded[1:], padded[2:], strict=False)
        if verb.kind in VERBS
        and before.kind not in (*_CARDS, Kind.GAP)
        and after.kind is Kind.BREAK
    } - {"P"}

    def parts_a_move(earlier: Word, before: Word, after: Word, later: Word) -> bool:
        if before.kind in _CARDS and after.kind in VERBS[:2] and after.action not in cardless:
            is_free = earlier.kind not in VERBS[:2] and later.kind not in _CARDS
            return late or (is_free and (headed or after.kind is Kind.LATE_VERB))
        is_verb = before.kind in (VERBS if headed else VERBS[:2]) and before.action not in cardless
        return is_verb and after.kind in _CARDS

    return [
        word
        for index, word in enumerate(words)
        if word.kind is not Kind.GAP
        or (only_lines and word.text != "\n")
        or not parts_a_move(*padded[index : index + 2], *padded[index + 3 : index + 5])
    ]


def _is_all_named(words: Sequence[Word]) -> bool:
    with suppress(NotationError):
        items = _items(words)
        return len(items) > 1 and all(item.player and not item.has_several for item in items)
    return False


def _has_late_item(words: Sequence[Word]) -> bool:
    with suppress(NotationError):
        items = _items(words)
        pairs = (item for item in items if len(item.words) == 2 and item.words[0].kind in _CARDS)
        return any(pairs) and not any(item.has_several for item in items)
    return False


def _runs_on(words: Sequence[Word]) -> bool:
    """Whether something other than a line's end parts the moves."""
    lines = [
        [word for word in line if word.kind not in BREAKS]
        for _, line in groupby(words, lambda word: word.line)
    ]
    return any(line and _Item(words=line).has_several for line in lines) or any(
        word.kind in (Kind.PLAYER, Kind.LABEL) for word in words
    )


def _writes_verbs_late(words: Sequence[Word]) -> bool:
    """Whether some play has its verb after the card, with no card that it could take instead."""
    kept = [word for word in words if word.kind is not Kind.GAP]
    return any(
        card.kind in _CARDS
        and verb.kind in VERBS
        and verb.action == "P"
        and (after is None or after.kind not in _CARDS)
        for card, verb, after in zip(kept, kept[1:], [*kept[2:], None], strict=False)
    )


def _read_items(words: Sequence[Word], errors: list[NotationError]) -> Iterator[Reading]:
    try:
        items = _items(words)
    except NotationError as error:
        errors.append(error)
        return
    habits = _Habits.of(items, words)
    orders = [habits.orders(item) for item in items]
    for choice, letters in product(range(max(map(len, orders), default=1)), habits.letters):
        chosen = [ways[min(choice, len(ways) - 1)] for ways in orders]
        try:
            steps = _steps(items, [order for order, _ in chosen], letters)
            for ordered in _in_order_of_play(steps):
                yield Reading(ordered, any(spare for _, spare in chosen))
        except NotationError as error:
            errors.append(error)


def _items(words: Sequence[Word]) -> list[_Item]:
    items, item = list[_Item](), _Item()
    for index, word in enumerate(words):
        if word.kind in (*_CARDS, *VERBS, Kind.MOVE):
            item.words.append(word)
            continue
        if item.words:
            items.append(item)
            item = _Item()
        if word.kind in (Kind.LIMIT, Kind.ASIDE):
            if not items:
                raise word.refusal()
            items[-1].notes.append(word)
        elif word.kind is Kind.LABEL:
            if item.label or item.player:
                raise _lacks_move(item)
            item.label = word
        elif word.kind is Kind.PLAYER:
            if item.player:
                raise _lacks_move(item)
            item.player = word
        elif item.player and word.kind is Kind.BREAK and _ends_in_move(words[: index - 1]):
            # In `draws Ben, 5` the name is not that of the next move.
            raise _lacks_move(item)
    if item.words:
        return [*items, item]
    if item.player or item.label:
        raise _lacks_move(item)
    return items


def _ends_in_move(words: Sequence[Word]) -> bool:
    return bool(words) and words[-1].kind in (*_CARDS, *VERBS, Kind.MOVE)


def _lacks_move(item: _Item) -> NotationError:
    word = item.player or item.label
    assert word is not None
    return word.refusal("error.no_move_after")


class _Habits(NamedTuple):
    """What the clear items tell about the others."""

    several: bool  # Some item holds more than one move.
    singles: bool  # Items hold one move each.
    late: bool
    letters: tuple[bool, ...]  # Whether `X 6` is one move.

    @classmethod
    def of(cls, items: Sequence[_Item], words: Sequence[Word]) -> "_Habits":
        several = any(item.has_several for item in items)
        late = _writes_verbs_late(words) or (not several and any(map(_is_late_play, items)))
        named = any(item.player for item in items)
        # The last item may be what is left over from pairs.
        singles = not several and (late or named or not all(item.is_pair for item in items[:-1]))
        spelt = [word for word in words if word.action == "P"]
        spaced = any(word.text.lower() == "p" for word in spelt)
        numbered = any(item.label for item in items)
        doubtful = singles or numbered or spaced or (not several and bool(spelt))
        if named and not several:
            return cls(several, singles, late, (True,))
        return cls(several, singles, late, (False, True) if doubtful else (False,))

    def orders(self, item: _Item) -> list[tuple[_Order, bool]]:
        """The ways to read an item, each with whether it is only a spare."""
        plain, late = (_Order.NEXT, False), (_Order.PREVIOUS, False)
        verbs = [b for a, b in pairwise(item.words) if a.kind in _CARDS and b.kind in VERBS[:2]]
        if not verbs:
            return [plain]
        is_usual = any(verb.kind is Kind.LATE_VERB for verb in verbs)
        if item.is_pair and not self.several:
            if self.singles:
                return [late]
            return [late, (_Order.NEXT, True)] if is_usual else [plain, late]
        late_is_even, plain_is_even = (_is_even(item, way) for way, _ in (late, plain))
        if late_is_even is None:
            return [plain]
        if any(verb.action == "P" for verb in verbs):
            if plain_is_even is None or (late_is_even and not plain_is_even and is_usual):
                return [late]
            is_rival = late_is_even or (is_usual and not plain_is_even)
            return [plain, late] if is_rival else [plain]
        return [plain, late, (_Order.NONE, True)] if is_usual or self.late else [plain]


def _is_late_play(item: _Item) -> bool:
    return len(item.words) == 2 and item.words[0].kind in _CARDS and item.words[1].action == "P"


def _is_even(item: _Item, order: _Order) -> bool | None:
    """Whether all plays are then written alike. None if the item cannot be read so."""
    with suppress(NotationError):
        moves = list(_bind(item.words, order, letters=False))
        if order is _Order.PREVIOUS and _leaves_a_card(moves):
            return None
        for verb, card in moves:
            _step(verb, card)
        return len({verb is None for verb, _ in moves if not verb or verb.action == "P"}) < 2
    return None


def _leaves_a_card(moves: Sequence[tuple[Word | None, Word | None]]) -> bool:
    """Whether a verb goes without the card after it, which then is played with no verb."""
    cardless = [verb is not None and verb.kind in VERBS[:2] and not card for verb, card in moves]
    bare = [index for index, (verb, _) in enumerate(moves) if verb is None]
    return any(index and cardless[index - 1] for index in bare) or (cardless[0] and bool(bare))


def _is_verb_and_card(first: Word, second: Word) -> bool:
    verb, card = (first, second) if first.kind in VERBS else (second, first)
    return verb.kind in VERBS[:2] and card.kind in _CARDS


def _bind(
    words: Sequence[Word], order: _Order, letters: bool
) -> Iterator[tuple[Word | None, Word | None]]:
    """Each move as its verb and its card."""
    at = 0
    while at < len(words):
        word, after = words[at], words[at + 1] if at + 1 < len(words) else None
        at += 1
        if word.kind in _CARDS:
            takes = after is not None and order is _Order.PREVIOUS and after.kind in VERBS[:2]
            yield after if takes else None, word
        else:
            binds = letters if word.kind is Kind.LETTER else order is _Order.NEXT
            takes = after is not None and after.kind in _CARDS and binds and word.kind in VERBS
            yield word, after if takes else None
        at += takes


def _step(verb: Word | None, card: Word | None) -> Step:
    words = [word for word in (verb, card) if word]
    action, number, line = verb.action if verb else "P", words[-1].number, words[0].line
    if number is None and action == "P":
        raise words[0].refusal("error.card_missing")
    if number is not None and number not in VALUES:
        text = excerpt(" ".join(word.text for word in words))
        raise words[0].refusal(text=text)
    if action == "X" and number not in (None, YIN_YANG):
        raise words[0].refusal("error.discard_only_six", card=number)
    for pile in (word.pile for word in words if word.pile):
        if action in "PDX" and action not in pile.action:
            raise pile.refusal("error.pile_does_not_fit")
    if action == "P":
        return Step(f"P{number}", line)
    return Step(action, line, number if action == "D" else None)


def _steps(items: Sequence[_Item], orders: Sequence[_Order], letters: bool) -> list[Step]:
    groups: list[tuple[Word | None, list[Step]]] = [(None, [])]
    for item, order in zip(items, orders, strict=True):
        steps = [_step(verb, card) for verb, card in _bind(item.words, order, letters)]
        steps[0] = steps[0]._replace(player=item.player)
        steps[-1] = steps[-1]._replace(notes=tuple(item.notes))
        if item.label:
            groups.append((item.label, []))
        label, group = groups[-1]
        # A replay says each move twice: `1. P6  North plays a 6.`
        if label and item.player and [(s.move, s.player) for s in group] == [(steps[0].move, None)]:
            group.clear()
        group += steps
    if groups[0][1] and len(groups) > 1 and (label := groups[1][0]):
        raise label.refusal()
    check_numbers([(label, len(group)) for label, group in groups if label])
    return [step for _, group in groups for step in group]


def _in_order_of_play(steps: Sequence[Step]) -> Iterator[tuple[Step, ...]]:
    """The steps as they stand, or in turns if each player's moves have a line of their own."""
    named = [index for index, step in enumerate(steps) if step.player]
    for step in steps if len(named) < len(steps) else ():
        # Among moves with no name, `A` may as well be short for `ablegen`.
        if step.player and step.player.text.lower() in ("a", "b"):
            raise step.player.refusal()
    follower = next(
        (b for a, b in pairwise(steps) if a.player and not b.player and a.line == b.line), None
    )
    if len(named) < 2 or follower is None:
        yield tuple(steps)
        return
    rows = steps[: named[1]], steps[named[1] :]
    is_table = len(named) == 2 and named[0] == 0 and rows[0][-1].line < rows[1][0].line
    if not is_table or abs(len(rows[0]) - len(rows[1])) > 1:
        raise Word(Kind.MOVE, follower.move, follower.line).refusal("error.whose_move")
    for first, second in (rows, rows[::-1]):
        if len(first) >= len(second):
            yield tuple(filter(None, chain.from_iterable(zip_longest(first, second))))
