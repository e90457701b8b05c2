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
