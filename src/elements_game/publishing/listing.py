"""The list of a site's files, from which a browser fetches one version whole."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from typing import TypedDict

from elements_game.machine_code import digest

Files = Mapping[str, bytes]  # By path.


class File(TypedDict):
    """`path` starts at the site's root, and `integrity` is as `fetch` takes it."""

    path: str
    bytes: int
    integrity: str


class Python(TypedDict):
    """`runtime` and `core` play up to `novice`, and `engine` adds the rest.

    `pyodide` is the runtime's folder.
    """

    pyodide: str
    runtime: list[File]
    core: list[File]
    engine: list[File]


class Listing(TypedDict):
    """`files` has everything but the listing itself and the service worker, which holds it."""

    version: str
    server: str | None
    python: Python
    files: list[File]


def listed(files: Files) -> list[File]:
    return [
        {
            "path": path,
            "bytes": len(content),
            "integrity": f"sha256-{b64encode(sha256(content).digest()).decode()}",
        }
        for path, content in sorted(files.items())
    ]


def version_of(files: Files) -> str:
    """A short name that changes with any path or content."""
    return digest(*(path.encode() + sha256(files[path]).digest() for path in sorted(files)))
