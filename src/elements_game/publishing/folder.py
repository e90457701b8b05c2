"""Puts a site together, in a folder that holds nothing else."""

import json
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from elements_game.publishing import packages, pages, python, tools
from elements_game.publishing.listing import Files, Listing, listed, version_of
from elements_game.rules.errors import ElementsError, excerpt

LISTING, SERVICE_WORKER = "site.json", "worker.js"
# A build leaves these alone: what a host needs, such as .git, and what a file manager adds.
_NOT_OURS = (".", "CNAME", "desktop.ini", "Thumbs.db")


def write_site(
    folder: Path, server: str | None = None, on_start: Callable[[], None] = lambda: None
) -> Listing:
    """Build the site, and replace an earlier one. Raises ElementsError before it changes a file."""
    _earlier_site(folder)
    on_start()
    programs, stages = python.build()
    files = {**programs, **pages.files(stages, server), "licences.txt": _licences()}
    listing: Listing = {
        "version": version_of(files),
        "server": server,
        "python": stages,
        "files": listed(files),
    }
    files[SERVICE_WORKER] = pages.service_worker(listing)
    # The listing comes first, so that the next build knows the files of one that was cut short.
    _replace(folder, {LISTING: json.dumps(listing, indent=1).encode(), **files})
    tools.clear_unused()
    return listing


def _licences() -> bytes:
    own = metadata.distribution("elements-game").read_text("licenses/LICENSE") or "MIT"
    texts = {"Elements": own, **packages.licences()}
    whole = "\n\n".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{texts[title]}" for title in texts)
    return whole.encode("utf-8-sig")  # A static host names no encoding.


def _earlier_site(folder: Path) -> list[Path]:
    """The files and folders that a build wrote here. Raises ElementsError if there are others."""
    known = set()
    with suppress(OSError, ValueError, KeyError, TypeError):
        paths = [file["path"] for file in json.loads((folder / LISTING).read_bytes())["files"]]
        known = {folder / path for path in (*paths, LISTING, SERVICE_WORKER)}
    known |= {parent for path in known for parent in path.parents}
    found, folders = [], [folder] if folder.exists() else []
    for each in folders:
        for path in sorted(each.iterdir()):
            if path.name.startswith(_NOT_OURS):
                continue
            if path not in known or path.is_symlink():
                name = excerpt(path.relative_to(folder).as_posix())
                raise ElementsError("publishing.other_files", path=folder, name=name)
            found.append(path)
            folders += [path] * path.is_dir()
    return found


def _replace(folder: Path, files: Files) -> None:
    for path in reversed(_earlier_site(folder)):
        if path.is_dir():
            with suppress(OSError):  # It holds a hidden file.
                path.rmdir()
        elif path != folder / LISTING:
            path.unlink()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
