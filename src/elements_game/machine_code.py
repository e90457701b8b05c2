"""The engine's machine code: where it is kept, how much is there, and a process that adds to it.

This loads no engine.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from threading import Thread

from platformdirs import user_cache_path

_NAME, _VERSION = "elements-game", re.compile("[0-9a-f]{16}")
_ASIDE = "_ELEMENTS_COMPILING"  # Tells a server's workers that the second process is there.
_UNUSED_SECONDS = 24 * 3600  # Two installations that are both in use leave each other's code alone.

# The slower kernels of `sage` and the coach, by how long each takes to compile.
_EFFORTS = {
    "_finish": 2,
    "_prove": 3,
    "describe_nodes": 9,
    "follow_model": 4,
    "_iterate": 12,
    "expand_leaves": 3,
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
    return sum(_EFFORTS[name] for name in kept & _EFFORTS.keys()) / sum(_EFFORTS.values())


@contextmanager
def compiling_aside() -> Iterator[None]:
    """Have a second process compile meanwhile, if code is missing and there is a core for it."""
    with ExitStack() as stack:
        if compiled_share() < 1 and (os.cpu_count() or 1) > 1 and _ASIDE not in os.environ:
            with suppress(OSError):
                stack.callback(stack.enter_context(_start_compiler()).kill)
                os.environ[_ASIDE] = "1"
                stack.callback(os.environ.pop, _ASIDE, None)
        yield


def _start_compiler() -> "subprocess.Popen[bytes]":
    compiler = subprocess.Popen(
        [sys.executable, "-P", "-m", "elements_game.engine.search.compiling"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.PIPE,  # It ends when this closes, even if we are killed.
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    Thread(target=compiler.wait, daemon=True).start()  # Or it would stay on as a zombie.
    return compiler


def digest(*parts: bytes) -> str:
    """A short name that changes with the parts."""
    return sha256(b"".join(parts)).hexdigest()[:16]
