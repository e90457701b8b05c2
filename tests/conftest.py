"""What all tests share: skipping by name, the reference folder, and running the command."""

import gc
import importlib.util
import io
import os
import shutil
from pathlib import Path
from typing import NamedTuple, get_args

import pytest
from hypothesis import settings
from pydantic import TypeAdapter

from elements_game.cli.main import run

ROOT = Path(__file__).parent.parent

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


class Need:
    """Skips a test for want of a program or a package, or fails it where CI forbids that."""

    def missing(self, name):
        if os.environ.get("ELEMENTS_NO_SKIPS"):
            pytest.fail(f"needs {name}, which CI must install", pytrace=False)
        pytest.skip(f"needs {name}")

    def program(self, *names):
        """The path of the first of these programs that is installed."""
        # Debian keeps its servers off an ordinary user's path.
        folders = [os.environ.get("PATH", ""), "/usr/sbin"]
        folders += sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        paths = (shutil.which(name, path=os.pathsep.join(folders)) for name in names)
        return next(filter(None, paths), None) or self.missing(f"the program {names[0]}")

    def module(self, name):
        """The imported module."""
        if importlib.util.find_spec(name.partition(".")[0]) is None:
            self.missing(f"the package {name}")
        return importlib.import_module(name)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that needs more than the README's command installs is left to CI."""
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if (
            "need" in item.fixturenames
            or any(mark.name.startswith("needs_") for mark in item.iter_markers())
            or any(isinstance(value, str) and value == "postgresql" for value in values)
        ):
            item.add_marker("slow")


def pytest_collection_finish():
    """The collector would otherwise walk all that is imported, for each app that a test makes."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs_program"):
        Need().program(*mark.args)
    for mark in item.iter_markers("needs_module"):
        for name in mark.args:
            Need().module(name)


@pytest.fixture(scope="session")
def need():
    return Need()


@pytest.fixture(scope="session")
def shared():
    """The reference folder beside the clone, which a plain clone does not have."""
    folder = ROOT.parent / "shared"
    if not (folder / "cases").is_dir():
        pytest.skip("needs the reference folder ../shared")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _neutral_user(tmp_path_factory):
    """Tests speak English, and keep away from the matches of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LANGUAGE", "LC_ALL", "FORCE_COLOR", "NO_COLOR", "COLUMNS"):
            patch.delenv(name, raising=False)
        patch.setenv("LC_MESSAGES", "C")
        patch.setenv("ELEMENTS_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session", autouse=True)
def _shared_validators():
    """Hundreds of tests make an app, and most of that work is building the same validators."""
    build, built = TypeAdapter.__init__, {}

    def reuse(adapter, type, **options):
        # FastAPI wraps each field's type in a new `Annotated`, which equals no earlier one.
        key = get_args(type)[:1] or type, repr(type), repr(options)
        if key not in built:
            build(adapter, type, **options)
            built[key] = vars(adapter)
        vars(adapter).update(built[key])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TypeAdapter, "__init__", reuse)
        yield


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def elements(capsys, monkeypatch):
    """Runs `elements` in this process: `elements("play", "--seed", 1, stdin="F\\n")`."""

    def run_command(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return run_command
