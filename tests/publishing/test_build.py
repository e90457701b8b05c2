"""The real build. Its steps are cached, so the browser's tests share them."""

import json
import re
import subprocess

import pytest

from elements_game.publishing import python, tools
from elements_game.publishing.folder import write_site
from elements_game.rules.errors import ElementsError

pytestmark = pytest.mark.needs_program("npm")


def test_the_site_carries_its_licences_and_no_name_that_a_host_hides(tmp_path):
    listing = write_site(tmp_path)
    licences = (tmp_path / "licences.txt").read_text("utf-8-sig")
    for words in (
        "The elements-game contributors",
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "NumPy Developers",
    ):
        assert words in licences
    assert [each["path"] for each in listing["files"] if re.search("(^|/)[._]", each["path"])] == []


def test_a_kernel_that_cannot_be_typed_fails_the_build(monkeypatch):
    from elements_game.publishing import kernels

    monkeypatch.delitem(kernels._ARRAYS, "played_policies.out")
    with pytest.raises(ElementsError, match=r"no sample of played_policies\.out"):
        kernels.calls()


def test_a_kernel_that_is_missing_fails_the_build(elements, monkeypatch, tmp_path):
    built = python._kernels()
    [path] = (path for path in built if path.endswith(".json"))
    layouts = json.loads(built[path])
    del layouts["elements_game.engine.nets.network.played_policies"]
    monkeypatch.setattr(python, "_kernels", lambda: built | {path: json.dumps(layouts).encode()})
    status, _, err = elements("site", tmp_path)
    assert (status, "played_policies" in err, [*tmp_path.iterdir()]) == (1, True, [])


@pytest.mark.parametrize("linker", ["Zig's", "the system's"])
def test_either_linker_makes_a_library(linker, need, monkeypatch, tmp_path):
    from elements_game.engine.jit import native, wasm

    def double(number):
        return 2 * number

    if linker == "Zig's":
        need.module("ziglang")
    else:
        need.program(*tools.SYSTEM_LINKERS)
        monkeypatch.setattr(tools, "find_spec", lambda _: None)
    assert ("ziglang" in tools.linker()) == (linker == "Zig's")
    code, layouts = wasm.translate({native.Kernel(double): (0,)})
    library = python.link(code, tmp_path)
    script = """const module = new WebAssembly.Module(require("fs").readFileSync(0));
        console.log(WebAssembly.Module.exports(module).map((each) => each.name).join(" "))"""
    done = subprocess.run([*tools.node(), "-e", script], input=library, capture_output=True)
    [name] = json.loads(layouts)
    assert name in done.stdout.decode().split()
