"""The site's folder `python`: Pyodide, and our own Python in two stages.

All of it is bytecode, because translating the sources would take most of a browser's start.
"""

import json
import re
from pathlib import Path

from elements_game import machine_code
from elements_game.publishing import archives, sources, tools
from elements_game.publishing.listing import Files, Python, listed, version_of
from elements_game.publishing.packages import NUMPY, PYODIDE

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LIBRARY, _LOCK = "python_stdlib.zip", "pyodide-lock.json"
_UNUSED_LIBRARY = re.compile(
    r"(_?pyrepl|_py(io|datetime|decimal)|bdb|cmd|configparser|dbm|doctest|ftplib|html|http"
    r"|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|pydoc|smtplib"
    r"|socketserver|sqlite3|tomllib|trace|unittest|wsgiref|xml|xmlrpc)[./]"
    r"|encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|(raw_)?unicode_e|utf_)"
)
_USED_NUMPY = re.compile(
    r"numpy/(?!(_pyinstaller|f2py|fft|polynomial|random|testing)/|.*(tests[/.]|lapack_lite))"
    r".*\.(py|so)$"
)
_LINKING = (
    "-shared",
    "--experimental-pic",
    "--export-dynamic",
    "--strip-all",
    "--unresolved-symbols=import-dynamic",
)
_SCRIPT = Path(__file__).with_name("in_pyodide.py")
_HOST = """
import { loadPyodide } from "./pyodide.mjs";
try {
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/work", process.argv[2]);
  pyodide.runPython("import os; os.chdir('/work'); exec(open('step.py', encoding='utf-8').read())");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
"""


def build() -> tuple[Files, Python]:
    """The folder's files, and which of them each stage needs."""
    for tool in (tools.node, tools.pip, tools.linker):
        tool()  # One that is missing is named before anyone has waited.
    runtime = _runtime()
    ours = sources.files()
    engine = {path: ours.pop(path) for path in list(ours) if "/engine/" in path}
    numpy = {path: file for path, file in NUMPY.files().items() if _USED_NUMPY.match(path)}
    # Without a docstring, a dataclass would spend time on making one up.
    stages = {
        "core": _bytecode(ours, runtime, optimize=0),
        "numpy": _bytecode(numpy, runtime, optimize=2),
        "engine": _bytecode(engine | _kernels(), runtime, optimize=0),
    }
    inputs = {f"{name}.zip": archive for name, archive in stages.items()}
    _in_pyodide(f"rehearse({list(sources.modules())})", inputs, runtime)

    home = f"python/pyodide-{version_of(runtime)}/"
    at_home = {home + name: content for name, content in runtime.items()}
    core, *later = (
        {f"python/{name}-{machine_code.digest(archive)}.zip": archive}
        for name, archive in stages.items()
    )
    second = later[0] | later[1]
    return at_home | core | second, {
        "pyodide": home,
        "runtime": listed(at_home),
        "core": listed(core),
        "engine": listed(second),
    }


def _runtime() -> Files:
    """Pyodide, less what the site has no use for."""
    whole = PYODIDE.files()
    lock = json.loads(whole[_LOCK]) | {"packages": {}}
    runtime = {name: whole[name] for name in (*_RUNTIME, _LIBRARY)}
    runtime[_LOCK] = json.dumps(lock).encode()
    library = archives.unpack(whole[_LIBRARY])
    used = {path: file for path, file in library.items() if not _UNUSED_LIBRARY.match(path)}
    return runtime | {_LIBRARY: _bytecode(used, runtime, optimize=2)}


def _kernels() -> dict[str, bytes]:
    from elements_game.engine.jit import prebuilt, wasm
    from elements_game.publishing import kernels

    def make(folder: Path) -> bytes:
        code, layouts = wasm.translate(kernels.calls())
        return archives.pack({prebuilt.LIBRARY: link(code, folder), prebuilt.LAYOUTS: layouts})

    recipe = repr((machine_code.folder().name, list(kernels.listed()), _LINKING)).encode()
    name = f"kernels-{machine_code.digest(recipe, Path(kernels.__file__).read_bytes())}"
    built = archives.unpack(tools.cached(name, make))
    return {f"elements_game/engine/jit/{name}": content for name, content in built.items()}


def link(code: bytes, folder: Path) -> bytes:
    """An object file as a library that Pyodide can load. The work is done in the folder."""
    source, library = folder / "kernels.o", folder / "kernels.so"
    source.write_bytes(code)
    tools.run([*tools.linker(), *_LINKING, source, "-o", library], "publishing.not_linked")
    return library.read_bytes()


def _bytecode(files: Files, runtime: Files, optimize: int) -> bytes:
    """An archive of the files, with bytecode in the place of each source."""
    return _in_pyodide(f"translate({optimize})", {f"files/{p}": files[p] for p in files}, runtime)


def _in_pyodide(call: str, inputs: Files, runtime: Files) -> bytes:
    """Make a call of `in_pyodide` among the inputs. Gives what it leaves under `files`, zipped."""
    given = {**inputs, **runtime, "host.mjs": _HOST.encode()}
    given["step.py"] = _SCRIPT.read_bytes() + call.encode()

    def make(folder: Path) -> bytes:
        for path, content in given.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        tools.run([*tools.node(), folder / "host.mjs", folder], "publishing.not_running")
        home = folder / "files"
        left = (path for path in home.rglob("*") if path.is_file() and path.suffix != ".py")
        return archives.pack({p.relative_to(home).as_posix(): p.read_bytes() for p in left})

    return tools.cached(f"step-{version_of(given)}", make)
