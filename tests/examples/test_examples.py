import json
import re
import runpy
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


@pytest.fixture
def output(capsys, monkeypatch):
    def run(name):
        monkeypatch.syspath_prepend(EXAMPLES)
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.fixture(
    params=[f"{EXAMPLES}/my_bot.py:Counter", f"cmd:{EXAMPLES}/engine.py"], ids=["class", "cmd"]
)
def own_bot(request, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    return request.param


def test_every_example_is_run_here():
    assert all(path.name in Path(__file__).read_text() for path in EXAMPLES.glob("*.py"))


@pytest.mark.parametrize("target", [1, 6])
def test_an_own_bot_plays_legally_in_the_arena(elements, own_bot, target):
    options = "--matches", 20, "--target", target, "--jobs", 1, "--json"
    report = json.loads(elements("arena", own_bot, "random", *options).out)
    assert (report["played"], report["forfeit"]) == (20, None)


def test_an_own_bot_plays_in_the_terminal(elements, own_bot):
    status, out, _ = elements("play", "--bot", own_bot, "--seed", 1, stdin="F\n" * 6)
    assert status == 0
    assert re.search(r"wins the match", out)


def test_measuring_from_python(output):
    assert re.match(r"random: \+\d\.\d\d points a round \(\+", output("measure_bots.py"))


@pytest.mark.needs_module("pyspiel")
def test_openspiel_solves_a_tiny_deck(output):
    solved, novice = map(float, re.findall(r": (\S+)", output("openspiel_cfr.py")))
    assert 0 <= solved < 0.01 < novice


@pytest.mark.needs_module("pettingzoo")
def test_novice_wins_a_pettingzoo_match(output):
    assert "player_1 gets +1" in output("pettingzoo_match.py")


def test_a_batch_plays_many_rounds(output):
    rounds, points = map(float, re.findall(r"[-+]?[\d.]+", output("batched_rounds.py")))
    assert rounds > 50_000
    assert abs(points) < 0.2


def test_a_first_agent_learns_and_takes_a_seat(output, elements, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["first_agent.py", "--steps", "150", "--opponent", "random"])
    assert float(re.search(r"makes (\S+) points", output("first_agent.py"))[1]) > 0.7
    agent = f"{EXAMPLES}/first_agent.py:Agent"
    assert elements("arena", agent, "novice", "--matches", 2, "--jobs", 1).status == 0
    answer = json.loads(elements("engine", "--bot", agent, stdin='{"hand": "123666"}').out)
    assert sum(answer["policy"].values()) == pytest.approx(1)
