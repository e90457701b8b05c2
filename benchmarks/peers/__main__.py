"""Each speed figure beside its peer's, measured in one run: python -m benchmarks.peers"""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from benchmarks.peers.timing import Row

PARTS = ("solving", "batched", "aec", "rounds")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="Run just this part.")
    parts, failed = parser.parse_args().only or PARTS, False
    print("| Work | Elements | Peer | Peer's figure | Times as fast | Target |")
    print("|---|--:|---|--:|--:|---|", flush=True)
    for part in parts:
        # A process for each, since a part pins itself to a core and starts its library's threads.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            try:
                rows = process.submit(import_module(f"benchmarks.peers.{part}").rows).result()
            except ModuleNotFoundError as error:
                print(f"| {part} | | needs the package {error.name} | | | not measured |")
                rows, failed = [], True
        for row in rows:
            print(_line(row), flush=True)
            failed |= row.ratio < (row.target or 0)
    raise SystemExit(failed)


def _line(row: Row) -> str:
    def figure(value: float) -> str:
        if row.unit == "s":
            return f"{1000 * value:,.1f} ms"
        return f"{float(f'{value:.3g}'):,.0f} {row.unit}/s"

    verdict = row.target and f"{row.target:g}: {'met' if row.ratio >= row.target else 'missed'}"
    cells = (
        row.work,
        figure(row.ours),
        row.peer,
        figure(row.theirs),
        f"{row.ratio:.2f}",
        verdict or "",
    )
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
