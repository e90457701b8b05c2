import doctest
import importlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


@pytest.mark.needs_module("mkdocs", "mkdocstrings", "material", "pyspiel", "pettingzoo")
def test_the_site_builds_strictly_and_has_every_public_name(tmp_path):
    build = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--site-dir", tmp_path],
        cwd=ROOT,
        env={**os.environ, "NO_MKDOCS_2_WARNING": "1"},
        capture_output=True,
        text=True,
    )
    assert build.returncode == 0, build.stderr
    reference = (tmp_path / "api.html").read_text(encoding="utf-8")
    modules = re.findall(r"^\| `(\S+)` \|", (DOCS / "api.md").read_text("utf-8"), re.MULTILINE)
    names = [
        f"{module}.{name}" for module in modules for name in importlib.import_module(module).__all__
    ]
    assert len(names) > 30
    assert [name for name in names if f'id="{name}"' not in reference] == []


@pytest.mark.needs_module("pyspiel", "pettingzoo")
def test_the_research_page_runs():
    results = doctest.testfile(str(DOCS / "research.md"), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


def test_the_bot_in_the_manual_is_the_example():
    (shown,) = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.DOTALL)
    assert shown in (ROOT / "examples" / "my_bot.py").read_text(encoding="utf-8")
