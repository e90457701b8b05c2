"""Tell a body with one long text from one that would be slow to parse."""

import json
from contextlib import suppress

_MOST_TEXTS = 100


def is_mostly_text(body: bytes, most: int) -> bool:
    """Whether it is JSON with only a few texts, and at most so many characters besides them.

    A long text is parsed at once, but as many bytes of lists or numbers are not.
    """
    with suppress(ValueError):
        text, end = body.decode(json.detect_encoding(body), "surrogatepass"), 0
        for _ in range(_MOST_TEXTS):
            start = text.find('"', end)
            most -= (len(text) if start < 0 else start) - end
            if start < 0 or most < 0:
                return most >= 0
            end = json.JSONDecoder().raw_decode(text, start)[1]
    return False
