"""The others' work that a site carries. npm and pip fetch it, from wherever they are set to."""

import tarfile
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from elements_game.publishing import archives, tools
from elements_game.publishing.listing import Files
from elements_game.rules.errors import ElementsError

_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


class Package(NamedTuple):
    """One file of a registry, by its version and its SHA-256."""

    client: str
    name: str
    version: str
    sha256: str

    def files(self) -> Files:
        """What is in it. Raises ElementsError if it cannot be had, or has another hash."""
        name = f"{self.name}-{self.version}-{self.sha256[:16]}"
        content = tools.cached(name, self._fetch)
        if sha256(content).hexdigest() != self.sha256:
            (tools.cache_folder() / name).unlink()
            found = sha256(content).hexdigest()
            raise ElementsError(
                "publishing.wrong_hash", name=str(self), found=found, expected=self.sha256
            )
        if self.client == "pip":
            return archives.unpack(content)
        with tarfile.open(fileobj=BytesIO(content)) as archive:
            members = ((each.name, archive.extractfile(each)) for each in archive)
            return {path.removeprefix("package/"): file.read() for path, file in members if file}

    def _fetch(self, folder: Path) -> bytes:
        if self.client == "npm":
            wanted = ["pack", f"{self.name}@{self.version}", "--loglevel=error"]
            command = [*tools.node("npm"), *wanted, "--pack-destination"]
        else:
            wanted = ["download", f"{self.name}=={self.version}", "--disable-pip-version-check"]
            command = [*tools.pip(), *wanted, "--no-deps", "--only-binary=:all:", *_PLATFORM, "-d"]
        tools.run([*command, folder], "publishing.not_fetched", name=str(self))
        [file] = folder.iterdir()
        return file.read_bytes()

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


PYODIDE = Package(
    "npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)
NUMPY = Package(
    "pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
# Pyodide's package holds neither its own licence nor Python's. These are by the same makers.
_WITH_PYODIDES_LICENCE = Package(
    "pip", "micropip", "0.11.1", "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"
)
_WITH_PYTHONS_LICENCE = Package(
    "pip",
    "typing_extensions",
    "4.16.0",
    "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8",
)


def licences() -> dict[str, str]:
    """The text of each licence, by what it covers."""
    changes = "translated to bytecode, with unused modules left out"
    return {
        f"{PYODIDE}, whose source is at https://github.com/pyodide/pyodide": _licences_in(
            _WITH_PYODIDES_LICENCE
        ),
        f"Python, as part of Pyodide; {changes}": _licences_in(_WITH_PYTHONS_LICENCE),
        f"{NUMPY}; {changes}": _licences_in(NUMPY),
    }


def _licences_in(wheel: Package) -> str:
    files = wheel.files()
    return "\n\n".join(files[path].decode() for path in files if ".dist-info/licenses/" in path)
