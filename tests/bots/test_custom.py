import sys
from random import Random

import pytest

from elements_game import ElementsError, Move, View
from elements_game.bots import make_bot

SOURCE = """
from __future__ import annotations
from dataclasses import dataclass

@dataclass
class Folder:
    index: int = -1

    def choose(self, view, rng):
        return view.legal_moves()[self.index]

folder = Folder()
number = 3

def make():
    return Folder()

class Fussy(Folder):
    def __init__(self):
        raise RuntimeError("no weights")
"""
VIEW = View.from_moves([1, 2, 3, 6, 6, 6])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "own_bot.py").write_text(SOURCE)
    (tmp_path / "broken.py").write_text("def choose(:\n")
    (tmp_path / "needy.py").write_text("import no_such_package\n")
    yield tmp_path
    sys.modules.pop("own_bot", None)


@pytest.mark.parametrize(
    "spec", ["own_bot.py:Folder", "own_bot.py:folder", "own_bot.py:make", "own_bot:Folder"]
)
def test_a_class_an_object_or_a_function_gives_a_bot(spec):
    assert make_bot(spec).choose(VIEW, Random(0)) is Move.FOLD


@pytest.mark.skipif(sys.platform == "win32", reason="makes a folder with a colon in its name")
def test_a_file_may_have_any_name_and_import_its_neighbours(folder):
    (folder / "c:").mkdir()
    (folder / "c:" / "own_bot.py").write_text(SOURCE.replace("-1", "0"))
    (folder / "c:" / "random.py").write_text(
        "import random\nfrom own_bot import Folder\nrandom.seed"
    )
    assert make_bot("c:/random.py:Folder").choose(VIEW, Random(0)) is Move.P1


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("gone.py:Bot", 'no file "gone.py"'),
        ("gone.deep:Bot", 'no module "gone.deep"'),
        ("own_bot.py:Nobody", "defines no Nobody"),
        ("own_bot.py:number", "not a bot"),
        ("own_bot.py:Fussy", "RuntimeError: no weights (own_bot.py:20)"),
        ("own_bot.py:", "names no bot"),
        (":Bot", "names no bot"),
        ("broken.py:Bot", "broken.py, line 1"),
        ("needy:Bot", "no_such_package"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(spec, words):
    with pytest.raises(ElementsError) as caught:
        make_bot(spec)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("method", "words"),
    [
        (
            "choose(self, view, rng): return 1 / 0",
            "ZeroDivisionError: division by zero (faulty.py:3)",
        ),
        ("choose(self, view, rng): return 'K'", "illegal move K"),
        ("policy(self, view): return {'K': 1}", "illegal move K"),
        ("prepare(self): raise SystemExit('no weights')", "no weights"),
    ],
)
def test_a_faulty_bot_gets_one_sentence_in_the_terminal(elements, folder, method, words):
    source = f"from elements_game.bots import PolicyBot\nclass Faulty(PolicyBot):\n def {method}"
    (folder / "faulty.py").write_text(source)
    status, _, err = elements("play", "--bot", "faulty.py:Faulty", "--seed", 1, stdin="F\nF\n")
    assert (status, words in err, len(err.splitlines())) == (1, True, 1)


def test_a_stated_policy_is_kept(folder):
    (folder / "mixed.py").write_text(
        "from elements_game import Move\nfrom elements_game.bots import PolicyBot\n"
        "class Mixed(PolicyBot):\n def policy(self, view): return {Move.P1: 0.25, Move.FOLD: 0.75}"
    )
    assert make_bot("mixed.py:Mixed").policy(VIEW) == {Move.P1: 0.25, Move.FOLD: 0.75}


@pytest.mark.parametrize(
    "policy",
    [
        "{5: 0.25, 9: 0.75}",
        "{np.int64(5): np.float32(1), np.int64(9): 3, 8: 0}",
        "{'P6': 0.25, 'F': 0.75}",
        "np.array([0, 0, 0, 0, 0, 0.25, 0, 0, 0, 0.75], np.float32)",
    ],
)
def test_a_policy_may_use_the_numbers_of_actions(folder, policy):
    (folder / "mixed.py").write_text(
        "import numpy as np\nfrom elements_game.bots import PolicyBot\n"
        f"class Mixed(PolicyBot):\n def policy(self, view): return {policy}"
    )
    bot = make_bot("mixed.py:Mixed")
    assert bot.policy(VIEW) == {Move.P6: 0.25, Move.FOLD: 0.75}
    assert {repr(bot.bot.choose(VIEW, Random(n))) for n in range(20)} == {"Move.P6", "Move.FOLD"}


@pytest.mark.parametrize("policy", ["[0.5, 0.5]", "[0.1] * 10", "{0: float('nan')}", "None"])
def test_a_faulty_policy_is_quoted(folder, policy):
    (folder / "mixed.py").write_text(
        "from elements_game.bots import PolicyBot\n"
        f"class Mixed(PolicyBot):\n def policy(self, view): return {policy}"
    )
    with pytest.raises(ElementsError, match=r"policy .* were P1 P2 P3 P6 X F"):
        make_bot("mixed.py:Mixed").policy(VIEW)


@pytest.mark.parametrize("command", ["play", "engine"])
def test_a_plain_bot_is_prepared_outside_the_arena_too(elements, folder, command):
    (folder / "slow.py").write_text(
        "class Slow:\n def prepare(self): open('ready', 'w').close()\n"
        " def choose(self, view, rng): return 9"
    )
    elements(command, "--bot", "slow.py:Slow")
    assert (folder / "ready").exists()
