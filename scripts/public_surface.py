"""Print all that is public, one fact a line. A release saves this in tests/compatibility/releases.

A later version may add facts and must keep the old ones. The exceptions are those that say what
a thing `needs` or `may be`: these may go, but no new one may come for a released thing.
"""

import dataclasses
import enum
import importlib
import inspect
import re
import tempfile
from pathlib import Path

import typer
from fastapi.testclient import TestClient

import elements_game
from elements_game.cli.dispatch import build_app
from elements_game.locales import catalogue
from elements_game.server.app import create_app
from elements_game.server.settings import Settings

PACKAGE = Path(elements_game.__file__).parent
# The reference page of the same checkout says which modules are public.
MODULES = re.findall(
    r"^\| `(\S+)` \|", (PACKAGE.parents[1] / "docs/api.md").read_text("utf-8"), re.M
)
RESTRICTION = re.compile(r"(.*) (?:needs|may be) \S+")


def public_things():
    """Each public name, and each public member of a public class, with its value."""
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, value
            if inspect.isclass(value):
                yield from ((f"{path}.{member}", each) for member, each in members(value).items())


def members(cls):
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("elements_game")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    return {name: getattr(cls, name, None) for name in names if not name.startswith("_")}


def python_facts():
    for path, value in public_things():
        yield path
        if isinstance(value, enum.Enum):
            yield f"{path} is {value.value!r}"
        elif isinstance(value, tuple) and all(isinstance(each, str) for each in value):
            yield from (f"{path} has {each}" for each in value)
        elif inspect.isclass(value):
            bases = [base.__name__ for base in value.__mro__ if issubclass(base, Exception)]
            yield from (f"{path} is a {base}" for base in bases)
        if callable(value) and not isinstance(value, enum.EnumType):
            yield from argument_facts(path, value)


def argument_facts(path, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return
    for place, each in enumerate(parameters):
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            yield f"{path} takes {each.name}"
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            yield f"{path} takes {each.name} at {place}"
        if each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"{path} needs {each.name}"


def command_facts():
    root = typer.main.get_command(build_app([]))
    for name, command in [("", root), *root.commands.items()]:
        yield (path := f"elements {name}".strip())
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        for each in command.params:
            names = [*each.opts, *each.secondary_opts]
            if each in arguments:
                names = [f"argument-{arguments.index(each) + 1}"]
            yield from (f"{path} takes {name}" for name in names)
            if each.envvar:
                yield f"{path} reads {each.envvar}"
            if each.required:
                yield f"{path} needs {names[0]}"


def route_facts():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(database=f"sqlite:///{folder}/unused.db"))
        with TestClient(app):
            api = app.openapi()
    named = api["components"]["schemas"]
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            yield (route := f"{method.upper()} {path}")
            yield f"{route} is called {operation['operationId']}"
            for each in operation.get("parameters", ()):
                yield f"{route} takes {each['name']}"
                if each.get("required"):
                    yield f"{route} needs {each['name']}"
            body = operation.get("requestBody", {})
            if body.get("required"):
                yield f"{route} needs body"
            for content in body.get("content", {}).values():
                yield from field_facts(f"{route} body", content["schema"], named, asked=True)
            for status, answer in operation["responses"].items():
                if status.startswith("2") or (status, path) == ("4XX", "/api/matches"):
                    yield f"{route} {status}"
                    for content in answer.get("content", {}).values():
                        schema = content.get("schema", {})
                        yield from field_facts(f"{route} {status}", schema, named, asked=False)


def field_facts(path, schema, named, asked):
    yield path
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    if "type" in schema:
        yield f"{path} {'accepts' if asked else 'may be'} {schema['type']}"
    yield from (f"{path} knows {value}" for value in schema.get("enum", ()))
    if asked:
        yield from (f"{path} needs {name}" for name in schema.get("required", ()))
    inner = [("", each) for each in schema.get("anyOf", ())]
    inner += [(f".{name}", each) for name, each in schema.get("properties", {}).items()]
    items = [
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("prefixItems", ()),
    ]
    inner += [("[]", each) for each in items if isinstance(each, dict)]
    for step, each in inner:
        yield from field_facts(path + step, each, named, asked)


def error_facts():
    """The keys that are raised by name, and the families whose keys are put together."""
    code = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    raised = set(re.findall(r'(?:Error|Rate)\([^"()]*"([a-z]+\.[a-z_.]+)"', code))
    families = ("error.", "server.database_", "server.no_route", "server.wrong_method")
    return (f"error {key}" for key in catalogue("en") if key in raised or key.startswith(families))


def public_surface():
    return {*python_facts(), *command_facts(), *route_facts(), *error_facts()}


def breaks(released, current):
    """What a program written against `released` would stumble over."""
    gone = {fact for fact in released - current if not RESTRICTION.fullmatch(fact)}
    restricted = {
        fact
        for fact in current - released
        if (found := RESTRICTION.fullmatch(fact)) and found[1] in released
    }
    return sorted(f"gone: {fact}" for fact in gone) + sorted(f"new: {fact}" for fact in restricted)


if __name__ == "__main__":
    print(*sorted(public_surface()), sep="\n")
