"""How the engine is compiled: by Numba on first use, or for a browser when a site is built."""

import sys
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

if sys.platform == "emscripten":
    from elements_game.engine.jit.prebuilt import kernel
    from elements_game.engine.jit.prebuilt import unchanged as inline
    from elements_game.engine.jit.prebuilt import unchanged as shared
else:
    from elements_game.engine.jit.native import inline, kernel, shared

__all__ = [
    "Array",
    "aligned",
    "float32",
    "inline",
    "kernel",
    "shared",
    "unsigned",
    "wrapping_product",
]

Array = NDArray[Any]

# An unsigned index skips the check for negative ones, and a float32 keeps a sum from widening.
unsigned = cast(Callable[[Any], int], np.uint64)
float32 = cast(Callable[[Any], float], np.float32)

_CACHE_LINE = 64


@inline
def wrapping_product(first: int, second: int) -> int:
    """The low 64 bits of a product. A signed `*` that overflows is undefined in compiled code."""
    return int(np.int64(unsigned(first) * unsigned(second)))


def aligned(
    shape: int | tuple[int, ...], dtype: DTypeLike = np.float32, *, zeroed: bool = True
) -> Array:
    """An array that starts on a cache line, so that no vector straddles two.

    In a browser, zeroing takes memory even for the part that is never used.
    """
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = (np.zeros if zeroed else np.empty)(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)
