import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def visit():
    """The names in visit.py."""
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("visit.py"))))


@pytest.fixture
def quick_coach(monkeypatch):
    """The real coach, thinking little."""
    from elements_game.coach.coach import Coach

    coach = Coach(effort=0.03)
    monkeypatch.setattr("elements_game.coach.coach.shared_coach", lambda effort=1: coach)
    return coach
