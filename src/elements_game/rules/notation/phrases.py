"""Joins the words that belong together wherever a line ends: `legt eine 6 ab`, `a 6`, `5 Water`."""

from collections.abc import Sequence

from elements_game.rules.errors import excerpt
from elements_game.rules.notation.words import BREAKS, REMARKS, VERBS, Kind, Word

_NUMBERS = (Kind.NUMBER, Kind.MARKED, Kind.CARD)
_MOVE_WORDS = (Kind.NUMBER, Kind.CARD, Kind.MOVE, *VERBS)
_NO_PART_OF_A_MOVE = (Kind.UNKNOWN, Kind.COLON, Kind.AWAY, Kind.ARTICLE, *REMARKS)
_LONGEST_PHRASE = 6


def join_phrases(words: Sequence[Word]) -> list[Word]:
    """The words without articles, and with one break at a time. Raises NotationError."""
    joined = _tidy_breaks(_place_credits(_join_particles(_join_articles(_read_arrows(words)))))
    for word in joined:
        if word.kind in _NO_PART_OF_A_MOVE:
            raise word.refusal()
    return joined


def _read_arrows(words: Sequence[Word]) -> list[Word]:
    """Whoever writes `P6` for a play means the new limit by `-> 6`. Other arrows part moves."""
    spells_plays = any(word.action == "P" for word in words)
    found: list[Word] = []
    for index, word in enumerate(words):
        after_arrow = index > 0 and words[index - 1].kind is Kind.ARROW
        ends_item = all(after.kind not in VERBS for after in words[index + 1 : index + 2])
        if word.kind is Kind.NUMBER and after_arrow and spells_plays and ends_item:
            found[-1] = word._replace(kind=Kind.ASIDE)
        else:
            found.append(word._replace(kind=Kind.BREAK) if word.kind is Kind.ARROW else word)
    return found


def _join_articles(words: Sequence[Word]) -> list[Word]:
    found: list[Word] = []
    uses_seats = any(word.action == "b" for word in words)
    for word in words:
        last = len(found) - 1 - _ends_in_gap(found, len(found))
        if word.action == "element" and found and _is_number(found[-1], word.number):
            found[-1] = found[-1]._replace(kind=Kind.CARD, pile=word.pile)
        elif word.kind in _NUMBERS and last >= 0 and _is_article(found, last, uses_seats):
            article = found[last]
            del found[last:]
            if _ends_in_gap(found, last) and last > 1 and _wants_card(found[last - 2], article):
                del found[-1]
            found += _as_card(word)
        elif word.kind in _NUMBERS and last < len(found) - 1 and _awaits_card(found[-3:-1]):
            found[-1:] = _as_card(word)
        elif word.text.startswith("(") and word.kind is Kind.MARKED and _lacks_card(found):
            found.append(word._replace(kind=Kind.CARD))
        else:
            found.append(word)
    # `draws the top card` names none.
    return [
        word
        for index, word in enumerate(found)
        if not (word.kind is Kind.ARTICLE and index and found[index - 1].action == "D")
    ]


def _ends_in_gap(words: Sequence[Word], end: int) -> bool:
    return end > 0 and words[end - 1].kind is Kind.GAP


def _is_number(word: Word, number: int | None) -> bool:
    return word.kind is Kind.NUMBER and word.number == number


def _wants_card(verb: Word, article: Word) -> bool:
    """`zieht`, a new line, `die 6` is one move. `ziehen`, a new line, `eine 6 ablegen` is two."""
    return verb.kind in (Kind.VERB, Kind.LAY) and article.text.islower()


def _awaits_card(words: Sequence[Word]) -> bool:
    return _lacks_card(words) and words[0].kind not in (Kind.NUMBER, Kind.CARD)


def _lacks_card(words: Sequence[Word]) -> bool:
    return bool(words) and words[-1].kind is Kind.VERB and words[-1].action == "P"


def _is_article(words: Sequence[Word], index: int, uses_seats: bool) -> bool:
    """After a verb that still lacks its card, `a` is no seat."""
    if words[index].text.lower() != "a":
        return words[index].kind is Kind.ARTICLE
    if _ends_in_gap(words, index):
        verb = words[max(index - 2, 0)]
        return verb.kind is Kind.VERB and (verb.action == "P" or not uses_seats)
    return index > 0 and words[index - 1].kind in (Kind.VERB, Kind.LATE_VERB)


def _as_card(word: Word) -> list[Word]:
    stop = [Word(Kind.BREAK, ".", word.line)] if word.text.endswith(".") else []
    return [word._replace(kind=Kind.CARD), *stop]


def _join_particles(words: Sequence[Word]) -> list[Word]:
    found: list[Word] = []
    at = 0
    while at < len(words):
        word, at = words[at], at + 1
        if word.kind is not Kind.LAY:
            found.append(word)
            continue
        ahead = enumerate(words[at : at + _LONGEST_PHRASE], at)
        rest = [(index, after) for index, after in ahead if after.kind is not Kind.GAP]
        card = rest.pop(0)[1].number if rest and rest[0][1].kind in _NUMBERS else None
        if rest and rest[0][1].kind is Kind.AWAY:
            kind = Kind.LETTER if card is None else Kind.MOVE
            end = rest[0][0] + 1
            pile = next((part.pile for part in words[at - 1 : end] if part.pile), None)
            found.append(Word(kind, word.text, word.line, "X", card, pile))
            at = end
        else:
            found.append(word._replace(kind=Kind.VERB if word.action else Kind.UNKNOWN))
    return found


def _place_credits(words: Sequence[Word]) -> list[Word]:
    """Put each player before their move, if the writer puts them after it: `P6 (Anna)`."""
    kinds = [word.kind for word in words]
    first = kinds.index(Kind.CREDIT) if Kind.CREDIT in kinds else 0
    is_after = first > 0 and kinds[first - 1] in (*_MOVE_WORDS, Kind.LIMIT)
    if is_after and kinds[first - 1] is Kind.NUMBER and first == 1:
        # `1 (Anna) P6` numbers its moves, and `1 (Anna) 6 (Ben)` does not.
        is_after = next(kind for kind in kinds[::-1] if kind not in BREAKS) is Kind.CREDIT
    found: list[Word] = []
    for word in words:
        if word.kind is not Kind.CREDIT:
            found.append(word)
        else:
            at = _start_of_move(found, word) if is_after else len(found)
            found.insert(at, word._replace(kind=Kind.PLAYER))
            found += [Word(Kind.BREAK, "", word.line)] * is_after
    return found


def _start_of_move(words: Sequence[Word], credit: Word) -> int:
    start = len(words)
    while start and words[start - 1].kind in _MOVE_WORDS:
        start -= 1
    kinds = [word.kind for word in words[start:]]
    has_card = len(kinds) == 2 and sum(kind in _NUMBERS for kind in kinds) == 1
    if len(kinds) != 1 and not (has_card and Kind.MOVE not in kinds and kinds[1] != Kind.LETTER):
        raise credit.refusal("error.which_move", text=excerpt(credit.text.removesuffix(":")))
    return start


def _tidy_breaks(words: Sequence[Word]) -> list[Word]:
    found: list[Word] = []
    for word in words:
        if word.kind is Kind.GAP and found and found[-1].kind is Kind.PLAYER:
            continue
        if word.kind not in BREAKS or (found and found[-1].kind not in BREAKS):
            found.append(word)
        elif found and word.kind is Kind.BREAK and found[-1].kind is Kind.GAP:
            found[-1] = word
    return found[:-1] if found and found[-1].kind in BREAKS and found[-1].text != "." else found
