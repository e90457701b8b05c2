"""Do the time and the memory of migrating a database of 0.1.0 grow no faster than its rows?"""

import subprocess
import sys
import tempfile
from pathlib import Path

from server_harness import machine, played, seeded, store_matches

SIZES = (10_000, 100_000)
# In a process of its own, which says its processor time and its peak of memory in KB.
MIGRATE = """
import sys, time
from elements_game.server.db.database import Database, parse_url
from elements_game.server.serve import set_up_logging

set_up_logging("info")
began = time.process_time()
Database(parse_url(sys.argv[1])).close()
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time() - began, peak.split()[1])
"""


def main():
    rng = seeded()
    finished = [played(rng, 6, 1000) for _ in range(1000)]
    with tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            file = Path(folder) / f"{size}.db"
            store_matches(file, rng.choices(finished, k=size))
            said = subprocess.check_output([sys.executable, "-c", MIGRATE, f"sqlite:///{file}"])
            seconds, peak = map(float, said.split())
            print(f"{size} matches: {seconds:.1f} s, at most {peak / 1000:.0f} MB ({machine()})")


if __name__ == "__main__":
    main()
