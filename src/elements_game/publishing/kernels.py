"""The kernels that a browser needs: each one that its Python names, typed by its annotations.

An annotation does not say what an array holds, so that stands here.
"""

import ast
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from types import UnionType
from typing import Any, get_args, get_type_hints

import numpy as np

from elements_game.engine.game.position import position_after
from elements_game.engine.game.stakes import FOR_POINTS
from elements_game.engine.game.tree import all_deals
from elements_game.engine.jit.native import Kernel
from elements_game.engine.nets.features import counting_table
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.search import Ranges, Search, new_evaluator
from elements_game.engine.search.settings import SAGE
from elements_game.engine.solver import proof
from elements_game.publishing import sources
from elements_game.rules.cards import STANDARD_DECK
from elements_game.rules.errors import ElementsError

_WHOLE, _ROWS = np.zeros(1, np.int64), np.zeros((1, 1), np.float32)
# A sample for each array that is in none of the bundles below, by its kernel or class and its name.
_ARRAYS = {
    "_replay.moves": _WHOLE,
    "_prove.lengths": _WHOLE,
    "_Prover.memory": np.zeros(1, proof._PROVED),
    "_Prover.steps": _WHOLE,
    "_Prover.sums": _WHOLE,
    "counted_worths.counting": counting_table(),
    "counted_worths.hands": _WHOLE,
    "counted_worths.out": np.zeros((1, 1)),
    "expand_leaves.leaves": _WHOLE,
    "played_policies.hands": _WHOLE,
    "played_policies.out": _ROWS,
    "score_leaves.out": np.zeros(1),
}


@cache
def _bundles() -> dict[type, Any]:
    """A sample of each bundle that takes arguments to make. The others have `new()`."""
    deals, weights, settings = all_deals(STANDARD_DECK), shipped(), SAGE.at_effort(0.01)
    ranges = Ranges(*np.ones((3, len(deals.hands))))
    evaluator = new_evaluator(weights.nets, weights.beliefs, settings.work)
    search = Search(deals, position_after(()), 0, FOR_POINTS, ranges, evaluator, settings)
    samples: list[Any] = [weights.nets, evaluator, search.tree, search.solution]
    return {type(sample): sample for sample in samples}


def calls() -> dict[Kernel, tuple[Any, ...]]:
    """Each kernel with sample arguments. Raises ElementsError if one cannot be typed."""
    return {kernel: _samples(kernel.py_func) for kernel in listed().values()}


def listed() -> dict[str, Kernel]:
    """The kernels, by their full names."""
    names = set()
    for module in sources.modules():
        imported = dict(sources.imports(module))
        for node in sources.python_of(module):
            if isinstance(node, ast.Name | ast.Attribute):
                first, dot, rest = ast.unparse(node).partition(".")
                names.add(imported.get(first, f"{module}.{first}") + dot + rest)
    kernels = {}
    for name in sorted(name for name in names if name.startswith(sources.ENGINE)):
        with suppress(AttributeError, ValueError):  # A local name, or an expression.
            if isinstance(named := resolve_name(name), Kernel):
                kernels[name] = named
    return kernels


def _samples(owner: Any) -> tuple[Any, ...]:
    hints = get_type_hints(owner)
    hints.pop("return", None)
    return tuple(_sample(f"{owner.__name__}.{name}", kind) for name, kind in hints.items())


def _sample(name: str, kind: Any) -> Any:
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]  # Only a small deck's search does without an evaluator.
    if kind in (int, float, bool):
        return kind()
    if kind in _bundles():
        return _bundles()[kind]
    if hasattr(kind, "_fields"):
        return kind.new() if hasattr(kind, "new") else kind(*_samples(kind))
    if name not in _ARRAYS:
        raise ElementsError("publishing.untyped_kernel", name=name)
    return _ARRAYS[name]
