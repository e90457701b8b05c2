"""Answers that grow with a history. One call that wrote or sent it all would stop every thread."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice

from fastapi.responses import StreamingResponse
from pydantic_core import to_json

_ITEMS_AT_ONCE = 200


class LongList:
    """Keeps its items as JSON. As objects, they would all be walked by the garbage collector."""

    def __init__(self, items: Iterable[object] = ()) -> None:
        self.stretches: list[bytes] = []
        self.extend(items)

    def extend(self, items: Iterable[object]) -> None:
        rest = iter(items)
        while stretch := list(islice(rest, _ITEMS_AT_ONCE)):
            self.stretches.append(
                to_json(stretch, indent=1).removeprefix(b"[").removesuffix(b"\n]")
            )


def json_pieces(value: object, margin: bytes = b"\n") -> Iterator[bytes]:
    """The value as indented JSON, with long lists a stretch at a time."""
    if value and isinstance(value, dict):
        for number, (key, item) in enumerate(value.items()):
            yield b"%b%b %b: " % (b"," if number else b"{", margin, to_json(key))
            yield from json_pieces(item, margin + b" ")
        yield margin + b"}"
    elif isinstance(value, list):
        yield from json_pieces(LongList(value), margin)
    elif isinstance(value, LongList):
        for number, stretch in enumerate(value.stretches):
            yield (b"," if number else b"[") + stretch.replace(b"\n", margin)
        yield margin + b"]" if value.stretches else b"[]"
    else:
        yield to_json(value)


def attachment(name: str, media_type: str, pieces: Sequence[bytes]) -> StreamingResponse:
    """A file to save."""

    async def each() -> AsyncIterator[bytes]:
        for piece in pieces:
            yield piece

    headers = {
        "Content-Disposition": f'attachment; filename="elements-{name}"',
        "Content-Length": str(sum(map(len, pieces))),
    }
    return StreamingResponse(each(), headers=headers, media_type=media_type)
