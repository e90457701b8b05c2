"""Renders every text with the slots that the code passes for it.

The calls are read from the Python sources, the templates and the page's scripts. A key that is put
together, as in `page.word.${move}`, stands for each text that it can name.
"""

import ast
import re
from fnmatch import filter as matching
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import pytest
from jinja2 import Environment, nodes

import elements_game
from elements_game.locales import LANGUAGES, catalogue, translate

SOURCE = Path(elements_game.__file__).parent
AREAS = {key.partition(".")[0] for key in catalogue("en")}


class Use(NamedTuple):
    """`key` has a `*` for each part that varies. `slots` is None if they are passed on unseen."""

    key: str
    slots: frozenset | None
    place: str
    is_certain: bool = True


def is_key(text):
    return bool(re.fullmatch(r"[a-z]+\.[\w.*]+", text)) and text.partition(".")[0] in AREAS


def python_keys(node):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["".join(p.value if isinstance(p, ast.Constant) else "*" for p in parts)]
        case ast.IfExp():
            return python_keys(node.body) + python_keys(node.orelse)
    return []


def python_slots(call, scope):
    """The keywords, and the keys of a `**facts` that is written out in the same function."""
    slots = {keyword.arg for keyword in call.keywords if keyword.arg}
    for spread in (keyword.value for keyword in call.keywords if not keyword.arg):
        mentions = [
            node
            for node in ast.walk(scope)
            if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign)
            and re.match(rf"{re.escape(ast.unparse(spread))}\b", ast.unparse(node))
        ]
        if not mentions or not all(
            isinstance(node.value, ast.Dict) and all(map(python_keys, node.value.keys))
            for node in mentions
        ):
            return None
        slots |= {key for node in mentions for each in node.value.keys for key in python_keys(each)}
    return frozenset(slots)


def python_calls(code):
    if not re.search(r"(?:translate|Error|refusal|narrator\.\w+)\(", code):
        return
    narrators = ("narrator", "self") if "class Narrator" in code else "narrator"
    for top in ast.parse(code).body:
        for scope in top.body if isinstance(top, ast.ClassDef) else [top]:
            for call in ast.walk(scope):
                if isinstance(call, ast.Call) and call.args:
                    yield from python_call(call, scope, narrators)


def python_call(call, scope, narrators):
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    added = set()
    if name == "translate" or name == "refusal" or name.endswith("Error"):
        keys = python_keys(call.args[-1 if name == "translate" else 0])
        # A word's refusal quotes the word, unless it is given other slots.
        added = {"text"} if name == "refusal" and not call.keywords else added
    elif name in ("text", "say", "about") and isinstance(call.func, ast.Attribute):
        if not ast.unparse(call.func.value).endswith(narrators):
            return
        keys = [f"terminal.{key}" for key in python_keys(call.args[-1])]
        if name == "about":
            keys += [f"{key}.you" for key in keys if f"{key}.you" in catalogue("en")]
            added = {"name"}
    else:
        return
    slots = python_slots(call, scope)
    yield keys, None if slots is None else slots | added, call.lineno


def template_keys(node):
    match node:
        case nodes.Const(value=str(text)):
            return [text]
        case nodes.Concat(nodes=parts):
            return ["".join(str(p.value) if isinstance(p, nodes.Const) else "*" for p in parts)]
        case nodes.CondExpr():
            return template_keys(node.expr1) + template_keys(node.expr2)
    return []


def template_calls(code):
    for call in Environment().parse(code).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "t":
            slots = None if call.dyn_kwargs else frozenset(each.key for each in call.kwargs)
            yield template_keys(call.args[0]), slots, call.lineno


def script_items(code, start):
    """The items between the bracket at `start` and its partner."""
    depth, items, begin = 0, [], start + 1
    for token in re.compile(r'"(?:\\.|[^"\\\n])*"|[()\[\]{},]').finditer(code, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0 or (depth == 1 and token[0] == ","):
            items.append(code[begin : token.start()].strip())
            begin = token.end()
        if depth == 0:
            break
    return [item for item in items if item]


def script_keys(code):
    return re.findall(r'["`]([\w.*]+)["`]', re.sub(r"\$\{[^}]*\}", "*", code))


def script_calls(code):
    for call in re.finditer(r"(?<![\w.$])(?<!function )t\((?!\))", code):
        key, *rest = script_items(code, call.end() - 1)
        slots = frozenset()
        if rest:
            entries = script_items(rest[0], 0) if rest[0].startswith("{") else ["..."]
            names = [re.match(r"\w*", entry)[0] for entry in entries]
            slots = frozenset(names) if all(names) else None
        yield script_keys(key), slots, code.count("\n", 0, call.start()) + 1


READERS = {".py": python_calls, ".html": template_calls, ".js": script_calls}


def uses_in(name, code):
    calls = list(READERS[Path(name).suffix](code))
    named = {key for keys, _, _ in calls for key in keys}
    others = {key for key in script_keys(code) if is_key(key)} - named
    # A key that is kept in a script's variable goes to one of the calls that take a variable.
    kept = {key for key in others if re.search(rf'[=?:] "{key}"(?!,|\))', code)}
    kept = kept if name.endswith(".js") else set()
    for keys, slots, line in calls:
        yield from (Use(key, slots, f"{name}:{line}") for key in keys if is_key(key))
        yield from (Use(key, slots, f"{name}:{line}", False) for key in kept if not keys)
    yield from (Use(key, None, name, False) for key in others - kept)


@cache
def all_uses():
    paths = [path for suffix in READERS for path in SOURCE.rglob(f"*{suffix}")]
    return [
        use
        for path in sorted(paths)
        for use in uses_in(path.relative_to(SOURCE).as_posix(), path.read_text(encoding="utf-8"))
    ]


def own_slots(language, key):
    text = catalogue(language)[key]
    forms = text.values() if isinstance(text, dict) else [text]
    names = {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}
    return names | ({"count"} if isinstance(text, dict) else set())


def renders(language, key, slots):
    """Whether the text comes out whole, in the singular and in the plural."""
    slots = own_slots(language, key) if slots is None else slots
    try:
        texts = [translate(language, key, **dict.fromkeys(slots, count)) for count in (1, 2)]
    except (KeyError, IndexError):
        return False
    return all(text.strip() and not re.search(r"[{}]", text) for text in texts)


def faults(language, uses):
    keys, by_key = list(catalogue(language)), {}
    for use in uses:
        start = use.key.partition("*")[0]
        found = matching([key for key in keys if key.startswith(start)], use.key)
        if not found and use.is_certain:
            yield f"{use.place}: there is no text {use.key}"
        elif use.is_certain and "*" not in use.key and not renders(language, use.key, use.slots):
            yield f"{use.place}: {use.key} needs {sorted(own_slots(language, use.key))}"
        for key in found:
            by_key.setdefault(key, []).append(use)
    # A key that is put together matches more texts than it names, so one call that fills will do.
    # `page.*` matches so many that it says nothing about any.
    for key, callers in by_key.items():
        narrow = [use for use in callers if not re.match(r"\w+\.\*", use.key)]
        if narrow and not any(renders(language, key, use.slots) for use in callers):
            yield f"{narrow[0].place}: {key} needs {sorted(own_slots(language, key))}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_call_names_a_text_and_fills_its_slots(language):
    assert {use.place.partition(":")[0].rpartition(".")[2] for use in all_uses()} >= {
        "py",
        "html",
        "js",
    }
    found = sorted(set(faults(language, all_uses())))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_empty_or_has_a_broken_slot(language):
    assert [key for key in catalogue(language) if not renders(language, key, None)] == []


@pytest.mark.parametrize(
    ("name", "code", "said"),
    [
        ("a.py", 'def f(): translate(code, "record.at_line", line=1)', "needs"),
        ("a.py", 'def f():\n x = {"line": 1}\n raise AnyError("record.at_line", **x)', "needs"),
        ("a.py", 'def f(): raise AnyError("record.gone" if x else "record.empty")', "no text"),
        ("a.html", '{{ t("record.ignored", lines=1) }}', "needs"),
        ("a.html", '{{ t("record.gone." ~ name) }}', "no text"),
        ("a.js", 'say(t("record.at_line", { line: f(a, reason) }))', "needs"),
        ("a.js", "t(`record.at_${place}`, { line })", "needs"),
        ("a.js", 'const key = "record.at_line"; t(key, { line })', "needs"),
    ],
)
def test_a_slip_in_any_kind_of_source_is_found(name, code, said):
    assert said in next(faults("en", uses_in(name, code)))
