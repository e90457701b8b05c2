"""Write the page's types from the server's OpenAPI schema: `python scripts/page_types.py`.

openapi-typescript would do it, but needs the compiler API that TypeScript 7 no longer has.
"""

import json
import re
import tempfile
from contextlib import closing
from pathlib import Path

from fastapi.openapi.utils import get_openapi
from fastapi.routing import iter_route_contexts

from elements_game.server.app import create_app
from elements_game.server.settings import Settings

TARGET = Path(__file__).parents[1] / "src/elements_game/web/static/js/api/schema.d.ts"
PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def union(types):
    return " | ".join(dict.fromkeys(types))


def type_of(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "anyOf" in schema:
        return union(map(type_of, schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return union(map(json.dumps, schema.get("enum") or [schema["const"]]))
    match schema.get("type"):
        case "array":
            item = union(map(type_of, schema.get("prefixItems") or [schema["items"]]))
            return f"({item})[]" if " | " in item else f"{item}[]"
        case "object":
            values = schema.get("additionalProperties")
            return f"Record<string, {type_of(values) if isinstance(values, dict) else 'unknown'}>"
        case "null":
            return "null"
    return PLAIN.get(schema.get("type"), "unknown")


def declaration(name, schema):
    summary = " ".join(schema.get("description", "").partition("\n\n")[0].split())
    comment = f"/** {summary} */\n" if summary else ""
    if "properties" not in schema:
        return f"{comment}export type {name} = {type_of(schema)};\n"
    fields = [
        f"  {field}{'' if field in schema.get('required', ()) else '?'}: {type_of(value)};\n"
        for field, value in schema["properties"].items()
    ]
    return f"{comment}export type {name} = {{\n{''.join(fields)}}};\n"


def content_type(content):
    """What the page sends or gets: JSON as a value, and anything else as text."""
    if "application/json" in content:
        return type_of(content["application/json"]["schema"])
    return "string" if content else "undefined"


def route(method, path, operation):
    sent = operation.get("requestBody", {}).get("content", {})
    answers = (each for status, each in operation["responses"].items() if status.startswith("2"))
    fields = {
        "method": json.dumps(method.upper()),
        "path": json.dumps(re.sub(r"\{.+?\}", "*", path.removeprefix("/api/"))),
        "body": "Blob" if "text/plain" in sent else content_type(sent),
        "answer": union(content_type(each.get("content", {})) for each in answers),
    }
    return f"\n  | {{ {'; '.join(f'{name}: {value}' for name, value in fields.items())} }}"


def whole_schema():
    """The public schema, and with it the routes that only the page uses."""
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(database=f"sqlite:///{folder}/unused.db"))
        with closing(app.state.wiring.database):
            routes = [each for each in iter_route_contexts(app.routes) if "/api/" in each.path]
    for each in routes:
        each._effective_route.include_in_schema = True
    return get_openapi(title=app.title, version=app.version, routes=routes)


def page_types():
    schema = whole_schema()
    types = [declaration(*each) for each in sorted(schema["components"]["schemas"].items())]
    routes = [
        route(method, path, operation)
        for path, operations in sorted(schema["paths"].items())
        for method, operation in sorted(operations.items())
    ]
    heading = "// Generated from OpenAPI by `python scripts/page_types.py`. Do not edit.\n"
    return "\n".join([heading, *types, f"export type Route ={''.join(routes)};\n"])


if __name__ == "__main__":
    TARGET.write_text(page_types(), encoding="utf-8", newline="\n")
