"""The programs that a build runs, and the cache that spares the next build their work."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from elements_game.rules.errors import ElementsError

# Older ones cannot read what llvmlite's LLVM writes.
SYSTEM_LINKERS = (*(f"wasm-ld-{version}" for version in range(30, 18, -1)), "wasm-ld")

_UNUSED_SECONDS = 30 * 24 * 3600
_REASON_LINES = 3


def node(program: str = "node") -> list[str]:
    """The command for `node` or `npm`."""
    if not (path := shutil.which(program)):
        raise ElementsError("publishing.needs_node", program=program)
    return [path]


def pip() -> list[str]:
    return _module("pip")


def linker() -> list[str]:
    """The `wasm-ld` in Zig, which the extra installs, or else the system's."""
    path = next(filter(None, map(shutil.which, SYSTEM_LINKERS)), None)
    return [path] if path and not find_spec("ziglang") else [*_module("ziglang"), "wasm-ld"]


def _module(name: str) -> list[str]:
    if find_spec(name) is None:
        raise ElementsError("publishing.needs_extra", name=name)
    return [sys.executable, "-m", name]


def run(command: Sequence[str | Path], failure: str, **params: str) -> None:
    """If the command fails, raise ElementsError with the key `failure` and the cause."""
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        lines = done.stderr.strip().splitlines()
        # npm begins with the cause, and the others end with it.
        from_npm = [line.removeprefix("npm error ") for line in lines if line.startswith("npm ")]
        reason = " ".join(from_npm[:_REASON_LINES] or lines[-_REASON_LINES:])
        raise ElementsError(failure, reason=reason or str(done.returncode), **params)


def cache_folder() -> Path:
    return user_cache_path("elements-game", appauthor=False) / "site"


def cached(name: str, make: Callable[[Path], bytes]) -> bytes:
    """What `make` gives, made once for each name. It gets an empty folder to work in."""
    file = cache_folder() / name
    file.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{file}.lock"):
        if not file.exists():
            with TemporaryDirectory() as folder:
                content = make(Path(folder))
            draft = file.with_name(f"{name}.draft")
            draft.write_bytes(content)
            draft.replace(file)
        os.utime(file)
        return file.read_bytes()


def clear_unused() -> None:
    for file in cache_folder().iterdir():
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > _UNUSED_SECONDS:
                file.unlink()
