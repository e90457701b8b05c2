"""A shorter way through Numba's compiler, which shortens the wait on first use.

Numba optimises every function twice and builds its machine code, and then does both again in each
caller. Here a part is only translated, and a kernel is optimised once, with all its parts.
"""

import gc
from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags

# These look for what no kernel has, such as closures, `with` and array expressions.
_IDLE_PASSES = {
    "find_literally",
    "inline_closure_likes",
    "inline_inlinables",
    "literal_unroll",
    "LiteralPropagation",
    "make_function_op_code_to_jit_function",
    "nopython_rewrites",
    "with_lifting",
}
_DEFAULT_FLAGS: dict[str, Any] = Flags().values()


class _Flags(Flags):  # type: ignore[misc]
    def values(self) -> dict[str, Any]:
        """Numba compares these for each operator that it types, and its own way is slow."""
        return {**_DEFAULT_FLAGS, **self._values}


class _KernelCode(JITCodeLibrary):  # type: ignore[misc]
    def add_linking_library(self, library: Any) -> None:
        super().add_linking_library(library)
        if isinstance(library, _PartCode):
            self._linking_libraries.extend(dict.fromkeys(library._linking_libraries))

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _PartCode(_KernelCode):
    codegen = SimpleNamespace(set_env=lambda *_: None)  # There is no machine code to set it in.

    def finalize(self) -> None:
        self._finalized = True

    def modules(self) -> list[Any]:
        """The IR of this part and of all that it calls. It is not yet fitted to any processor."""
        libraries = dict.fromkeys([self, *self._linking_libraries])
        return [library._get_module_for_linking() for library in libraries]


class KernelCompiler(Compiler):  # type: ignore[misc]
    """Builds the machine code of a function that Python calls."""

    _code: type[_KernelCode] = _KernelCode

    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.flags = _Flags(state.flags)
        state.library = self._code(state.targetctx.codegen(), function.__qualname__)
        state.library.enable_object_caching()
        collecting = gc.isenabled()
        gc.disable()  # It would walk the compiler's growing heap again and again.
        try:
            return super().compile_extra(function)
        finally:
            if collecting:
                gc.enable()

    def define_pipelines(self) -> Any:
        [manager] = super().define_pipelines()
        manager.passes = [each for each in manager.passes if each[0].name() not in _IDLE_PASSES]
        return [manager]


class PartCompiler(KernelCompiler):
    """Translates a function for the kernels that call it."""

    _code = _PartCode
