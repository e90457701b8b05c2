"""Kernels in a browser, which has no Numba: they are called in the library that `wasm` built."""

import ctypes
import json
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

_Same = TypeVar("_Same")

LIBRARY, LAYOUTS = "kernels.so", "kernels.json"
RESULT_SLOTS = 8  # A call is one block of 8-byte slots: these, and then the arguments.


def unchanged(definition: _Same) -> _Same:
    """What only tells the compiler something has nothing to do here."""
    return definition


@cache
def _built() -> tuple[ctypes.CDLL, dict[str, Any]]:
    folder = Path(__file__).parent
    return ctypes.CDLL(str(folder / LIBRARY)), json.loads((folder / LAYOUTS).read_bytes())


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Call the function's WebAssembly in its place."""
    name = f"{function.__module__}.{function.__name__}"

    def call(*arguments: Any) -> Any:
        library, layouts = _built()
        layout, slots = layouts[name], _Slots()
        slots.add(arguments, layout["takes"])
        block = ctypes.create_string_buffer(struct.pack(layout["slots"], *slots.values))
        if library[name](block) > 0:
            raise RuntimeError(f"{name} raised an error")
        for narrow, wide in slots.widened:
            narrow[...] = wide
        result = struct.unpack_from(layout["gives"], block)
        if len(result) > 1:
            return getattr(function.__annotations__["return"], "_make", tuple)(result)
        return result[0] if result else None

    return call


class _Slots:
    """The numbers that Numba passes for some arguments, in its order."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.widened: list[tuple[Any, Any]] = []

    def add(self, value: Any, kind: Any) -> None:
        if isinstance(kind, list):
            for field, field_kind in zip(value, kind, strict=True):
                self.add(field, field_kind)
        elif isinstance(kind, dict):
            self._add_array(value, kind)
        else:
            self.values.append(value)

    def _add_array(self, array: Any, kind: dict[str, Any]) -> None:
        # NumPy's indices have 32 bits here, and 64 where the kernels were typed.
        if array.dtype == np.intp and kind["items"] == "<i8":
            self.widened.append((array, array := array.astype(np.int64)))
        given = {"items": array.dtype.str, "dimensions": array.ndim}
        if given != kind or not array.flags.c_contiguous:
            raise TypeError(f"A kernel for contiguous arrays of {kind} was given {given}")
        self.values += 0, 0, array.size, array.itemsize, array.ctypes.data
        self.values += array.shape + array.strides
