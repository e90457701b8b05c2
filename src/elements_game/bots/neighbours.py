"""Lets each user's bot import the modules in its own folder, though another has their names.

A process has one module of each name. So before a bot runs, its neighbours replace their namesakes.
"""

import site
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType


class _Neighbours:
    """An import finder for the folder that was entered last."""

    def __init__(self) -> None:
        self._folder: Path | None = None
        self._names: dict[Path | None, set[str]] = {}
        self._set_aside: dict[tuple[Path | None, str], dict[str, ModuleType]] = {}

    def add(self, folder: Path) -> None:
        """Look at what the folder holds now, and enter it."""
        self._names[folder], self._folder = _own_names(folder), None
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        # The processes that a bot starts get this path, but not the finder.
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        self.enter(folder)

    def enter(self, folder: Path) -> None:
        """From now on, an import of one of the folder's names gives the folder's module."""
        if folder not in self._names:
            self.add(folder)
        if folder == self._folder:
            return
        self._folder = folder
        for name in self._names[folder]:
            module = sys.modules.get(name)
            if module is not None and (home := _home(module)) != folder:
                self._set_aside[home, name] = {key: sys.modules.pop(key) for key in _family(name)}
            sys.modules.update(self._set_aside.pop((folder, name), {}))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._names.get(self._folder, ()):
            return None
        spec = PathFinder.find_spec(name, [str(self._folder)])
        if spec and spec.origin is None:
            # A package without `__init__.py` would go on to gather its namesakes on `sys.path`.
            spec.submodule_search_locations = list(spec.submodule_search_locations or ())
        return spec


neighbours = _Neighbours()


def _own_names(folder: Path) -> set[str]:
    """The folder's modules and packages, but none that would hide an installed one."""
    names = {module.name for module in iter_modules([str(folder)])}
    names |= {path.parent.name for path in folder.glob("*/*.py")}
    names -= {*sys.stdlib_module_names, "__main__", "elements_game"}
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    return {name for name in names if not PathFinder.find_spec(name, installed)}


def _home(module: ModuleType) -> Path | None:
    """The folder that holds a module or a package."""
    place = next(iter(getattr(module, "__path__", ())), None) or getattr(module, "__file__", None)
    return Path(place).parent if place else None


def _family(name: str) -> list[str]:
    """A module's name, and those of a package's loaded parts."""
    if not hasattr(sys.modules[name], "__path__"):
        return [name]
    prefix = f"{name}."
    return [name, *(key for key in list(sys.modules) if key.startswith(prefix))]
