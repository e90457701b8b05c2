"""How the engine is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numpy.typing import DTypeLike, NDArray

from elements_game.engine.jit.cache import KernelCache

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# An unsigned index skips the check for negative ones, and a float32 keeps a sum from widening.
unsigned = cast(Callable[[Any], int], np.uint64)
float32 = cast(Callable[[Any], float], np.float32)

_CACHE_LINE = 64
# Kernels never allocate, so they run without reference counts, which would dominate small nodes.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls, on first use, and cache it on disk."""
    compiled = numba.njit(no_cfunc_wrapper=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    return cast(_Function, compiled)


def inline(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. Python must not call it."""
    compiler = numba.njit(
        forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS
    )
    return cast(_Function, compiler(function))


def shared(function: _Function) -> _Function:
    """Leave a function as it is for Python, and let kernels call it too."""
    return cast(_Function, numba.extending.register_jitable(**_OPTIONS)(function))


@inline
def wrapping_product(first: int, second: int) -> int:
    """The low 64 bits of a product. A signed `*` that overflows is undefined in compiled code."""
    return int(np.int64(unsigned(first) * unsigned(second)))


def aligned(shape: int | tuple[int, ...], dtype: DTypeLike = np.float32) -> Array:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)
