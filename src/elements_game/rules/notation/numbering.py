"""Which numbers count the moves, and which are cards."""

from collections.abc import Sequence
from itertools import pairwise

from elements_game.rules.notation.words import BREAKS, VERBS, Kind, Word

Words = Sequence[Word]

_HIGHEST_CARD = 6


def numberings(words: Words, by_habit: bool = False) -> list[list[Word]]:
    """Each way to tell move numbers from cards that the writer may have meant, likeliest first.

    `by_habit` says that the writer numbers other rounds without a mark, as in `1 P6 2 X`.
    """
    if words and words[0].kind is Kind.MARKED:
        return _marked_numberings(words)
    if words and words[0].kind is Kind.NUMBER:
        return _bare_numberings(words, by_habit)
    return [_unmark(words)]


def check_numbers(groups: Sequence[tuple[Word, int]]) -> None:
    """Raise NotationError unless each number follows the last, and counts a move or a pair.

    A group is a number and how many moves stand after it.
    """
    size = min(groups[0][1], 2) if groups else 0
    for (before, count), (label, _) in pairwise(groups):
        if label.number not in (_value(before) + 1, _value(before) + count):
            raise label.refusal("error.move_number", number=label.number, last=before.number)
    for index, (label, count) in enumerate(groups, 1):
        if not count or count > size or (count < size and index < len(groups)):
            raise label.refusal("error.moves_a_number", number=label.number, count=count)


def _marked_numberings(words: Words) -> list[list[Word]]:
    """`1.` is a move's number, or the card 1 and a full stop."""
    first, numbered = words[0], _label_marked(words)
    labels = [word.number for word in numbered if word.kind is Kind.LABEL]
    heads = [line for line in _lines(words) if line[0].kind is Kind.MARKED and len(line) > 1]
    if not first.text.endswith(".") or labels[:2] == [1, 2] or _value(first) > _HIGHEST_CARD:
        return [numbered]
    alone = len(words) == 1 or words[1].kind in (*BREAKS, Kind.LIMIT)
    if not alone and (len(heads) > 1 or not _is_stopped(words) or words[1].kind is Kind.PLAYER):
        return [numbered]
    if first.number != 1 and len(labels) == 1:
        return [_unmark(words)]
    return [_unmark(words), numbered]


def _label_marked(words: Words) -> list[Word]:
    found: list[Word] = []
    expected, bracketed = _value(words[0]), words[0].text.startswith("(")
    for index, word in enumerate(words):
        if word.kind is Kind.GAP and found[-1].kind is Kind.LABEL:
            continue
        is_marked = word.kind is Kind.MARKED and word.text.startswith("(") == bracketed
        if is_marked and not (found and _is_stopped_card(words, index, found[-1], expected)):
            found.append(word._replace(kind=Kind.LABEL))
            expected = _value(word) + 1
        else:
            found += _without_mark(word)
    return found


def _is_stopped_card(words: Words, index: int, before: Word, expected: int) -> bool:
    word = words[index]
    if not word.text.endswith("."):
        return False
    if before.kind in (Kind.LABEL, Kind.PLAYER):
        return True
    if before.kind in BREAKS:
        return False
    after = next((word for word in words[index + 1 : index + 3] if word.kind not in BREAKS), None)
    if after is None or after.kind is Kind.LIMIT:
        return True
    if word.number == expected:
        return before.kind in VERBS and after.kind is Kind.MARKED and after.number == expected
    return after.kind is Kind.MARKED or (before.kind is Kind.VERB and before.action == "P")


def _unmark(words: Words) -> list[Word]:
    """The words with no move numbered. A number that can only be a move's stays one."""
    found: list[Word] = []
    stopped = _is_stopped(words)
    for index, word in enumerate(words):
        ends_item = all(after.kind in (*BREAKS, Kind.LIMIT) for after in words[index + 1 :][:1])
        before = words[index - 1] if index else None
        after_verb = before is not None and before.kind in (*VERBS, Kind.PLAYER)
        stands_alone = stopped and (before is None or _follows_a_sentence(words[:index]))
        is_card = ends_item or after_verb or stands_alone
        if word.kind is Kind.MARKED and word.text.endswith(".") and not is_card:
            found.append(word._replace(kind=Kind.LABEL))
        else:
            found += _without_mark(word)
    return found


def _without_mark(word: Word) -> list[Word]:
    if word.kind is not Kind.MARKED:
        return [word]
    if word.text.endswith("."):
        return [word._replace(kind=Kind.CARD), Word(Kind.BREAK, ".", word.line)]
    return [word._replace(kind=Kind.ASIDE if word.text.startswith("(") else Kind.LABEL)]


def _bare_numberings(words: Words, by_habit: bool) -> list[list[Word]]:
    """`1 P6 2 X 3 F` has three moves, and `1 6 2 F` has four."""
    plain = _unmark(words)
    if 1 < _value(words[0]) <= _HIGHEST_CARD and not by_habit:
        return [plain]
    numbered = _unmark(max(_label_lines(words), _label_bare(words), key=_count_labels))
    places = [index for index, word in enumerate(numbered) if word.kind is Kind.LABEL]
    if places[:1] != [0] or _takes_a_plays_card(numbered):
        return [plain]
    count = len(places)
    counts_on = count > 1 and numbered[places[1]].number == _value(words[0]) + 1
    heads_items = all(numbered[index - 1].kind in BREAKS for index in places[1:])
    spells_plays = any(word.action == "P" or word.kind is Kind.PLAYER for word in words)
    bare_plays = not spells_plays and any(word.kind is Kind.NUMBER for word in numbered)
    if by_habit or words[1].kind is Kind.PLAYER or _value(words[0]) > _HIGHEST_CARD:
        return [plain, numbered] if bare_plays and not counts_on else [numbered]
    if counts_on and count >= 4 - heads_items - spells_plays and (spells_plays or heads_items):
        # Pairs of bare cards, a line each, may begin with 1, 2 and 3 by chance.
        return [plain, numbered] if bare_plays and not _labels_every_item(numbered) else [numbered]
    if (counts_on and (heads_items or count > 2 or not bare_plays)) or _is_one_play(numbered):
        return [plain, numbered]
    return [plain]


def _takes_a_plays_card(numbered: Words) -> bool:
    """As numbering `1 spielen, 2 spielen` would."""
    words = [word for word in numbered if word.kind is not Kind.GAP]
    plays = [at for at, word in enumerate(words) if word.kind in VERBS and word.action == "P"]
    cards = {at for at, word in enumerate(words) if word.kind in (Kind.NUMBER, Kind.CARD)}
    return not any(all(at + side in cards for at in plays) for side in (-1, 1))


def _labels_every_item(numbered: Words) -> bool:
    heads = [after for before, after in pairwise(numbered) if before.kind in BREAKS]
    counts_on = [head.number for head in heads] == list(range(2, len(heads) + 2))
    return counts_on and all(head.kind is Kind.LABEL for head in heads)


def _is_one_play(numbered: Words) -> bool:
    return len(numbered) == 2 and numbered[1].action == "P"


def _count_labels(words: Words) -> int:
    return sum(word.kind is Kind.LABEL for word in words)


def _label_lines(words: Words) -> list[Word]:
    lines = _lines(words)
    if len(lines) < 2 or any(line[0].kind is not Kind.NUMBER or len(line) < 2 for line in lines):
        return []
    if lines[1][0].number != _value(lines[0][0]) + 1:
        return []
    return [
        word._replace(kind=Kind.LABEL) if not index or words[index - 1].line < word.line else word
        for index, word in enumerate(words)
    ]


def _label_bare(words: Words) -> list[Word]:
    found: list[Word] = []
    expected = _value(words[0])
    for index, word in enumerate(words):
        after = words[index + 1 : index + 2]
        if word.kind is Kind.NUMBER and after and _is_label(found, word, after[0], expected):
            found.append(word._replace(kind=Kind.LABEL))
            expected = _value(word) + 1
        else:
            found.append(word)
    return found


def _is_label(found: Words, word: Word, after: Word, expected: int) -> bool:
    found = [earlier for earlier in found[-3:] if earlier.text != "\n"]
    is_wrapped = bool(found) and after.text == "\n"
    if after.kind in (*BREAKS, Kind.LIMIT, Kind.ASIDE) and not is_wrapped:
        return False
    if found and found[-1].kind in (Kind.LABEL, Kind.PLAYER):
        return False
    if found and found[-1].kind in VERBS and found[-2:][0].kind is not Kind.NUMBER:
        is_repeated = after.kind is Kind.NUMBER and after.number == expected
        if found[-1].action == "P" or (is_repeated and found[-1].kind is not Kind.LETTER):
            return False
    # A number that skips one is a number too, so that the gap is noticed.
    skips = word.number == expected + 1 > 3 and found[-1:] != [] and found[-1].kind not in VERBS[:2]
    return word.number == expected or (skips and after.kind in (Kind.MOVE, Kind.LETTER))


def _lines(words: Words) -> list[list[Word]]:
    lines: dict[int, list[Word]] = {}
    for word in words:
        if word.kind not in BREAKS:
            lines.setdefault(word.line, []).append(word)
    return list(lines.values())


def _is_stopped(words: Words) -> bool:
    return bool(words) and words[-1].text.endswith(".")


def _follows_a_sentence(before: Words) -> bool:
    """Or the verb of one, if the line ended there."""
    is_wrapped = before[-1].kind is Kind.GAP and before[-2].kind in VERBS
    return is_wrapped or _is_stopped(before[:-1] if before[-1].kind is Kind.GAP else before)


def _value(word: Word) -> int:
    return word.number or 0
