"""How the engine is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numba.core.registry import CPUDispatcher
from numpy.typing import DTypeLike, NDArray

from elements_game.engine.jit.cache import KernelCache
from elements_game.engine.jit.pipeline import KernelCompiler, PartCompiler

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# An unsigned index skips the check for negative ones, and a float32 keeps a sum from widening.
unsigned = cast(Callable[[Any], int], np.uint64)
float32 = cast(Callable[[Any], float], np.float32)

_CACHE_LINE = 64
# Kernels never allocate, so they run without reference counts, which would dominate small nodes.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        options = {"nopython": True, **_OPTIONS}
        super().__init__(function, targetoptions=options, pipeline_class=KernelCompiler)
        self._cache = KernelCache(function)
        self._part = _part(function)

    @property
    def _numba_type_(self) -> Any:
        """Another kernel takes this one as a part, so that its code is not built twice."""
        return super()._numba_type_ if self.is_compiling else self._part._numba_type_


def _part(function: Callable[..., Any], **options: bool) -> Any:
    options |= {"no_cpython_wrapper": True, **_OPTIONS}
    return numba.njit(pipeline_class=PartCompiler, **options)(function)


def kernel(function: _Function) -> _Function:
    """Compile a function that Python or a kernel calls, on first use, and cache it on disk."""
    return cast(_Function, _Kernel(function))


def inline(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. Python must not call it."""
    return cast(_Function, _part(function, forceinline=True))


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
