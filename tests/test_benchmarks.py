"""Every benchmark still runs. What it measures at this size means nothing."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TINY = [
    "browser.py --moves 1 --reloads 1 --screens 1 --rest 0",
    "coach.py agreement --positions 6 --effort 0.02",
    "duel.py sage adept --pairs 2 --effort 0.02",
    "findings.py --effort 0.02 --plot plot.png",
    "guide.py --lines 1 --effort 0.02 --opening-effort 0.02 --out figures.json",
    "habits.py --players 2",
    "ismcts.py --bot novice --rounds 2 --think 1 --jobs 1",
    "search.py --bot expert --rounds 1",
    "server_crash.py --kills 1",
    "server_load.py --start 4 --most 4 --seconds 5",
    "server_move.py --matches 2",
    "speed.py --tiny",
    "strength.py --matches 2 --effort 0.02 --jobs 1",
]


def test_no_benchmark_is_left_out():
    files = (ROOT / "benchmarks").glob("*.py")
    programs = {file.name for file in files if "__main__" in file.read_text("utf-8")}
    assert programs == {command.split()[0] for command in TINY}


@pytest.mark.needs_module("matplotlib", "pettingzoo", "playwright", "pyspiel")
@pytest.mark.needs_program("chromium-headless-shell", "chromium")
@pytest.mark.parametrize("command", TINY)
def test_it_prints_figures(command, tmp_path):
    name, *arguments = command.split()
    ran = subprocess.run(
        [sys.executable, ROOT / "benchmarks" / name, *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    assert re.search(r"\d", ran.stdout) or any(tmp_path.iterdir())
