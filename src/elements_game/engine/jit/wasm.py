"""Compile kernels to one WebAssembly library, which `prebuilt` calls in a browser.

Numba's IR names no processor until it is optimised, so LLVM can take it to wasm32 as it is.
"""

import json
import math
from collections.abc import Mapping
from typing import Any

import llvmlite.binding as llvm
import numba
from numba import types
from numba.np.numpy_support import as_dtype

from elements_game.engine.jit.native import Kernel
from elements_game.engine.jit.prebuilt import RESULT_SLOTS
from elements_game.engine.jit.wasm_vectors import spell_out

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"
# The codes of `struct`, for a value that fills a slot.
_SLOTS = {"int64": "q", "uint64": "Q", "float64": "d", "float32": "f4x", "bool": "?7x"}


def translate(calls: Mapping[Kernel, tuple[Any, ...]]) -> tuple[bytes, bytes]:
    """An object file of these kernels, for arguments typed like the samples, and their layouts."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    library, layouts = _for_wasm("", machine), {}
    for kernel, samples in calls.items():
        name = f"{kernel.py_func.__module__}.{kernel.py_func.__name__}"
        takes = tuple(numba.typeof(sample) for sample in samples)
        kernel.part.compile(takes)
        compiled = kernel.part.overloads[takes]
        modules = [_for_wasm(str(module), machine) for module in compiled.library.modules()]
        # LLVM drops a part that nothing calls yet, so the callers go in first.
        entry = _entry(name, modules[0].get_function(compiled.fndesc.mangled_name))
        for module in (_for_wasm(entry, machine), *modules):
            library.link_in(module)
        layouts[name] = {
            "takes": _kind(takes),
            "slots": f"<{8 * RESULT_SLOTS}x{_codes(takes)}",
            "gives": f"<{_codes(compiled.signature.return_type)}",
        }
    for value in (*library.functions, *library.global_variables):
        if not value.is_declaration and value.name not in layouts:
            value.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(library, builder)
    _check_imports(library)
    library = llvm.parse_assembly(spell_out(str(library)))
    return machine.emit_object(library), json.dumps(layouts).encode()


def _for_wasm(source: str, machine: Any) -> Any:
    # The parser works out alignments and offsets, so it must not see this machine's layout.
    lines = [line for line in source.splitlines() if not line.startswith("target ")]
    head = [f'target datalayout = "{machine.target_data}"', f'target triple = "{_TRIPLE}"']
    return llvm.parse_assembly("\n".join(head + lines))


def _entry(name: str, function: Any) -> str:
    """The IR of `name(slots)`, which calls a kernel with the arguments in the slots."""
    lines = ["%error = alloca ptr"]
    slots = iter(range(RESULT_SLOTS, 2**31))

    def define(instruction: str) -> str:
        lines.append(f"%v{len(lines)} = {instruction}")
        return f"%v{len(lines) - 1}"

    def read(kind: Any) -> str:
        if not (kind.is_struct or kind.is_array):
            place = define(f"getelementptr i64, ptr %slots, i32 {next(slots)}")
            return define(f"load {kind}, ptr {place}")
        whole, parts = "undef", list(kind.elements) * (kind.element_count if kind.is_array else 1)
        for index, part in enumerate(parts):
            whole = define(f"insertvalue {kind} {whole}, {part} {read(part)}, {index}")
        return whole

    # Numba's first two arguments take the result and an exception.
    kinds = [argument.type for argument in function.arguments]
    arguments = ["ptr %slots", "ptr %error", *(f"{kind} {read(kind)}" for kind in kinds[2:])]
    status = define(f'call i32 @"{function.name}"({", ".join(arguments)})')
    declaration = f'declare i32 @"{function.name}"({", ".join(map(str, kinds))})'
    opening = f'define i32 @"{name}"(ptr %slots) {{'
    return "\n".join([declaration, opening, *lines, f"ret i32 {status}", "}"])


def _kind(kind: Any) -> Any:
    """A type as `prebuilt` takes a value apart: a list of fields, an array, or a number."""
    if isinstance(kind, tuple | types.BaseTuple):
        return [_kind(field) for field in kind]
    if isinstance(kind, types.Array):
        return {"items": as_dtype(kind.dtype).str, "dimensions": kind.ndim}
    return str(kind)


def _codes(kind: Any) -> str:
    if isinstance(kind, tuple | types.BaseTuple):
        return "".join(map(_codes, kind))
    if isinstance(kind, types.Array):
        return f"{5 + 2 * kind.ndim}q"
    return "" if kind == types.none else _SLOTS[str(types.unliteral(kind))]


def _check_imports(library: Any) -> None:
    """A browser has C's mathematics but none of Numba's helpers, and would miss one only in use."""
    for value in (*library.functions, *library.global_variables):
        known = value.name.startswith("llvm.") or hasattr(math, value.name.removesuffix("f"))
        if value.is_declaration and not known:
            raise NotImplementedError(f"A kernel needs {value.name}, which a browser lacks")
