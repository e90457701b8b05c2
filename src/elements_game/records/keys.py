"""What one line of a record says by itself: `key: value`, however the key is spelt."""

import csv
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from elements_game.records.lines import LONGEST_TYPED_LINE, ordinary, plain, read_name
from elements_game.records.vocabulary import MOVE_KINDS
from elements_game.rules.notation.words import NUMERALS, Word, scan

FORMAT = "elements 1"
PLAYER_KEYS = ("player a", "player b")
HAND_KEYS = ("hand a", "hand b")


class Field(NamedTuple):
    """One thing that a line says. `owner` is whose hand or result it is, as written."""

    line: int
    key: str
    value: str
    owner: str = ""
    words: tuple[Word, ...] = ()


_JOIN = r"[\s_-]{0,9}"
_SPELLINGS = {
    "format": "format",
    "player a": rf"(?:player|spieler(?:in)?|name){_JOIN}(?:a|1(?!\d)|one|eins)",
    "player b": rf"(?:player|spieler(?:in)?|name){_JOIN}(?:b|2(?!\d)|two|zwei)",
    "target": "target|ziel",
    "round": "round|runde",
    "starter": "starter|startspieler(?:in)?",
    "hand a": rf"hand{_JOIN}a",
    "hand b": rf"hand{_JOIN}b",
    "moves": "moves|züge|zuege|zuge|spielzüge|spielverlauf|verlauf|(?:move|zug)(?= ?:)",
    "resigned": "resigned|aufgegeben",
}
_FIELD = re.compile(
    "(?:" + "|".join(f"({spelling})" for spelling in _SPELLINGS.values()) + r")(?![^\W\d])"
    r"\s*(?P<colon>[:=\uff1a]?)(?P<value>.*)",
    re.IGNORECASE,
)
# A key after another on one line: `hand a: 123666, hand b: 245566`.
_NEXT_KEY = re.compile(
    r"(?<=[\s,;])(?=(?:(?:player|spieler|hand) [ab12]|target|ziel|starter|startspieler|moves|züge)"
    r" ?[:=])",
    re.IGNORECASE,
)
# A spreadsheet's row, up to what parts its first cell from the second.
_FIRST_CELL = re.compile(r'"?[^\W\d][^:=;,\t"#]{0,100}:?"?(?P<delimiter>[;,\t])')
# A date such as 12.12.25 is no hand: dots and dashes stand between all cards or none.
_CARDS = r"[\[(]?[1-6?](?:(?:[\s,;]{0,3}[1-6?]){5}|(?:[-\s,;.+/|\[\]()\u2013]{1,4}[1-6?]){5})[\])]?"
_UNKNOWN = (
    r"[\[(]?(?:\?[\s,;\[\]?]*|[-\u2013\u2014]+|unknown|hidden|unseen|n/a|not shown|never shown"
    r"|unbekannt|verdeckt|nicht gezeigt|nie gezeigt)[\])]?"
)
_IS = r" ?[:=] ?"
_WHO = r"(?P<owner>[^:=]{1,110}?)"
_HAND = r"(?:hand|cards|karten|blatt)"
_ONE_PLAYER = r"(?P<value>[^\W\d][^:=]{0,100}|[12])"
_POINTS = r"(?P<value>[0-9]{1,9})(?: ?(?:points?|punkten?|pts))?"
# These are keys only with a value that fits, so that `Start: 20:00` stays a title.
_SENTENCES = [
    (key, re.compile(pattern, re.IGNORECASE))
    for key, pattern in (
        ("round", r"(?P<value>[0-9]{1,3})(?:\.|st|nd|rd|th) ?(?:round|runde):?"),
        ("round", rf"(?:round|runde|deal) (?P<value>{'|'.join(NUMERALS)}|[0-9]{{1,3}}):?"),
        ("round", r"[-=_*\[]{1,40} ?(?:round|runde) (?P<value>[0-9]{1,3}):? ?[-=_*\]]{0,40}"),
        ("round", r"(?:next |new |nächste |neue )?(?:round|runde)(?P<value>)"),
        ("target", r"(?:single round|einzelrunde)(?P<value>)"),
        (
            "target",
            rf"(?:points(?: to win)?|(?:sieg|ziel)?punkte|target score)(?:{_IS}| ){_POINTS}",
        ),
        (
            "target",
            rf"(?:first to|(?:match|game|play(?:ed)?) to|(?:partie |spiel )?bis):? {_POINTS}",
        ),
        ("target", rf"(?:target|ziel):? ?{_POINTS}"),
        (
            "starter",
            r"(?:start(?:s|ing player|ed by)?|begin(?:s|nt|ner|n)?|first(?: player| move)?|opener"
            r"|anfang|anfänger(?:in)?|vorhand|es beginnt|erster? spieler(?:in)?|who starts)"
            rf"(?:{_IS}|\?? (?=[ab]$)){_ONE_PLAYER}",
        ),
        ("resigned", rf"(?:resigns?|resignation|aufgabe|gibt auf){_IS}{_ONE_PLAYER}"),
        ("winner", rf"(?:winner|sieger(?:in)?|gewinner(?:in)?){_IS}(?P<value>.*)"),
        (
            "score",
            rf"(?:(?:final )?score|result|(?:end|spiel|punkte)?stand|ergebnis){_IS}(?P<value>.*)",
        ),
        (
            "hand",
            rf"{_HAND}(?: of| von| for)?[ _-]\(?{_WHO}\)?{_IS}(?P<value>{_CARDS}|{_UNKNOWN}|)",
        ),
        ("hand", rf"hand(?: of| von| for)?[ _-]?\(?{_WHO}\)?{_IS}(?P<value>[\[(]?[0-9].*)"),
        ("hand", rf"(?P<owner>){_HAND}(?:{_IS}| )(?P<value>{_CARDS})"),
        ("hand", rf"{_WHO}(?:['\u2019]s?)? {_HAND}(?:{_IS}| )(?P<value>{_CARDS}|{_UNKNOWN})"),
        (
            "note",
            r"(?:notes?|comments?|date|time|place|event|title|notiz|kommentar|bemerkung|datum|zeit"
            rf"|ort|anlass|titel|aside|beiseite){_IS}(?P<value>.*)",
        ),
        (
            "hand",
            rf"(?:{_HAND} )?{_WHO}(?:{_IS}| (?:has|have|had|holds?|hat|habe|hatte) "
            r"| (?=[\[?]|[1-6]{6}$|never shown|nie gezeigt))"
            rf"(?P<value>{_CARDS}|{_UNKNOWN})",
        ),
        ("hand", rf"{_HAND} {_WHO} (?P<value>{_CARDS})"),
    )
]


def read_keys(lines: Iterable[tuple[int, str]]) -> Iterator[Field]:
    """The fields of numbered lines. What has no key is a field `text`. Raises RecordError."""
    is_written = False
    for number, line in lines:
        for field in _read_line(number, line, is_written):
            is_written |= field.key == "format" and field.value == FORMAT
            yield field


def _read_line(number: int, line: str, is_written: bool) -> Iterable[Field]:
    if row := _read_row(number, line):
        return [row]
    # The writer puts one key on a line, and a name of its may hold anything.
    return [_read_key(number, line)] if is_written else _read_typed(number, line)


def _read_row(number: int, line: str) -> Field | None:
    """The field of a spreadsheet's row that has a key in its first cell."""
    found = _FIRST_CELL.match(line) if len(line) <= LONGEST_TYPED_LINE else None
    if not found or found[0].endswith(":\t"):
        return None
    # A comma and a space are prose, except after a key.
    if line.startswith(", ", found.end() - 1) and not _FIELD.match(line.lstrip('"')):
        return None
    label, *rest = next(csv.reader([line], delimiter=found["delimiter"], skipinitialspace=True))
    cells = [cell.strip() for cell in rest if cell.strip()]
    label = label.strip().removesuffix(":")
    field = _read_key(number, f"{label}: {found['delimiter'].join(cells)}")
    if field.key in PLAYER_KEYS:
        return field if len(cells) < 2 else None
    # In `hand a 1,2,3,6,6,6` the value begins before the first comma.
    if field.key in ("text", "moves?") or label[-1:] in "0123456789?":
        return None
    # `X,1,2,3,4,5,6` is a list of moves, and not the hand of someone called X.
    is_move = field.key == "hand" and any(word.kind in MOVE_KINDS for word in scan(ordinary(label)))
    return None if is_move else field


def _read_typed(number: int, line: str) -> Iterator[Field]:
    is_short = len(line) <= LONGEST_TYPED_LINE and '"' not in line
    body, mark, comment = line.partition("#")
    parts = _NEXT_KEY.split(body) if is_short and _FIELD.match(line) else [body]
    for part in parts[:-1]:
        yield _read_key(number, part.rstrip(" \t,;"))
    yield _read_key(number, parts[-1] + mark + comment)


def is_hand(text: str) -> bool:
    """Whether the text is six cards, or says that they are unknown."""
    return bool(re.fullmatch(_CARDS, text)) or is_unknown(text)


def is_unknown(text: str) -> bool:
    """Whether the text stands for a hand that was never shown."""
    return not text or bool(re.fullmatch(_UNKNOWN, text[:LONGEST_TYPED_LINE], re.IGNORECASE))


def misspelt_key(text: str) -> str | None:
    """The key that a line was probably meant to have. A slip must not pass for a title."""
    label, colon, value = text[:60].lower().replace("=", ":").partition(":")
    if not colon:
        row = re.fullmatch(r"(.+?)[;,](.*)", label)
        label, value = row.groups() if row else label.rpartition(" ")[::2]
    for key in get_close_matches(label.strip(), _SPELLINGS, n=1, cutoff=0.81):
        is_list = label.strip() == "players"
        if (key in PLAYER_KEYS and not is_list) or _is_unmistakable(value.strip()):
            return key
    return None


def _read_key(number: int, line: str) -> Field:
    found = _FIELD.match(line)
    keys = zip(_SPELLINGS, found.groups() if found else (), strict=False)
    key = next((key for key, group in keys if group), None)
    if found and key in PLAYER_KEYS and found["colon"]:
        written = found[1 + list(_SPELLINGS).index(key)]
        return Field(number, key, read_name(number, found["value"]), written)
    if found and key == "moves":
        return Field(number, key if found["colon"] else "moves?", ordinary(found["value"]))
    content = plain(line)
    is_plain_hand = key in HAND_KEYS and found is not None and bool(found["colon"])
    if not is_plain_hand and (sentence := _read_sentence(number, content)):
        return sentence
    if found and key and key not in PLAYER_KEYS:
        value = plain(found["value"]).removesuffix(":").strip()
        # Without a colon, only an unmistakable value tells a field from a title like "Round robin".
        if found["colon"] or _is_unmistakable(value) or (key == "round" and value[:1].isdigit()):
            return Field(number, key, value)
    return Field(number, "text", ordinary(line))


def _read_sentence(number: int, text: str) -> Field | None:
    for key, pattern in _SENTENCES if len(text) <= LONGEST_TYPED_LINE else ():
        if found := pattern.fullmatch(text):
            value = found["value"]
            if key in ("round", "target"):
                value = str(NUMERALS.get(value.lower(), value)) or "1" * (key == "target")
            return Field(number, key, value, found.groupdict().get("owner", ""))
    return None


def _is_unmistakable(value: str) -> bool:
    return bool(re.fullmatch(r"[0-9 ,;]+|[ab?]|elements ?[0-9]+", value, re.IGNORECASE))
