import json
import subprocess
import sys
from random import Random

import pytest

from elements_game.bots import BOT_NAMES, make_bot
from elements_game.bots.protocol import answer, read_request

HAND = [2, 4, 5, 5, 6, 6]
REQUEST = json.dumps({"hand": HAND, "moves": ["P6"], "score": [0, 0], "target": 6})


def test_the_answer_has_a_move_and_the_policy(elements):
    status, out, err = elements("engine", "--bot", "random", stdin=REQUEST)
    reply = json.loads(out)
    assert (status, err) == (0, "")
    assert reply["policy"] == dict.fromkeys(["P2", "P4", "P5", "P6", "D", "X", "F"], 1 / 7)
    assert reply["move"] in reply["policy"]


@pytest.mark.parametrize("name", BOT_NAMES)
def test_every_level_answers_with_its_policy_at_the_given_effort(elements, name):
    status, out, _ = elements("engine", "--bot", name, "--effort", 0.02, stdin=REQUEST)
    reply, policy = json.loads(out), make_bot(name, effort=0.02).policy(read_request(REQUEST))
    assert (status, reply["move"] in reply["policy"]) == (0, True)
    assert reply["policy"] == pytest.approx({str(move): p for move, p in policy.items() if p})


def test_the_effort_reaches_the_bot(elements, monkeypatch):
    asked = []
    monkeypatch.setattr("elements_game.bots.make_bot", lambda _, **settings: asked.append(settings))
    elements("engine", "--effort", 0.25)
    assert asked[0]["effort"] == 0.25


@pytest.mark.parametrize("effort", [0, -1, 101, "nan"])
def test_an_effort_out_of_range_is_refused(elements, effort):
    status, _, err = elements("engine", "--bot", "novice", "--effort", effort)
    assert (status, err) == (1, "--effort is a number above 0, and at most 100.\n")


def test_the_score_is_the_movers_first_and_has_defaults():
    assert read_request(json.dumps({"hand": HAND, "moves": ["6"]})) == read_request(REQUEST)
    view = read_request(json.dumps({"hand": HAND, "moves": ["6"], "score": [1, 4]}))
    assert (view.score[view.seat], view.score[view.seat.other]) == (1, 4)


def test_target_one_is_the_single_round():
    reply = answer(make_bot("random"), json.dumps({"hand": HAND, "target": 1}), Random(0))
    assert "F" not in reply["policy"]


def test_a_seeded_run_repeats(elements):
    runs = [
        elements("engine", "--bot", "random", "--seed", 3, stdin=f"{REQUEST}\n" * 9) for _ in "ab"
    ]
    assert runs[0] == runs[1]
    assert len(set(runs[0].out.splitlines())) > 1


BAD_FIELDS = [
    {"hand": None},
    {"hand": [1, 1, 1, 2, 2, 3]},
    {"hand": [[2], 4, 5, 5, 6, 6]},
    {"hand": [2.0, 4, 5, 5, 6, 6]},
    {"moves": [6]},
    {"moves": None},
    {"moves": ["P5"]},
    {"moves": ["P6", "F"]},
    {"moves": ["P6", "K"]},
    {"moves": ["\ud800"]},
    {"score": [0]},
    {"score": [6, 0]},
    {"score": [True, 0]},
    {"target": 0},
    {"target": "6"},
    {"target": None},
]
BAD_LINES = [b"hello", b"[1]", b"\xff\xfe\x00", b"[" * 60_000, b"9" * 9000, b"x" * 200_000]


@pytest.mark.parametrize(
    "line",
    BAD_LINES + [json.dumps({"hand": HAND} | fields).encode() for fields in BAD_FIELDS],
    ids=lambda line: ascii(line[-24:]),
)
def test_a_bad_request_gets_an_error_and_the_engine_reads_on(elements, line):
    status, out, _ = elements("engine", "--bot", "novice", stdin=line + b"\n\n" + REQUEST.encode())
    refusal, reply = map(json.loads, out.splitlines())
    assert (status, list(refusal)) == (0, ["error"])
    assert "move" in reply


def test_each_answer_comes_before_the_next_request():
    command = [sys.executable, "-m", "elements_game", "engine", "--bot", "novice"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        for start in (b"\xef\xbb\xbf", b""):
            engine.stdin.write(start + REQUEST.encode() + b"\r\n")
            engine.stdin.flush()
            assert "move" in json.loads(engine.stdout.readline())
    assert engine.returncode == 0
