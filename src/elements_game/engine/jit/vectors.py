"""Vectors of floats as values in compiled code.

Numba vectorises long loops only, and the engine's are short: ten moves, or one layer of a small
network. These operations state the vectors outright. LLVM maps them to whatever the CPU has.
Offsets count elements from the start of a C-contiguous array, and are not checked.
"""

import sys

from elements_game.engine.jit.lanes import ROW as ROW
from elements_game.engine.jit.lanes import Lanes as Lanes

if sys.platform == "emscripten":

    def __getattr__(name: str) -> None:
        """Only compiled code calls an operation, so a browser needs no more than its name."""
        if name.startswith("_"):
            raise AttributeError(name)

else:
    from elements_game.engine.jit.intrinsics import *  # noqa: F403
