"""From the bytes of a record, however they were saved, to its lines; and names in a line."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from elements_game.rules.errors import RecordError

LARGEST_RECORD = 1_000_000
LONGEST_TYPED_LINE = 1000

# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
# What copying and saving leave behind: colour codes, padding, and marks of no width.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,30}m|[\x00\x1a\u200b\u200e\u200f\u2060\ufeff]")
# What a list, a quoted mail or bold type puts around the start of a line.
_BULLET = re.compile(r"(?:[-*>\u2013\u2022]\s{1,8}){1,4}")
_BOLD = re.compile(r"\*\*([^*]{1,60})\*\*")
# In a name, `C#` and `Team #1` are not comments.
_NAME_COMMENT = re.compile(r"(?:^|\s)#(?!\d)")
_CURLY_QUOTES = "\u201c\u201d\u201e"


def read_lines(data: bytes | str) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number. Raises RecordError past the size limit."""
    size = len(data)
    if isinstance(data, str) and size <= LARGEST_RECORD:
        size = len(data.encode(errors="replace"))
    if size > LARGEST_RECORD:
        raise RecordError("record.too_large")
    text = data if isinstance(data, str) else _decode(bytes(data))
    for number, raw in enumerate(re.split(r"\r{0,2}\n|[\r\x85\u2028\u2029]", text), 1):
        line = _INVISIBLE.sub("", raw).strip()
        if line and any(map(str.isalnum, plain(line))):
            line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
            yield number, bold[1] + line[bold.end() :] if (bold := _BOLD.match(line)) else line


def ordinary(text: str) -> str:
    """The text in ordinary digits, letters and spaces."""
    return " ".join(_normalize("NFKC", text).split())


def plain(text: str) -> str:
    """The ordinary text without its comment, and with no loose ends."""
    return ordinary(text.partition("#")[0]).lstrip(" ,;").rstrip(" ,;.")


def read_name(number: int, text: str) -> str:
    """The name that follows a key in line `number`. Raises RecordError."""
    text = text.strip()
    if text.startswith('"'):
        try:
            name, end = json.JSONDecoder(strict=False).raw_decode(text)
        except ValueError:
            raise RecordError("record.name", number) from None
        if not plain(text[end:]):
            return str(name)
    text = _tidy(_NAME_COMMENT.split(text, maxsplit=1)[0])
    quoted = len(text) > 1 and text[0] in _CURLY_QUOTES and text[-1] in _CURLY_QUOTES
    return text[1:-1] if quoted else text


def write_name(name: str) -> str:
    """The name as it is, or as a JSON string if it would not read back the same."""
    if name.isprintable() and name == _tidy(name) and not set(name) & set('"#' + _CURLY_QUOTES):
        return name
    letters = (json.dumps(char, ensure_ascii=not char.isprintable())[1:-1] for char in name)
    return f'"{"".join(letters)}"'


def encodable(name: str) -> str:
    """The name with a mark for each half of a surrogate pair, which no UTF-8 text can hold."""
    return name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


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


def _normalize(form: Literal["NFC", "NFKC"], text: str) -> str:
    # Normalizing is quadratic in a run of accents, and nobody types a line this long.
    return unicodedata.normalize(form, text) if len(text) <= LONGEST_TYPED_LINE else text


def _tidy(name: str) -> str:
    return _normalize("NFC", " ".join(name.split()))
