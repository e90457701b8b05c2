"""A program that was written against any release keeps working."""

import inspect
import re
import runpy
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from elements_game.locales import catalogue

ROOT = Path(__file__).parents[2]
RELEASES = sorted(Path(__file__).with_name("releases").glob("*.txt"))

pytestmark = pytest.mark.needs_module("pyspiel", "pettingzoo")


@pytest.fixture(scope="module")
def script():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "scripts" / "public_surface.py")))


@pytest.fixture(scope="module")
def current(script):
    # A key stays as long as its text does, however it is raised.
    return script.public_surface() | {f"error {key}" for key in catalogue("en")}


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_nothing_that_was_released_is_gone(script, current, release):
    released = set(release.read_text(encoding="utf-8").splitlines())
    assert len(released) > 1000
    assert script.breaks(released, current) == []


@pytest.mark.parametrize(
    "fact",
    [
        "elements_game.Round.play",
        "elements_game.bots.make_bot takes think_ms",
        "elements_game.Round.from_hands takes starter at 2",
        "elements serve takes --claim-seconds",
        "elements serve reads ELEMENTS_STREAMS",
        "DELETE /api/matches/{id}",
        "GET /api/matches/{id} 200.rounds[].hands",
        "POST /api/matches body.other_name",
        "error server.not_owner",
    ],
)
def test_the_fence_notices_a_loss(script, current, fact):
    released = set(RELEASES[0].read_text(encoding="utf-8").splitlines())
    assert f"gone: {fact}" in script.breaks(released, current - {fact})


def test_the_fence_allows_additions_but_no_new_demand(script, current):
    added = {"elements_game.new", "elements_game.new needs x", "elements serve takes --new"}
    demands = {"POST /api/matches body needs name", "GET /healthz 200.status may be null"}
    assert script.breaks(current, current | added | demands) == sorted(f"new: {x}" for x in demands)


def test_the_types_in_public_signatures_are_public(script):
    things = dict(script.public_things())
    exported = {value for value in things.values() if inspect.isclass(value)}
    # OpenSpiel has its game make the states, so no caller passes what their constructor takes.
    del things["elements_game.adapters.openspiel.ElementsState"]
    hidden = set()
    for path, value in things.items():
        value = value.fget if isinstance(value, property) else value
        for annotated in (value, value.__init__) if inspect.isclass(value) else (value,):
            for name, annotation in getattr(annotated, "__annotations__", {}).items():
                if not name.startswith("_"):
                    hidden |= {f"{path}: {each}" for each in classes_in(annotation) - exported}
    assert sorted(hidden) == []


def classes_in(annotation):
    if inner := getattr(annotation, "__args__", None):
        return set().union(*map(classes_in, inner))
    ours = inspect.isclass(annotation) and annotation.__module__.startswith("elements_game")
    return {annotation} if ours else set()


def test_the_manual_and_the_examples_import_only_what_is_public(script):
    files = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*.py")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    imports = re.findall(r"from (elements_game\S*) import ([\w, ]+)", text)
    used = {f"{module}.{name.split()[0]}" for module, names in imports for name in names.split(",")}
    assert len(used) > 10
    assert used - dict(script.public_things()).keys() - set(script.MODULES) == set()


def test_the_changelog_begins_with_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert re.search(r"^## (\S+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[1] == version
