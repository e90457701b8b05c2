"""Where the engine's machine code is kept, and how much of it is there. This loads no engine."""

import os
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from platformdirs import user_cache_path

_NAME, _VERSION = "elements-game", re.compile("[0-9a-f]{16}")
_UNUSED_SECONDS = 24 * 3600  # Two installations that are both in use leave each other's code alone.

# The slower kernels of `sage` and the coach, with about the seconds that each takes to compile.
_SECONDS = {
    "_finish": 1,
    "winning_moves": 3,
    "describe_deals": 2,
    "describe_hands": 2,
    "describe_nodes": 2,
    "follow_model": 4,
    "evaluate": 5,
    "_iterate": 5,
    "open_leaves": 3,
    "_prove": 2,
}


@cache
def folder() -> Path:
    """This version's folder. Finding it marks it as used, and clears the unused ones away."""
    package = Path(__file__).parent
    sources = (path for part in ("rules", "engine") for path in (package / part).rglob("*.py"))
    compilers = f"{sys.version} {metadata.version('numba')} {metadata.version('numpy')}"
    version = digest(compilers.encode(), *(path.read_bytes() for path in sorted(sources)))
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    own = (Path(chosen) / _NAME if chosen else user_cache_path(_NAME, appauthor=False)) / version
    with suppress(OSError):
        os.utime(own)
    with suppress(OSError):
        for other in own.parent.iterdir():
            unused = time.time() - other.stat().st_mtime > _UNUSED_SECONDS
            if unused and other != own and _VERSION.fullmatch(other.name):
                shutil.rmtree(other, ignore_errors=True)
    return own


def compiled_share() -> float:
    """How much of the code for `sage` and the coach is on disk, from 0 to 1."""
    kept = set()
    with suppress(OSError):
        kept = {file.name.partition("-")[0] for file in folder().iterdir()}
    return sum(_SECONDS[name] for name in kept & _SECONDS.keys()) / sum(_SECONDS.values())


def digest(*parts: bytes) -> str:
    """A short name that changes with the parts."""
    return sha256(b"".join(parts)).hexdigest()[:16]
