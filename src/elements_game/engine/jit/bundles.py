"""Named tuples of many arrays, which compiled code passes in one piece.

Numba would make seven or more arguments of each array, and hundreds of those are slow to compile.
"""

import sys

if sys.platform == "emscripten":
    from elements_game.engine.jit.prebuilt import unchanged as bundle
else:
    from elements_game.engine.jit.native import bundle

__all__ = ["bundle"]
