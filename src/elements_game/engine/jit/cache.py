"""The kernels' machine code on disk.

Numba's own cache misses changes to the files that a kernel calls into, and fails on a damaged file.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from elements_game.machine_code import digest, folder

_CHECKSUM_BYTES = sha256().digest_size


class KernelCache(NullCache):  # type: ignore[misc]
    """One checked file for each signature. What cannot be read or written is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__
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
        machine = repr((signature, codegen.magic_tuple())).encode()
        return folder() / f"{self._name}-{digest(machine, self._source.read_bytes())}"
