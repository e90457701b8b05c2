"""Kernels on this machine, where Numba compiles them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
from numba.core.registry import CPUDispatcher
from numba.extending import models, register_model, typeof_impl

from elements_game.engine.jit.cache import KernelCache
from elements_game.engine.jit.pipeline import KernelCompiler, PartCompiler

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Tuple = TypeVar("_Tuple", bound=type)

# Kernels never allocate, so they run without reference counts, which would dominate small nodes.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """`part` is the same function as IR, for other kernels and for other processors."""

    def __init__(self, function: Callable[..., Any]) -> None:
        options = {"nopython": True, **_OPTIONS}
        super().__init__(function, targetoptions=options, pipeline_class=KernelCompiler)
        self._cache = KernelCache(function)
        self.part = _part(function)

    @property
    def _numba_type_(self) -> Any:
        """Another kernel takes this one as a part, so that its code is not built twice."""
        return super()._numba_type_ if self.is_compiling else self.part._numba_type_


def _part(function: Callable[..., Any], **options: bool) -> Any:
    options |= {"no_cpython_wrapper": True, **_OPTIONS}
    return numba.njit(pipeline_class=PartCompiler, **options)(function)


def kernel(function: _Function) -> _Function:
    """Compile a function that Python or a kernel calls, on first use, and cache it on disk."""
    return cast(_Function, Kernel(function))


def inline(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. Python must not call it."""
    return cast(_Function, _part(function, forceinline=True))


def shared(function: _Function) -> _Function:
    """Leave a function as it is for Python, and let kernels call it too."""
    return cast(_Function, numba.extending.register_jitable(**_OPTIONS)(function))


class _BundleType(numba.types.NamedTuple):  # type: ignore[misc]
    pass


@register_model(_BundleType)
class _BundleModel(models.TupleModel):  # type: ignore[misc]
    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument


def bundle(named_tuple: _Tuple) -> _Tuple:
    """Have compiled code pass this class's tuples in one piece."""
    typeof_impl.register(named_tuple, _type_of)
    return named_tuple


def _type_of(value: Any, context: Any) -> Any:
    return _BundleType([typeof_impl(field, context) for field in value], type(value))
