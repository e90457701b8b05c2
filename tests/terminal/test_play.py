import os
import re
import select
import signal
import subprocess
import sys

import pytest

from elements_game import read_record

# Each turn tries these in order until one is legal.
ANY_MOVES = "K\nX\n6\n5\n4\n3\n2\n1\nD\nF\n" * 100
DEALT = "hand a: 123666\nhand b: 245566\nmoves:\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ELEMENTS_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("ELEMENTS_COMMAND", raising=False)
    return tmp_path / "home"


@pytest.fixture
def dealt(tmp_path):
    path = tmp_path / "typed.txt"
    path.write_text(DEALT)
    return path


def saved(home, folder):
    (path,) = (home / folder).iterdir()
    return read_record(path.read_bytes())


@pytest.mark.parametrize("opponent", [[], ["--bot", "random"], ["--friend"]], ids=str)
@pytest.mark.parametrize(("language", "ending"), [("en", "Final score"), ("de", "Endstand")])
def test_a_match_is_played_to_the_end_at_60_columns(
    elements, monkeypatch, home, opponent, language, ending
):
    monkeypatch.setenv("COLUMNS", "60")
    options = ["--seed", 1, "--lang", language, "--name", "A very long name indeed" * 2]
    status, out, err = elements("play", *opponent, *options, stdin=ANY_MOVES)
    assert (status, err) == (0, "")
    assert ending in out
    assert "\x1b" not in out
    # A command to copy must not be broken.
    commands = [line for line in out.splitlines() if line.startswith("  elements ")]
    assert [line.split()[1] for line in commands] == ["replay", "review"]
    assert max(len(line) for line in out.splitlines() if line not in commands) <= 60
    assert max(saved(home, "finished").match.score) >= 6
    assert not list((home / "unfinished").iterdir())


@pytest.mark.parametrize(
    "typed",
    ["play a 6,draw the 6,discard a 6,Play 5", "6 spielen,die 6 ziehen,eine 6 ablegen,5 Spielen"],
)
def test_a_move_may_be_typed_as_the_screen_words_it(elements, home, dealt, typed):
    elements("play", dealt, "--friend", stdin=typed.replace(",", "\n"))
    assert list(map(str, saved(home, "unfinished").match.round.moves)) == ["P6", "D", "X", "P5"]


def test_the_default_opponent_is_named(elements):
    assert "you against the bot Novice" in elements("play").out


def test_a_bot_that_must_compile_says_so_first(elements, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("elements_game.terminal.play.make_bot", interrupted)
    assert "Master is getting ready" in elements("play", "--bot", "master").out


def test_a_single_round_ends_after_one_deal(elements, home):
    out = elements("play", "--single", "--seed", 2, stdin="F\n" + ANY_MOVES).out
    assert "you may fold only" in out
    match = saved(home, "finished").match
    assert (match.target, len(match.rounds)) == (1, 1)


def test_a_seeded_match_repeats(elements):
    runs = [elements("play", "--seed", seed, stdin=ANY_MOVES) for seed in (4, 4, 5)]
    assert runs[0] == runs[1] != runs[2]


def test_the_board_shows_pile_limit_total_and_the_cards_face_up(elements, dealt):
    out = elements("play", dealt, "--friend", stdin="3\n5\n6\ndraw 6\nX\nX\n").out
    assert (
        "  South  [?][?][?][?]  drawn [6]  discarded [6]\n"
        "  Pile   [3][5]  limit 8\n"
        "  North  [1][2][6]  total 9  discarded [6]\n"
    ) in out


def test_cards_are_coloured_unless_that_is_turned_off(elements, monkeypatch, dealt):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert len(set(re.findall(r"48;5;\d+", elements("play", dealt).out))) == 4
    monkeypatch.setenv("NO_COLOR", "1")
    assert "48;5;" not in elements("play", dealt).out


def test_the_bots_cards_change_nothing_on_the_screen(elements, dealt):
    first = elements("play", dealt, stdin="count\nF\n").out.partition("Round 2")[0]
    dealt.write_text(DEALT.replace("245566", "123445"))
    assert elements("play", dealt, stdin="count\nF\n").out.partition("Round 2")[0] == first


def test_a_typing_mistake_explains_and_asks_again(elements, home, dealt):
    typed = b"\xef\xbb\xbfK\r\njump\n\n\xff\x1b[2J\n" + b"z" * 5000 + b"\n5\ndiscard 2\nPlay 6\r\n"
    out = elements("play", dealt, "--friend", stdin=typed).out
    for reason in ("total 24 is over the limit 0", '"jump" is not a move', "no 5", "Only a 6"):
        assert reason in out
    assert out.count("is not a move") == 3
    assert "\x1b" not in out
    assert [str(move) for move in saved(home, "unfinished").match.round.moves] == ["P6"]


@pytest.mark.parametrize(
    ("word", "answer"),
    [("?", "Give up the match"), ("REGELN", "Team Saien"), ("count", "[1][2][3][4][4][5][5][6]")],
)
def test_a_request_is_answered_and_costs_no_move(elements, home, dealt, word, answer):
    assert answer in elements("play", dealt, stdin=word).out
    assert saved(home, "unfinished").match.round.moves == ()


def test_resigning_ends_the_match(elements, home, dealt):
    assert "You resign.\n\nNovice wins.\n" in elements("play", dealt, stdin="resign\n").out
    assert saved(home, "finished").match.resigned == 0


@pytest.mark.parametrize("opponent", [["--bot", "Random"], ["--friend"]], ids=str)
@pytest.mark.parametrize("leaving", ["", "quit\nF\n"])
def test_a_resumed_match_goes_on_as_if_it_had_never_stopped(elements, home, opponent, leaving):
    elements("play", *opponent, "--seed", 8, stdin=ANY_MOVES)
    whole = saved(home, "finished")
    status, out, _ = elements("play", *opponent, "--seed", 8, stdin=ANY_MOVES[:20] + leaving)
    assert (status, out.splitlines()[-1]) == (0, "  elements play --resume")
    assert not saved(home, "unfinished").match.is_over
    assert "Final score" in elements("play", "--resume", stdin=ANY_MOVES).out
    assert saved(home, "finished") == whole
    assert "no unfinished match" in elements("play", "--resume").err


def test_a_new_match_does_not_replace_an_unfinished_one(elements):
    elements("play", "--bot", "random")
    elements("play", "--bot", "novice")
    assert "Novice wins" in elements("play", "--resume", stdin="resign").out
    assert "Random wins" in elements("play", "--resume", stdin="resign").out


def test_a_damaged_save_does_not_block_the_others(elements, home):
    elements("play", "--bot", "random")
    (home / "unfinished" / "damaged.txt").write_text("hand a: 1")
    _, out, err = elements("play", "--resume")
    assert "the bot Random" in out
    assert "damaged.txt is damaged. Line 1: A hand has 6 cards" in err


def test_a_save_that_is_cut_anywhere_is_named(elements, home):
    elements("play", "--friend", "--seed", 3, "--target", 12, stdin="D\nF\nX\n6\n5\n4\n3\n")
    (path,) = (home / "unfinished").iterdir()
    whole = path.read_bytes()
    assert elements("play", "--resume").err == ""
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        _, out, err = elements("play", "--resume")
        assert str(path) in err, whole[:size]
        assert "Novice" not in out


@pytest.mark.parametrize("damage", [("play 1", "pl?y 1"), ('"bot"', '"b0t"'), ("}", "")])
def test_a_damaged_first_line_does_not_turn_a_friend_into_a_bot(elements, tmp_path, damage):
    path = tmp_path / "friday.txt"
    elements("play", "--friend", "--save", path)
    path.write_text(path.read_text().replace(*damage))
    status, out, err = elements("play", path)
    assert (status, out) == (1, "")
    assert f"{path} is damaged in its first line" in err
    assert "North against South" in elements("play", path, "--friend").out


def test_a_match_goes_on_only_with_both_hands_of_its_open_round(elements, dealt):
    dealt.write_text("hand a: 123666\nmoves: 6")
    assert "needs both hands" in elements("play", dealt).err
    dealt.write_text("hand a: 123666\nmoves: 6 F")
    assert "Round 2" in elements("play", dealt).out


def test_a_plain_bot_is_prepared_before_its_first_move(elements, dealt, tmp_path):
    source = tmp_path / "slow.py"
    source.write_text(
        "class Slow:\n    def prepare(self):\n        self.move = 'P4'\n"
        "    def choose(self, view, rng):\n        return self.move\n"
    )
    assert "Bot plays a 4" in elements("play", dealt, "--bot", f"{source}:Slow", stdin="6\n").out


def test_a_save_of_the_first_format_opens(elements, dealt):
    dealt.write_text('# elements play 1: {"bot": "random", "seed": 3}\nplayer b: Random\n' + DEALT)
    assert "the bot Random" in elements("play", dealt, stdin="F").out
    assert read_record(dealt.read_bytes()).match.score[1] >= 1


def test_a_chosen_file_is_kept_up_to_date_and_never_overwritten(elements, tmp_path):
    path = tmp_path / "friday.txt"
    assert str(path) in elements("play", "--save", path, "--starter", "a", stdin="F\n").out
    before = path.read_bytes()
    assert read_record(before).match.rounds[0].outcome.winner == 1
    assert "exists already" in elements("play", "--save", path).err
    assert path.read_bytes() == before
    elements("play", "--resume", path, stdin=ANY_MOVES)
    assert "match is over" in elements("play", "--resume", path).err


def test_a_typed_record_is_left_as_it_is(elements, dealt):
    assert "You fold" in elements("play", dealt, stdin="F\n").out
    assert dealt.read_text() == DEALT


def test_a_file_cannot_name_a_program_to_run(elements, dealt):
    dealt.write_text('# elements play 1: {"bot": "cmd:anything", "seed": null}\n' + DEALT)
    assert "name it again with --bot" in elements("play", dealt).err


def test_a_match_that_cannot_be_saved_is_printed_instead(elements, home):
    home.write_text("a file where the folder should be")
    status, out, _ = elements("play", "--starter", "a", stdin="F\n")
    assert (status, out.count("cannot be saved")) == (0, 1)
    assert read_record(out[out.index("format:") :]).match.score[1] >= 1


def test_a_bot_that_cheats_is_stopped_and_the_match_kept(elements, home, dealt, tmp_path):
    source = tmp_path / "cheat.py"
    source.write_text(
        "from elements_game import Move\n"
        "class Cheat:\n    def choose(self, view, rng):\n        return Move.KNOCK\n"
    )
    status, _, err = elements("play", dealt, "--bot", f"{source}:Cheat", stdin="6\n")
    assert status == 1
    assert "K" in err
    assert len(saved(home, "unfinished").match.round.moves) == 1


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_friends_never_see_each_others_hand_and_ctrl_c_keeps_the_match(home, dealt):
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "elements_game", "play", dealt, "--friend"]
    game = subprocess.Popen(
        command,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **dict.fromkeys(["stdin", "stdout", "stderr"], terminal),
    )
    os.close(terminal)

    def screen_after(keys, prompt):
        os.write(keyboard, keys)
        shown = b""
        while prompt not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 4096)
        return re.sub(rb"\x1b\[\d*m", b"", shown.rpartition(b"\x1b[3J")[2])

    try:
        assert b"[1][2]" not in screen_after(b"", b"> ")
        assert b"[1][2][3][6][6][6]" in screen_after(b"\n", b"move: ")
        handover = screen_after(b"6\n", b"> ")
        assert handover.startswith(b"North plays a 6")
        assert b"[2][4][5][5][6][6]" in screen_after(b"\n", b"move: ")
        screen_after(b"resign\n", b"(y/n) ")
        screen_after(b"n\n", b"move: ")
        # Python misses a signal that comes between the prompt and the wait for a key.
        while not select.select([keyboard], [], [], 0.5)[0]:
            game.send_signal(signal.SIGINT)
        assert b"[2][4]" not in screen_after(b"", b"--resume")
        assert game.wait(60) == 0
    finally:
        game.kill()
        game.wait()
        os.close(keyboard)
    assert len(saved(home, "unfinished").match.round.moves) == 1


@pytest.mark.parametrize(("language", "word"), [("en", "knocker loses"), ("de", "Gleichstand")])
def test_the_rules_are_explained_in_both_languages(elements, language, word):
    assert word in " ".join(elements("rules", "--lang", language).out.split())
