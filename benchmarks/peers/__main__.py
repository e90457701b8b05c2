"""Each speed figure beside its peer's, measured in one run: python -m benchmarks.peers"""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from benchmarks.peers.timing import Row

PARTS = ("solving", "batched", "solo", "aec", "rounds")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="Run just this part.")
    parts, failed = parser.parse_args().only or PARTS, False
    print("| Work | Elements | Peer | Peer's figure | Times as fast |")
    print("|---|--:|---|--:|--:|", flush=True)
    for part in parts:
        # A process for each, since a part pins itself to a core and starts its library's threads.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            try:
                rows = process.submit(import_module(f"benchmarks.peers.{part}").rows).result()
            except ModuleNotFoundError as error:
                print(f"| {part} | | needs the package {error.name} | | not measured |")
                rows, failed = [], True
        for row in rows:
            print(_line(row), flush=True)
            if row.ratio < row.floor:
                print(f"That is below its floor of {row.floor:g} times.", file=sys.stderr)
                failed = True
    raise SystemExit(failed)


def _line(row: Row) -> str:
    ours, theirs = (
        f"{_rounded(1000 * value)} ms" if row.unit == "s" else f"{_rounded(value)} {row.unit}/s"
        for value in (row.ours, row.theirs)
    )
    return f"| {row.work} | {ours} | {row.peer} | {theirs} | {_rounded(row.ratio)} |"


def _rounded(value: float) -> str:
    """Two digits, since a third does not repeat."""
    value = float(f"{value:.2g}")
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


if __name__ == "__main__":
    main()
