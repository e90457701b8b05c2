"""From the bytes of a record, however they were typed and saved, to its fields."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Literal, NamedTuple

from elements_game.rules.errors import NotationError, RecordError, excerpt
from elements_game.rules.moves import iter_moves

LARGEST_RECORD = 1_000_000
_MOST_TITLE_LINES = 5
_LONGEST_TYPED_LINE = 1000

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# What copying and saving leave behind: colour codes, padding, and marks of no width.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,30}m|[\x00\x1a\u200b\u200e\u200f\u2060\ufeff]")
_SPELLINGS = {
    "format": "format",
    "player a": r"(?:player|spieler)[\s_-]*a",
    "player b": r"(?:player|spieler)[\s_-]*b",
    "target": "target|ziel",
    "round": "round|runde",
    "starter": "starter|startspieler",
    "hand a": r"hand[\s_-]*a",
    "hand b": r"hand[\s_-]*b",
    "moves": "moves|züge|zuege",
    "resigned": "resigned|aufgegeben",
}
_FIELD = re.compile(
    "(?:" + "|".join(f"({spelling})" for spelling in _SPELLINGS.values()) + r")(?![^\W\d])"
    r"\s*(?P<colon>[:=\uff1a]?)(?P<value>.*)",
    re.IGNORECASE,
)
# In a name, `C#` and `Team #1` are not comments.
_NAME_COMMENT = re.compile(r"(?:^|\s)#(?!\d)")
_CURLY_QUOTES = "\u201c\u201d\u201e"


class Field(NamedTuple):
    """One `key: value` line. The key is spelt as the writer spells it."""

    line: int
    key: str
    value: str


def read_fields(data: bytes | str) -> Iterator[Field]:
    """The record's fields in order, without title and comments. Raises RecordError."""
    size = len(data)
    if isinstance(data, str) and size <= LARGEST_RECORD:
        size = len(data.encode(errors="replace"))
    if size > LARGEST_RECORD:
        raise RecordError("record.too_large")
    text = data if isinstance(data, str) else _decode(bytes(data))
    last_key, titles = None, 0
    for number, raw in enumerate(_lines(text), 1):
        line = _INVISIBLE.sub("", raw).strip()
        content = _plain(line)
        if not any(map(str.isalnum, content)):
            continue
        field = _read_field(number, line)
        if field and (last_key or not _is_title(field)):
            last_key = field.key
            yield field
        elif last_key == "moves" and _begins_with_a_move(content):
            yield Field(number, "moves", content)
        elif meant := _misspelt_key(content):
            raise RecordError("record.misspelt", number, text=excerpt(content), field=meant)
        elif last_key is not None:
            raise RecordError("record.unknown_line", number, text=excerpt(content))
        elif (titles := titles + 1) > _MOST_TITLE_LINES:
            raise RecordError("record.empty")


def write_name(name: str) -> str:
    """The name as it is, or as a JSON string if it would not read back the same."""
    if name.isprintable() and name == _tidy(name) and not set(name) & set('"#' + _CURLY_QUOTES):
        return name
    letters = (json.dumps(char, ensure_ascii=not char.isprintable())[1:-1] for char in name)
    return f'"{"".join(letters)}"'


def _decode(data: bytes) -> str:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return data.decode(encoding, errors="replace")
    # UTF-16 without a mark: the keys are ASCII, so nearly every other byte is zero.
    if data.count(0) > len(data) // 4:
        little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", errors="replace")
    # Line by line, since an editor may have added Windows-1252 lines to a UTF-8 file.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    return "".join(map(_decode_line, lines))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _lines(text: str) -> list[str]:
    return re.split(r"\r{0,2}\n|[\r\x85\u2028\u2029]", text)


def _plain(text: str) -> str:
    """The text without its comment, in ordinary digits and spaces, and with no loose ends."""
    text = _normalize("NFKC", text.partition("#")[0])
    return " ".join(text.split()).lstrip(" ,;").rstrip(" ,;.")


def _read_field(number: int, line: str) -> Field | None:
    found = _FIELD.match(line)
    if not found:
        return None
    key = next(key for key, group in zip(_SPELLINGS, found.groups(), strict=False) if group)
    if key.startswith("player"):
        return Field(number, key, _read_name(number, found["value"])) if found["colon"] else None
    value = _plain(found["value"]).removesuffix(":").strip()
    # Without a colon, only an unmistakable value tells a field from a title like "Round robin".
    if found["colon"] or _is_unmistakable(key, value):
        return Field(number, key, value)
    return None


def _is_unmistakable(key: str, value: str) -> bool:
    if key == "moves":
        return not value or _begins_with_a_move(value)
    return bool(re.fullmatch(r"[0-9 ,;]+|[ab]|elements ?[0-9]+", value, re.IGNORECASE))


def _read_name(number: int, text: str) -> str:
    text = text.strip()
    if text.startswith('"'):
        try:
            name, end = json.JSONDecoder(strict=False).raw_decode(text)
        except ValueError:
            raise RecordError("record.name", number) from None
        if not _plain(text[end:]):
            return str(name)
    text = _tidy(_NAME_COMMENT.split(text, maxsplit=1)[0])
    quoted = len(text) > 1 and text[0] in _CURLY_QUOTES and text[-1] in _CURLY_QUOTES
    return text[1:-1] if quoted else text


def _normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    # Normalizing is quadratic in a run of accents, and nobody types a line this long.
    return unicodedata.normalize(form, text) if len(text) <= _LONGEST_TYPED_LINE else text


def _tidy(name: str) -> str:
    return _normalize("NFC", " ".join(name.split()))


def _begins_with_a_move(text: str) -> bool:
    try:
        return ":" not in text and next(iter_moves(text), None) is not None
    except NotationError:
        return False


def _is_title(first: Field) -> bool:
    """Whether a first line only looks like a field, as `Format: best of three` does."""
    if first.key == "format":
        return not first.value.lower().startswith("elements")
    return first.key == "round" and any(map(str.isalpha, first.value))


def _misspelt_key(text: str) -> str | None:
    """The key that a line was probably meant to have. A slip must not pass for a title."""
    label, colon, value = text[:60].lower().replace("=", ":").partition(":")
    if not colon:
        label, _, value = label.rpartition(" ")
    for key in get_close_matches(label.strip(), _SPELLINGS, n=1, cutoff=0.81):
        if key.startswith("player") or _is_unmistakable(key, value.strip()):
            return key
    return None
