"""The same seeded requests in the Python that a site ships, with the engine as WebAssembly."""

import json
import re
import subprocess
from pathlib import Path

import pytest

# Most searches agree this closely, in every chance, share, loss and point.
TOLERANCE = 0.002
# Rounding can make a search grow another tree. Each move's chance of the match is then this close.
OTHER_TREE = 0.02
SEARCHED = re.compile(r"hint|summary|progress|mistakes|habits|study/")

HOST = """
import { readFileSync, writeFileSync } from "node:fs";
const python = JSON.parse(readFileSync("python.json", "utf8"));
const { loadPyodide } = await import(`./${python.pyodide}pyodide.mjs`);
const pyodide = await loadPyodide();
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
const answers = [];
for (const [stage, visit] of [["core", "without_engine"], ["engine", "with_engine"]]) {
  for (const { path } of python[stage]) {
    pyodide.unpackArchive(new Uint8Array(readFileSync(path)), "zip", { extractDir });
  }
  pyodide.runPython(`import sys; sys.path_importer_cache.clear()\\n${readFileSync("visit.py")}`);
  answers.push(JSON.parse(pyodide.runPython(`json.dumps(${visit}(Tab()))`)));
}
writeFileSync("answers.json", JSON.stringify(answers));
"""


def is_close(native, shipped):
    if isinstance(native, dict) and isinstance(shipped, dict):
        return is_close(sorted(native.items()), sorted(shipped.items()))
    if isinstance(native, list | tuple) and isinstance(shipped, list | tuple):
        return len(native) == len(shipped) and all(map(is_close, native, shipped))
    return shipped == (pytest.approx(native, abs=TOLERANCE) if type(native) is float else native)


def chances(hint):
    return {choice["move"]: choice["chance"] for choice in hint["advice"]["choices"]}


@pytest.mark.needs_program("npm")
def test_pyodide_answers_as_this_python_does(visit, tmp_path):
    from elements_game.publishing import python, tools

    files, stages = python.build()
    files["python.json"], files["host.mjs"] = json.dumps(stages).encode(), HOST.encode()
    files["visit.py"] = Path(__file__).with_name("visit.py").read_bytes()
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    subprocess.run([*tools.node(), "host.mjs"], cwd=tmp_path, check=True)

    plain, with_engine = json.loads((tmp_path / "answers.json").read_text(encoding="utf-8"))
    assert plain == visit.without_engine(visit.Tab())

    alike, hints = [], 0
    for native, shipped in zip(visit.with_engine(visit.Tab()), with_engine, strict=True):
        asked, status, body = native
        if not SEARCHED.search(asked):
            assert shipped == native
            continue
        assert shipped[1] == status, asked
        alike.append(is_close(native, shipped))
        if "advice" in (body or ()):
            hints += 1
            assert chances(shipped[2]) == pytest.approx(chances(body), abs=OTHER_TREE), asked
    assert hints > 5 and sum(alike) > len(alike) / 2
