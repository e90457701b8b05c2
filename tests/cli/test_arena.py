import json
import shlex
import sys

import pytest


def test_the_report_gives_the_interval_and_the_verdict(elements):
    status, out, _ = elements("arena", "random", "novice", "--rounds", 60, "--jobs", 1)
    assert status == 0
    assert "points a round for random (95% interval -" in out
    assert "novice is stronger" in out


def test_a_german_report_on_matches(elements):
    out = elements("arena", "random", "random", "--matches", 4, "--jobs", 1, "--lang", "de").out
    assert "50,0 % der Partien" in out
    assert "zu knapp" in out


def test_what_a_bot_prints_stays_out_of_the_json(elements, tmp_path):
    bot = tmp_path / "loud.py"
    bot.write_text("class Loud:\n def choose(self, view, rng):\n  print('hm'); return 'F'")
    _, out, err = elements("arena", f"{bot}:Loud", "novice", "--rounds", 4, "--jobs", 1, "--json")
    report = json.loads(out)
    assert report["low"] < report["mean"] < report["high"]
    assert (report["measure"], report["played"], report["forfeit"]) == ("points_per_round", 4, None)
    assert "hm" in err


def test_our_own_engine_takes_a_seat(elements):
    main = "from elements_game.cli.main import main; main()"
    engine = shlex.join([sys.executable, "-c", main, "engine", "--bot", "novice"])
    status, out, _ = elements("arena", f"cmd:{engine}", "random", "--matches", 4, "--jobs", 1)
    assert (status, "4 matches to 6" in out) == (0, True)


def test_a_crashing_engine_forfeits_in_a_worker(elements):
    engine = "cmd:" + shlex.join([sys.executable, "-Sc", "1 / 0"])
    status, out, err = elements("arena", "random", engine, "--jobs", 2, "--json")
    assert (status, json.loads(out)["forfeit"]["bot"]) == (1, 1)
    assert "forfeits, so random wins" in err
    assert "ZeroDivisionError" in err
    assert "Traceback" not in err


def test_a_bot_that_kills_its_worker_gets_one_sentence(elements, tmp_path):
    (tmp_path / "fatal.py").write_text("import os\nos._exit(1)")
    status, _, err = elements("arena", f"{tmp_path}/fatal.py:Bot", "random", "--jobs", 2)
    assert (status, "process of the arena died" in err) == (1, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_unknown_bot_gets_one_sentence(elements, jobs):
    status, out, err = elements("arena", "nobody", "random", "--jobs", jobs)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
