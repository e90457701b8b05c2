"""Spells out the vector instructions that LLVM would take to WebAssembly lane by lane.

This comes after optimising, which would fold each one back. No result changes.
"""

import re
from collections.abc import Callable

_Define = Callable[[str], str]  # Adds an instruction, and gives the name of its value.
_CONVERSION = re.compile(
    r"^  (?P<result>%\S+) = (?P<operation>\w+) (?P<old><\d+ x \w+>|i\d+) (?P<value>%\S+) "
    r"to (?P<new><\d+ x \w+>|i\d+)$",
    re.MULTILINE,
)
# A load takes in a constant offset only if the sum is known not to wrap around.
_OFFSET = re.compile(r"getelementptr (?=i8, ptr %\S+, i32 \d+$)", re.MULTILINE)


def spell_out(source: str) -> str:
    """The same IR, in instructions that WebAssembly has."""
    return _OFFSET.sub("getelementptr nuw ", _CONVERSION.sub(_rewrite, source))


def _rewrite(found: re.Match[str]) -> str:
    lines: list[str] = []

    def define(instruction: str) -> str:
        name = f"%spelt.{found.start()}.{len(lines)}"
        lines.append(f"  {name} = {instruction}")
        return name

    operation, value, old, new = found.group("operation", "value", "old", "new")
    match operation, old.strip("<>").split(" x "), new.strip("<>").split(" x "):
        case "sitofp", [count, "i8" | "i16"], _:
            wide = define(f"sext {old} {value} to <{count} x i32>")
            last = f"sitofp <{count} x i32> {wide} to {new}"
        case "fptosi", _, [count, "i8" | "i16"]:
            wide = define(f"fptosi {old} {value} to <{count} x i32>")
            last = f"trunc <{count} x i32> {wide} to {new}"
        case "bitcast", ["16" | "32" | "64" as count, "i1"], [_]:
            last = _gather_bits(define, value, int(count))
        case "bitcast", ["i16"], ["16", "i1"]:
            last = _spread_bits(define, value)
        case _:
            return found.group()
    return "\n".join([*lines, f"  {found['result']} = {last}"])


def _gather_bits(define: _Define, flags: str, count: int) -> str:
    """Flags to bits: sixteen at a time are narrowed to bytes, whose signs one instruction reads."""
    kind = f"<{count} x i32>"
    masks, bits = define(f"sext <{count} x i1> {flags} to {kind}"), "0"

    def narrowed(start: int, lanes: int) -> str:
        shape = f"<{lanes} x i{128 // lanes}>"
        if lanes == 4:
            pick = f"<4 x i32> {_constant(range(start, start + 4))}"
            return f"{shape} {define(f'shufflevector {kind} {masks}, {kind} poison, {pick}')}"
        halves = ", ".join(narrowed(at, lanes // 2) for at in (start, start + lanes // 2))
        return f"{shape} {define(f'call {shape} @llvm.wasm.narrow.signed({halves})')}"

    for start in range(0, count, 16):
        signs = define(f"call i32 @llvm.wasm.bitmask({narrowed(start, 16)})")
        wide = define(f"zext i32 {signs} to i64")
        bits = define(f"or i64 {bits}, {define(f'shl i64 {wide}, {start}')}")
    return f"{'bitcast' if count == 64 else 'trunc'} i64 {bits} to i{count}"


def _spread_bits(define: _Define, bits: str) -> str:
    """Bits to flags: each lane gets all sixteen, and tests its own."""
    row, own = "<16 x i32>", _constant([1 << lane for lane in range(16)])
    first = define(f"insertelement {row} poison, i32 {define(f'zext i16 {bits} to i32')}, i32 0")
    everywhere = define(f"shufflevector {row} {first}, {row} poison, {row} zeroinitializer")
    return f"icmp eq {row} {define(f'and {row} {everywhere}, {own}')}, {own}"


def _constant(numbers: range | list[int]) -> str:
    return f"<{', '.join(f'i32 {number}' for number in numbers)}>"
