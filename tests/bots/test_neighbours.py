"""Two versions of a bot, each with its own `helper.py`, never get each other's."""

import json
import sys
from random import Random

import pytest

from elements_game import Move, View
from elements_game.bots import make_bot

VIEW = View.from_moves([1, 2, 3, 6, 6, 6])
CHOOSE = "class Bot:\n def choose(self, view, rng):\n  {}\n  return view.legal_moves()[INDEX]"
BOTS = {
    "on top": "from helper import INDEX\n" + CHOOSE.format("pass"),
    "in a move": CHOOSE.format("from helper import INDEX"),
    "a package": CHOOSE.format("from parts.helper import INDEX"),
    "a plain folder": CHOOSE.format("from loose.helper import INDEX"),
    "a policy": "from elements_game.bots import PolicyBot\nclass Bot(PolicyBot):\n"
    " def policy(self, view):\n  import helper\n  return {view.legal_moves()[helper.INDEX]: 1}",
}


@pytest.fixture
def write_bots(tmp_path, monkeypatch):
    """The old bot plays its lowest card, and the new one folds."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(source):
        for version, index in ("old", 0), ("new", -1):
            for place in ("", "parts", "loose"):
                (tmp_path / version / place).mkdir()
                (tmp_path / version / place / "helper.py").write_text(f"INDEX = {index}")
            (tmp_path / version / "parts" / "__init__.py").touch()
            (tmp_path / version / "bot.py").write_text(source)

    return write


@pytest.mark.parametrize("source", BOTS.values(), ids=BOTS)
def test_each_bot_gets_its_own_neighbour(write_bots, source):
    write_bots(source)
    bots = [make_bot(f"{version}/bot.py:Bot") for version in ("old", "new")]
    assert [bot.choose(VIEW, Random(0)) for bot in bots * 2] == [Move.P1, Move.FOLD] * 2


def test_a_neighbour_keeps_its_state_while_the_other_bot_moves(write_bots):
    write_bots(CHOOSE.format("import helper; helper.INDEX += 1; INDEX = helper.INDEX"))
    bots = [make_bot(f"{version}/bot.py:Bot") for version in ("old", "new")]
    assert [str(bot.choose(VIEW, Random(0))) for bot in bots * 2] == ["P2", "P1", "P3", "P2"]


def test_a_module_in_the_current_folder_has_its_own_too(write_bots, tmp_path, monkeypatch):
    write_bots(BOTS["in a move"])
    monkeypatch.chdir(tmp_path / "old")
    monkeypatch.syspath_prepend(tmp_path / "old")
    bots = [make_bot("bot:Bot"), make_bot("../new/bot.py:Bot")]
    assert [bot.choose(VIEW, Random(0)) for bot in bots * 2] == [Move.P1, Move.FOLD] * 2


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_arena_and_its_workers_keep_them_apart(elements, write_bots, jobs):
    write_bots(BOTS["on top"])
    options = "--rounds", 4, "--jobs", jobs, "--json"
    report = json.loads(elements("arena", "old/bot.py:Bot", "new/bot.py:Bot", *options).out)
    assert report["wins"] == [4, 0]


def test_a_servers_worker_keeps_them_apart(write_bots, tmp_path):
    from elements_game.server.bots.jobs import choose

    write_bots(BOTS["in a move"])
    specs = [f"{tmp_path / version}/bot.py:Bot" for version in ("old", "new")]
    assert [choose(spec, VIEW, 0) for spec in specs * 2] == [Move.P1, Move.FOLD] * 2
