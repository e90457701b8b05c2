"""Which lines of a record make up each round, since headings and hands may be left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from elements_game.records.keys import HAND_KEYS, Field
from elements_game.rules.errors import RecordError, excerpt
from elements_game.rules.notation.words import MOST_WORDS, Word

RESULT_KEYS = ("scores", "wins", "loses", "winner", "score")
TITLE_KEYS = ("title", "pairing")
_ROUND_KEYS = ("round", "starter", *HAND_KEYS, "moves")
_FORMATS = ("elements1", "elements")


@dataclass
class WrittenRound:
    """`fields` has the heading and the hands by key, and `words` are those of the moves."""

    first: Field
    fields: dict[str, Field] = field(default_factory=dict)
    starters: list[Field] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    results: list[Field] = field(default_factory=list)
    has_moves: bool = False
    ending: Word | None = None

    def add(self, item: Field) -> None:
        if item.key == "moves":
            self.has_moves = True
            self.words += item.words
            if len(self.words) > MOST_WORDS:
                raise RecordError("error.too_many_moves", item.line)
            endings = (word for word in item.words if word.action in ("K", "F"))
            self.ending = self.ending or next(endings, None)
        elif item.key == "starter":
            self.starters += [item] if item.value else []
        else:
            _put(self.fields, item)

    def ends_before(self, item: Field, following: Field | None) -> bool:
        """Whether this line opens another round."""
        if item.key == "round":
            return self.has_moves or bool(self.fields)
        if item.key == "starter":
            opens = following is not None and following.key in HAND_KEYS and self._has_early_hand
            return bool(self.words) and (opens or bool(self.starters and self.ending))
        if item.key == "moves":
            return bool(item.words and self.late_hands)
        return item.key in self.fields and self.has_moves

    @property
    def late_hands(self) -> list[Field]:
        """The hands that stand after the round's last move."""
        hands = [self.fields[key] for key in HAND_KEYS if key in self.fields]
        return [hand for hand in hands if self.ending and hand.line > self.ending.line]

    @property
    def may_pass_on_hands(self) -> bool:
        """Whether its late hands may be the next round's, because a fold showed none."""
        is_fold = self.ending is not None and self.ending.action == "F"
        return is_fold and bool(self.late_hands) and self._has_early_hand

    @property
    def _has_early_hand(self) -> bool:
        return sum(key in self.fields for key in HAND_KEYS) > len(self.late_hands)


def group(fields: Sequence[Field]) -> tuple[list[Field], dict[str, Field], list[WrittenRound]]:
    """The titles and results on top, the match's fields by key, and the rounds.

    Raises RecordError.
    """
    top: list[Field] = []
    header: dict[str, Field] = {}
    rounds: list[WrittenRound] = []
    for item, following in zip(fields, [*fields[1:], None], strict=False):
        if item.key == "format" and item.value.lower().replace(" ", "") not in _FORMATS:
            raise RecordError("record.format", item.line, text=excerpt(item.value))
        if item.key in (*TITLE_KEYS, *RESULT_KEYS):
            (rounds[-1].results if rounds else top).append(item)
        elif item.key not in _ROUND_KEYS:
            _put(header, item)
        else:
            if not rounds or rounds[-1].ends_before(item, following):
                rounds.append(WrittenRound(item))
            rounds[-1].add(item)
    for before, after in pairwise(rounds):
        _share_hands(before, after)
    return top, header, rounds


def _share_hands(before: WrittenRound, after: WrittenRound) -> None:
    """Settle whose round a hand is in, if it stands between a fold and the next moves."""
    if "round" in after.fields or after.first.key == "starter" or not before.may_pass_on_hands:
        return
    hands = before.late_hands
    if not after.fields:
        after.fields = {hand.key: before.fields.pop(hand.key) for hand in hands}
    elif any(hand.key not in after.fields for hand in hands):
        raise RecordError("record.which_round", hands[0].line)


def _put(fields: dict[str, Field], item: Field) -> None:
    earlier = fields.setdefault(item.key, item)
    # Each heading of a replay repeats the target.
    if earlier is not item and (item.key, item.value) != ("target", earlier.value):
        raise RecordError("record.repeated", item.line, field=item.key, first=earlier.line)
