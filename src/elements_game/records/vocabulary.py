"""The words that a record has besides its moves: names, and remarks such as `Ben wins`."""

import re
from collections.abc import Iterable, Sequence

from elements_game.rules.notation.words import ACTING_WORDS, REMARKS, VERBS, Kind, Word, scan

MOVE_KINDS = (*VERBS, Kind.MOVE, Kind.LAY)

_END = r"(?![^\W_])"
_POINTS = r" (?:points?|punkte?)"
_WHY = r"(?:,? (?:because|denn) [^.#]*)?"
# `starts with a 6` is a move.
_NO_CARD = rf"(?!(?:(?:start|begin|open)s? with|(?:beginnt|startet|eröffnet) mit){_END})"
_REMARKS = {
    Kind.STARTS: rf"{_NO_CARD}(?:start(?:s|ed|et)?|begin(?:s|nt|nst|ne)?|began[n]?|opens|eröffnet"
    rf"|(?:goes|go|went) first|f[aä]ng(?:t|st|e) an)(?: the round| die runde)?{_END}",
    Kind.RESIGNS: rf"(?:resign(?:s|ed)?|gibs?t auf|aufgegeben|aufgeben){_END}",
    Kind.SCORES: rf"(?:scores? [12](?:{_POINTS})?|(?:gets?|wins?|bekomms?t|erhält) [12]{_POINTS})"
    rf"{_END}{_WHY}",
    Kind.WINS: rf"(?:wins?|won|gewinns?t)(?: the (?:round|match)| die (?:runde|partie))?{_END}",
    Kind.LOSES: rf"(?:loses?|lost|verliers?t)(?: the round| die runde)?{_END}",
}
_ACTS = "|".join(word for word in ACTING_WORDS if word.endswith(("s", "t")))


def vocabulary(names: Iterable[str] = ()) -> re.Pattern[str]:
    """The remarks and these spellings of names, as the extras that `read_line` takes."""
    players = "|".join(map(_name_pattern, sorted(names, key=len, reverse=True)))
    patterns = {Kind.PLAYER: players or "(?!)", **_REMARKS}
    groups = (f"(?P<{kind.name}>{pattern})" for kind, pattern in patterns.items())
    return re.compile("|".join(groups), re.IGNORECASE)


def is_play(words: Sequence[Word], numbered: bool = True) -> bool:
    """Whether the words are all understood, and tell of a move or of how a round went.

    With `numbered`, a bare card after a move's number or a player is enough.
    """
    kinds = {word.kind for word in words}
    is_numbered = numbered and len(words) > 1 and words[0].kind in (Kind.MARKED, Kind.PLAYER)
    tells = bool(kinds & {*MOVE_KINDS, *REMARKS}) or is_numbered
    return tells and not kinds & {Kind.UNKNOWN, Kind.COLON}


def _name_pattern(name: str) -> str:
    """Someone called `X` or `Six` is meant only before a colon or a verb like `plays`."""
    kinds = {word.kind for word in scan(name, 1, vocabulary())}
    is_plain = bool(kinds & {Kind.UNKNOWN, Kind.PLAYER}) and name.casefold() not in ("a", "b")
    return re.escape(name) + (_END if is_plain else rf"(?= ?:| (?:{_ACTS}){_END})")
