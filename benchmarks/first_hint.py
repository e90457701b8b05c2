"""The wall time from starting a server with an empty cache to its first hint.

A visitor comes at once, and asks at once. Run it on an idle machine.
"""

import argparse
import asyncio
import compileall
import os
import tempfile
import time
from pathlib import Path

from server_harness import Connection, Served, add_versions, machine, versions


async def ask(port):
    connection = await Connection.open(port)
    await connection.request("GET", "/api/server")
    position = {"hand": "1 2 3 6 6 6", "moves": ""}
    status, answer = await connection.request("POST", "/api/study/advice", body=position)
    connection.close()
    if status != 200:
        raise SystemExit(answer)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_versions(parser)
    with tempfile.TemporaryDirectory() as folder:
        for name, source in versions(parser.parse_args(), folder).items():
            compileall.compile_dir(source, quiet=1)  # As an installation does.
            os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(dir=folder)
            started = time.perf_counter()
            with Served(Path(folder) / f"{name}.db", source) as server:
                asyncio.run(ask(server.port))
                print(f"{name}: {time.perf_counter() - started:.1f} s ({machine()})", flush=True)


if __name__ == "__main__":
    main()
