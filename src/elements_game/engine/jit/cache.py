"""The kernels' machine code on disk, in a folder for each version of the engine.

Numba's own cache misses changes to the files that a kernel calls into, and fails on a damaged file.
"""

import os
import pickle
import platform
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

_NAME, _VERSION = "elements-game", re.compile("[0-9a-f]{16}")
_UNUSED_SECONDS = 24 * 3600  # Two installations that are both in use leave each other's code alone.
_CHECKSUM_BYTES = sha256().digest_size


@cache
def folder() -> Path:
    """This version's folder. Finding it marks it as used, and clears the unused ones away."""
    package = Path(__file__).parents[2]
    sources = (path for part in ("rules", "engine") for path in (package / part).rglob("*.py"))
    version = _digest(*(path.read_bytes() for path in sorted(sources)))
    chosen = numba.config.CACHE_DIR
    own = (Path(chosen) / _NAME if chosen else user_cache_path(_NAME, appauthor=False)) / version
    with suppress(OSError):
        os.utime(own)
    with suppress(OSError):
        for other in own.parent.iterdir():
            unused = time.time() - other.stat().st_mtime > _UNUSED_SECONDS
            if unused and other != own and _VERSION.fullmatch(other.name):
                shutil.rmtree(other, ignore_errors=True)
    return own


class KernelCache(NullCache):  # type: ignore[misc]
    """One checked file for each signature. What cannot be read or written is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._source = Path(function.__code__.co_filename)

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            stored = self._path(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum != sha256(code).digest():
            return None
        return CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # Addresses that hold in this process alone.
            return
        code, draft = dumps(compiled._reduce()), folder() / f"{uuid4().hex}.draft"
        try:
            folder().mkdir(parents=True, exist_ok=True)
            draft.write_bytes(sha256(code).digest() + code)
            draft.replace(self._path(signature, compiled.codegen))
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = platform.python_version(), numba.__version__, np.__version__
        machine = repr((signature, codegen.magic_tuple(), versions)).encode()
        return folder() / f"{self._name}.{_digest(machine, self._source.read_bytes())}"


def _digest(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:16]
