import json
import sys

import pytest

QUICK = "--rounds", 6, "--jobs", 1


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
    engine = f'"{sys.executable}" -m elements_game engine --bot novice'
    status, out, _ = elements("arena", f"cmd:{engine}", "random", "--matches", 4, "--jobs", 1)
    assert (status, "4 matches to 6" in out) == (0, True)


def test_a_crashing_engine_forfeits_in_a_worker(elements):
    engine = f'cmd:"{sys.executable}" -Sc 1/0'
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


def test_two_bots_keep_their_json(elements):
    report = json.loads(elements("arena", "novice", "random", *QUICK, "--json").out)
    assert " ".join(report) == (
        "bots measure played target seed wins mean low high forfeit interrupted"
    )


@pytest.mark.parametrize("length", ["--rounds", "--matches"])
def test_the_tables_show_what_the_json_holds(elements, length):
    command = "arena", "random", "novice", "random", length, 10, "--jobs", 1
    report = json.loads(elements(*command, "--json").out)
    rows = [line.split() for line in elements(*command).out.splitlines()]
    assert [pairing["bots"] for pairing in report["pairings"]] == [[0, 1], [0, 2], [1, 2]]
    best, (_, _, against_last) = report["ratings"][0], report["pairings"]
    assert (report["played"], best["bot"], report["forfeits"]) == (30, 1, [])
    place, name, rating, low, _, high, itself, _, cell = rows[3]
    assert (place, name, itself) == ("1", "novice", "-")
    unit, scale = (0.01, 1) if length == "--rounds" else (1, 100)
    assert [float(rating), float(low), float(high), float(cell.rstrip("~"))] == pytest.approx(
        [best["mean"], best["low"], best["high"], scale * against_last["mean"]], abs=unit
    )
    # Its two opponents are the same bot.
    started = [str(2 * count) for count in against_last["as_starter"].values()]
    assert ["novice", "starter", *started] in rows


def test_a_cross_table_in_german_without_the_bot_that_forfeited(elements):
    engine = f'cmd:"{sys.executable}" -Sc 1/0'
    status, out, err = elements("arena", engine, "novice", "random", *QUICK, "--lang", "de")
    assert (status, "fehlt in der Tabelle" in err, "cmd:" in out) == (1, True, False)
    assert out.startswith("2 Bots, jeder gegen jeden: 6 Runden pro Paarung")


@pytest.mark.parametrize("length", ["--rounds", "--matches"])
def test_the_suggested_record_is_a_loss_that_the_review_opens(elements, tmp_path, length):
    options = (
        length,
        2,
        "--jobs",
        1,
        "--records",
        tmp_path,
        *["--target", 2] * (length != "--rounds"),
    )
    err = elements("arena", "random", "novice", *options).err
    assert f"2 records are in {tmp_path}" in err
    loss = err.partition("elements review ")[2].strip("'\"\n")
    assert loss.endswith("-novice-beats-random.txt")
    status, out, _ = elements("review", loss)
    assert (status, "novice" in out, "random" in out) == (0, True, True)
