import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest

from elements_game import Deck, Match, Move, View
from elements_game.bots import program
from elements_game.bots.outside import BotError, OutsideBot, request_for

VIEW = View.from_moves([2, 4, 5, 5, 6, 6], "P6")


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """Makes a bot of a script, whose `body` runs for each request `line`."""
    monkeypatch.setattr(program, "_GRACE_SECONDS", 0.2)
    bots = []

    def make(body, timeout=10):
        script = tmp_path / f"my engine {len(bots)}.py"
        script.write_text(
            f"import json, os, subprocess, sys, time\nfor line in sys.stdin:\n    {body}\n"
        )
        bots.append(OutsideBot(f'"{sys.executable}" -uSI "{script}"', timeout))
        return bots[-1]

    yield make
    for bot in bots:
        bot.close()


def alive(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_request_holds_the_dealt_hand_and_the_movers_score_first():
    match = Match(5).deal_hands([1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]).play("F")
    match = match.deal_hands([1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]).play("P2").play("X")
    assert request_for(match.view(1)) == (
        '{"hand": [2, 4, 5, 5, 6, 6], "moves": ["P2", "X"], "score": [1, 0], "target": 5}'
    )


@pytest.mark.parametrize(
    "answer",
    [b'{"move": "X"}\n', b'\n \r\n{"move": "discard 6"}\r\n', b'\xef\xbb\xbf{"move":"x"}\n'],
)
def test_an_answer_is_read_as_programs_really_write_it(engine, answer):
    assert engine(f"os.write(1, {answer!r})").choose(VIEW, Random(0)) is Move.DISCARD


@pytest.mark.parametrize(
    ("stated", "read"),
    [
        ({"X": 3, "P2": 1, "K": 0}, {Move.DISCARD: 0.75, Move.P2: 0.25}),
        (None, {Move.DISCARD: 1}),
        ({"K": 1}, {Move.DISCARD: 1}),
        ({"P2": "often"}, {Move.DISCARD: 1}),
        ({"P2": -1, "X": 1}, {Move.DISCARD: 1}),
        ({}, {Move.DISCARD: 1}),
    ],
)
def test_a_sound_policy_is_scaled_and_a_faulty_one_left_out(engine, stated, read):
    assert engine(f"print(json.dumps(dict(move='X', policy={stated})))").policy(VIEW) == read


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ("sys.exit(3)", "ended"),
        ("1 / 0", "ended_saying"),
        ("print('hello')", "junk"),
        ("print('[' * 9999)", "junk"),
        ("os.write(1, b'\\xff\\xfe\\n')", "junk"),
        ("print(json.dumps(dict(move=7)))", "junk"),
        ("print(json.dumps(dict(move='P9')))", "junk"),
        ("print(json.dumps(dict(move='K')))", "illegal"),
        ("print(json.dumps(dict(move='draw 4')))", "illegal"),
        ("print(json.dumps(dict(error='no')))", "refused"),
        ("while True: print('x' * 999, end='')", "long_line"),
    ],
)
def test_each_failure_has_its_own_message(engine, body, key):
    with pytest.raises(BotError) as caught:
        engine(body).choose(VIEW, Random(0))
    assert caught.value.key == f"custom.{key}"
    assert len(caught.value.text("de")) < 300


@pytest.mark.parametrize("extra", ['{"move": "P2"}', "depth 3"])
def test_a_line_that_nobody_asked_for_is_named(engine, extra):
    bot = engine(f"print(json.dumps(dict(move='X'))); print({extra!r})")
    assert bot.choose(VIEW, Random(0)) is Move.DISCARD
    while bot._program._lines.empty():
        time.sleep(0.01)
    with pytest.raises(BotError) as caught:
        bot.choose(VIEW, Random(0))
    assert str(caught.value).endswith(f"The extra line was {extra}")


def test_a_second_answer_that_comes_late_is_no_illegal_move(engine, monkeypatch):
    monkeypatch.setattr(program, "_GRACE_SECONDS", 60)
    again = """print('{"move": "P2"}')"""
    bot = engine(f"""{again}; input(); {again}; print('{{"move": "F"}}')""")
    assert bot.choose(VIEW, Random(0)) is Move.P2
    with pytest.raises(BotError, match=r'extra line was \{"move": "P2"\}'):
        bot.choose(View.from_moves([1, 3, 4, 6, 6, 6]), Random(0))


def test_an_illegal_second_move_is_still_called_so(engine):
    bot = engine("print(json.dumps(dict(move='P2')))")
    bot.choose(VIEW, Random(0))
    with pytest.raises(BotError, match="illegal move P2"):
        bot.choose(View.from_moves([1, 3, 4, 6, 6, 6]), Random(0))


def test_an_engines_words_cannot_steer_the_terminal(engine):
    with pytest.raises(BotError) as caught:
        engine("print('\\x1b[2Jgone')").choose(VIEW, Random(0))
    assert str(caught.value).isprintable()


def test_a_silent_engine_times_out(engine):
    with pytest.raises(BotError, match=r"no answer within 0\.06 s"):
        engine("time.sleep(60)", timeout=0.01).choose(VIEW, Random(0))


def test_a_chatty_engine_does_not_block(engine):
    bot = engine("print('x' * 500_000, file=sys.stderr); print(json.dumps(dict(move='F')))")
    assert bot.choose(VIEW, Random(0)) is Move.FOLD


def test_an_engine_starts_again_after_a_failure(engine):
    bot = engine("print(json.dumps(dict(move='F'))); break")
    assert bot.choose(VIEW, Random(0)) is Move.FOLD
    with pytest.raises(BotError):
        bot.choose(VIEW, Random(0))
    assert bot.choose(VIEW, Random(0)) is Move.FOLD


def test_threads_get_their_own_answers(engine):
    bot = engine("print(json.dumps(dict(move=str(json.loads(line)['hand'][0]))))")
    views = [View.from_moves([card, 6, 6, 6, 6, 6]) for card in range(1, 7)] * 10
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(lambda view: bot.choose(view, Random(0)), views))
    assert [move.card for move in moves] == [view.hand[0] for view in views]


@pytest.mark.parametrize("by_group", [True, False])
@pytest.mark.parametrize("then", ["time.sleep(60)", "input(); sys.exit()"], ids=["stuck", "gone"])
def test_closing_ends_the_engine_and_what_it_started(engine, tmp_path, monkeypatch, by_group, then):
    if not by_group:
        monkeypatch.setattr(program, "_HAS_PROCESS_GROUPS", False)  # As on Windows.
    pids = tmp_path / "pids"
    bot = engine(
        "child = subprocess.Popen([sys.executable, '-SIc', 'import time; time.sleep(60)']);"
        f" open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}');"
        f" print(json.dumps(dict(move='F'))); {then}"
    )
    bot.choose(VIEW, Random(0))
    assert [alive(pid) for pid in pids.read_text().split()] == [True, True]
    bot.close()
    deadline = time.monotonic() + 10
    while any(map(alive, pids.read_text().split())):
        assert time.monotonic() < deadline


@pytest.mark.parametrize(
    ("command", "key"),
    [
        ("", "command"),
        ("'open", "command"),
        ("no-such-program-here", "no_program"),
        ("x" * 5000, "no_program"),
        (os.devnull, "no_program"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_command_is_refused_at_once(command, key):
    with pytest.raises(BotError) as caught:
        OutsideBot(command)
    assert caught.value.key == f"custom.{key}"


def test_a_script_needs_no_interpreter_and_no_quotes(tmp_path):
    script = tmp_path / "my bot.py"
    script.write_text("""input(); print('{"move": "F"}')""")
    assert OutsideBot(str(script)).choose(VIEW, Random(0)) is Move.FOLD


def test_a_small_deck_is_refused(engine):
    with pytest.raises(BotError, match="standard deck"):
        engine("pass").policy(View.from_moves([1], deck=Deck([1, 2], 1)))
