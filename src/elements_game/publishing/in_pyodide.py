"""The steps of a build that need the browser's own Python. Pyodide runs this file under Node.

The folder that it works in is the current one.
"""

import py_compile
import site
import sys
from importlib import import_module
from pathlib import Path
from random import Random


def translate(optimize: int) -> None:
    """Write bytecode beside each source file under `files`."""
    for source in Path("files").rglob("*.py"):
        name = source.relative_to("files").as_posix()
        py_compile.compile(
            str(source),
            f"{source}c",
            name,
            doraise=True,
            # Pyodide reads its own docstrings when it starts.
            optimize=0 if name.startswith("_pyodide/") else optimize,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )


def rehearse(modules: list[str]) -> None:
    """Load the stages as a browser does, and have each level make a move."""
    _add("core")
    import_module("elements_game.browser.backend")
    bots = import_module("elements_game.bots")
    view = import_module("elements_game").View.from_moves([1, 2, 3, 6, 6, 6], "X P6 P3", target=1)
    bots.make_bot("novice").choose(view, Random(0))
    _add("numpy")
    _add("engine")
    for module in modules:
        import_module(module)
    for level in bots.BOT_NAMES:
        bots.make_bot(level, effort=0.01).choose(view, Random(0))


def _add(archive: str) -> None:
    content = import_module("pyodide.ffi").to_js(Path(f"{archive}.zip").read_bytes())
    import_module("pyodide_js").unpackArchive(content, "zip", extractDir=site.getsitepackages()[0])
    sys.path_importer_cache.clear()
