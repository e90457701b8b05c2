"""Which of this package's files a browser needs, as the import statements say."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ENGINE = "elements_game.engine"
_IN_A_BROWSER = {"sys.platform == 'emscripten'": True, "sys.platform != 'emscripten'": False}


@cache
def modules() -> tuple[str, ...]:
    """The browser's back end, and all that it imports."""
    found = [_name(path) for path in sorted((PACKAGE / "browser").rglob("*.py"))]
    for module in found:
        for name in (*(name for _, name in imports(module)), module):
            while name.startswith(PACKAGE.name):
                if name not in found and _path(name).is_file():
                    found.append(name)
                name = name.rpartition(".")[0]
    return tuple(sorted(found))


def files() -> dict[str, bytes]:
    """Those modules and their packages' data, by path."""
    found = {_path(module): _source(module) for module in modules()}
    folders = [path.parent for path in found if path.name == "__init__.py"]
    for folder in folders:
        for path in (*folder.glob("*.*"), *(folder.glob("*/*.json") if _is_texts(folder) else ())):
            if path.suffix in (".json", ".jsonl", ".npz"):
                found[path] = path.read_bytes()
    return {path.relative_to(PACKAGE.parent).as_posix(): found[path] for path in sorted(found)}


def imports(module: str) -> Iterator[tuple[str, str]]:
    """Each name that an import anywhere in the module binds, with the full name behind it."""
    package = _name(_path(module).with_name("__init__.py"))
    for node in python_of(module):
        if isinstance(node, ast.Import):
            yield from ((each.asname or each.name, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((each.asname or each.name, f"{origin}.{each.name}") for each in node.names)


@cache
def python_of(module: str) -> list[ast.AST]:
    """The module's syntax, less what is compiled and what is for other platforms."""
    # A package names what it loads on demand under TYPE_CHECKING.
    tests = _IN_A_BROWSER | {"TYPE_CHECKING": _path(module).name == "__init__.py"}
    nodes: list[ast.AST] = [ast.parse(_source(module))]
    for node in nodes:
        decorators = {ast.unparse(each) for each in getattr(node, "decorator_list", ())}
        if isinstance(node, ast.If) and (test := ast.unparse(node.test)) in tests:
            nodes += node.body if tests[test] else node.orelse
        elif not decorators & {"kernel", "inline"}:
            nodes += ast.iter_child_nodes(node)
    return nodes


def _source(module: str) -> bytes:
    # The engine's package gathers the tools for research, which no player needs.
    return b"" if module == ENGINE else _path(module).read_bytes()


def _is_texts(folder: Path) -> bool:
    return folder.name == "locales"


def _path(module: str) -> Path:
    path = PACKAGE.parent.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _name(path: Path) -> str:
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )
