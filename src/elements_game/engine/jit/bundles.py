"""Named tuples of many arrays, which compiled code passes in one piece.

Numba would make seven or more arguments of each array, and hundreds of those are slow to compile.
"""

from typing import Any, TypeVar

import numba
from numba.extending import models, register_model, typeof_impl

_Tuple = TypeVar("_Tuple", bound=type)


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
