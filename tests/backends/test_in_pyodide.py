"""The same seeded requests in the Python that a site ships, with the engine as WebAssembly."""

import json
import subprocess
from pathlib import Path

import pytest

# For every chance, share, loss and point. All else must be equal.
TOLERANCE = 0.002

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


def differences(native, shipped, where):
    if isinstance(native, dict) and isinstance(shipped, dict) and native.keys() == shipped.keys():
        for name in native:
            yield from differences(native[name], shipped[name], f"{where}.{name}")
    elif isinstance(native, list) and isinstance(shipped, list) and len(native) == len(shipped):
        for index, pair in enumerate(zip(native, shipped, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif shipped != (pytest.approx(native, abs=TOLERANCE) if type(native) is float else native):
        yield f"{where}: {native!r} became {shipped!r}"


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

    shipped = json.loads((tmp_path / "answers.json").read_text(encoding="utf-8"))
    native = [visit.without_engine(visit.Tab()), visit.with_engine(visit.Tab())]
    assert list(differences(native, shipped, "answers")) == []
