"""The operations of `vectors`, as LLVM's instructions."""

# mypy: allow-subclassing-any, allow-untyped-decorators

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core import types as _types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from elements_game.engine.jit.lanes import ROW, Lanes

types: Any = _types  # Its names are made at import, where a type checker cannot see them.

_FLOAT, _INT16, _INT32, _INT64 = ir.FloatType(), ir.IntType(16), ir.IntType(32), ir.IntType(64)
_intrinsic: Callable[..., Callable[[Any], Any]] = intrinsic


class _LanesType(_types.Type):
    def __init__(self, width: int, whole: bool = False) -> None:
        self.width, self.whole = width, whole
        super().__init__(f"{'Whole' * whole}Lanes{width}")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(
            manager, lanes, ir.VectorType(_INT16 if lanes.whole else _FLOAT, lanes.width)
        )


def _operation(
    result: Callable[..., Any],
) -> Callable[[Callable[..., Any]], Callable[..., Lanes]]:
    """Make an intrinsic of a function that emits code. `result` gives its type."""

    def define(emit: Callable[..., Any]) -> Any:
        def typer(_: Any, *arguments: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                unpacked = cgutils.unpack_tuple(builder, values[0])
                operands = [
                    _operand(context, builder, kind, value)
                    for kind, value in zip(signature.args[0], unpacked, strict=True)
                ]
                return emit(builder, context.get_value_type(signature.return_type), *operands)

            packed = arguments[0] if len(arguments) == 1 and _is_tuple(arguments[0]) else arguments
            return result(*packed)(types.StarArgTuple.from_types(tuple(packed))), generate

        typer.__name__ = emit.__name__
        return _intrinsic(prefer_literal=True)(typer)

    return define


def _is_tuple(kind: Any) -> bool:
    return isinstance(kind, types.BaseTuple)


def _operand(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """An array becomes its data pointer, and a number an int64 or a float32."""
    if isinstance(kind, types.Array):
        return context.make_array(kind)(context, builder, value).data
    if isinstance(kind, types.Integer):
        return context.cast(builder, value, kind, types.int64)
    if isinstance(kind, types.Float):
        return context.cast(builder, value, kind, types.float32)
    return value


def _spread(builder: Any, value: Any, width: int) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    one = builder.insert_element(ir.VectorType(value.type, 1)(None), value, _INT32(0))
    return builder.shuffle_vector(one, one, ir.VectorType(_INT32, width)(None))


def _address(builder: Any, data: Any, offset: Any, width: int) -> Any:
    vector = ir.VectorType(data.type.pointee, width)
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())


def _read(builder: Any, vector: Any, data: Any, offset: Any) -> Any:
    value = builder.load(_address(builder, data, offset, vector.count), align=1)
    return value if value.type == vector else builder.sitofp(value, vector)


def _write(builder: Any, data: Any, offset: Any, value: Any) -> Any:
    address = _address(builder, data, offset, value.type.count)
    if address.type.pointee != value.type:
        value = builder.fptosi(value, address.type.pointee)
    builder.store(value, address, align=1)
    return offset


def _larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


def _fold(builder: Any, value: Any, combine: Callable[[Any, Any], Any]) -> Any:
    """Combine the halves until one lane is left. The order is fixed, so results repeat."""
    while (half := value.type.count // 2) > 0:
        picks = [
            ir.VectorType(_INT32, half)(list(range(start, start + half))) for start in (0, half)
        ]
        value = combine(*(builder.shuffle_vector(value, value, pick) for pick in picks))
    return builder.extract_element(value, _INT32(0))


@_operation(lambda array, offset, width: _LanesType(width.literal_value))
def load(builder: Any, vector: Any, data: Any, offset: Any, width: Any) -> Any:
    """`load(array, offset, width)`, for a constant width."""
    return _read(builder, vector, data, offset)


@_operation(lambda array, offset, width: _LanesType(width.literal_value, whole=True))
def load_whole(builder: Any, vector: Any, data: Any, offset: Any, width: Any) -> Any:
    """`load_whole(array, offset, width)`: 16-bit integers, which can only be added."""
    return _read(builder, vector, data, offset)


@_operation(lambda lanes: _LanesType(lanes.width))
def as_floats(builder: Any, vector: Any, value: Any) -> Any:
    """`as_floats(whole_lanes)`."""
    return builder.sitofp(value, vector)


@_operation(lambda array, offset, like: like)
def load_like(builder: Any, vector: Any, data: Any, offset: Any, like: Any) -> Any:
    """`load_like(array, offset, lanes)`: as many lanes as `lanes` has."""
    return _read(builder, vector, data, offset)


@_operation(lambda array, offset, lanes: types.int64)
def store(builder: Any, _: Any, data: Any, offset: Any, value: Any) -> Any:
    """`store(array, offset, lanes)`. An integer array takes the values cut toward zero."""
    return _write(builder, data, offset, value)


@_operation(lambda value, width: _LanesType(width.literal_value))
def spread(builder: Any, vector: Any, value: Any, width: Any) -> Any:
    """`spread(value, width)`: this float in each of a constant number of lanes."""
    return _spread(builder, value, vector.count)


@_operation(lambda array, index: _LanesType(ROW))
def row(builder: Any, vector: Any, data: Any, index: Any) -> Any:
    """`row(array, index)`: one row of an array that is ROW wide."""
    return _read(builder, vector, data, builder.mul(index, _INT64(ROW)))


@_operation(lambda array, index, lanes: types.int64)
def set_row(builder: Any, _: Any, data: Any, index: Any, value: Any) -> Any:
    """`set_row(array, index, lanes)`."""
    return _write(builder, data, builder.mul(index, _INT64(ROW)), value)


@_operation(lambda value: _LanesType(ROW))
def full(builder: Any, _: Any, value: Any) -> Any:
    """`full(value)`: a row with this float in every lane."""
    return _spread(builder, value, ROW)


@_operation(lambda bits, lanes, otherwise: lanes)
def where(builder: Any, _: Any, bits: Any, value: Any, otherwise: Any) -> Any:
    """`where(bits, row, otherwise)`: keep the lanes whose bit is set."""
    flags = builder.bitcast(builder.trunc(bits, ir.IntType(ROW)), ir.VectorType(ir.IntType(1), ROW))
    return builder.select(flags, value, _spread(builder, otherwise, ROW))


@_operation(lambda lanes, floor: lanes)
def at_least(builder: Any, vector: Any, value: Any, floor: Any) -> Any:
    """`at_least(lanes, floor)`: the larger of the two in each lane."""
    return _larger(builder, value, _spread(builder, floor, vector.count))


@_operation(lambda lanes, ceiling: lanes)
def at_most(builder: Any, vector: Any, value: Any, ceiling: Any) -> Any:
    """`at_most(lanes, ceiling)`: the smaller of the two in each lane."""
    ceiling = _spread(builder, ceiling, vector.count)
    return builder.select(builder.fcmp_ordered("<", value, ceiling), value, ceiling)


@_operation(lambda lanes: types.float32)
def lane_sum(builder: Any, _: Any, value: Any) -> Any:
    """`lane_sum(lanes)`."""
    return _fold(builder, value, builder.fadd)


@_operation(lambda lanes: types.float32)
def lane_max(builder: Any, _: Any, value: Any) -> Any:
    """`lane_max(lanes)`."""
    return _fold(builder, value, lambda first, second: _larger(builder, first, second))


@_operation(lambda lanes: types.int64)
def positive_bits(builder: Any, _: Any, value: Any) -> Any:
    """`positive_bits(lanes)`: a bit for each of at most 64 lanes, set if it is above zero."""
    flags = builder.fcmp_ordered(">", value, value.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(value.type.count)), _INT64)


@_operation(lambda bits: types.int64)
def lowest_bit(builder: Any, _: Any, bits: Any) -> Any:
    """`lowest_bit(bits)`: the number of the lowest bit that is set."""
    return builder.cttz(bits, ir.IntType(1)(0))


@_operation(lambda bits: types.int64)
def highest_bit(builder: Any, _: Any, bits: Any) -> Any:
    """`highest_bit(bits)`: the number of the highest bit that is set."""
    return builder.sub(_INT64(63), builder.ctlz(bits, ir.IntType(1)(0)))


@_operation(lambda bits: types.int64)
def bit_count(builder: Any, _: Any, bits: Any) -> Any:
    """`bit_count(bits)`: how many bits are set."""
    return builder.ctpop(bits)


def _define_arithmetic(function: Any, instruction: str) -> None:
    """Let `lanes + lanes` and `lanes + float` compile, and likewise the other operators."""

    def typer(left: Any, right: Any) -> Any:
        fits = isinstance(left, _LanesType) and (right == left or isinstance(right, types.Float))
        return left if fits else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if signature.return_type.whole:
            return getattr(builder, instruction.removeprefix("f"))(*values)
        right = _operand(context, builder, signature.args[1], values[1])
        right = _spread(builder, right, signature.return_type.width)
        return getattr(builder, instruction)(values[0], right, flags=["contract"])

    type_callable(function)(lambda _: typer)
    for right in (_LanesType, types.Float):
        lower_builtin(function, _LanesType, right)(generate)


for _functions, _instruction in (
    ((operator.add, operator.iadd), "fadd"),
    ((operator.sub, operator.isub), "fsub"),
    ((operator.mul, operator.imul), "fmul"),
):
    for _function in _functions:
        _define_arithmetic(_function, _instruction)
