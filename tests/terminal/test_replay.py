import json

import pytest

from elements_game import read_record

UNFINISHED = """\
player a: North
hand a: 123666
hand b: 245566
moves: 6 X 6 5 K
hand a: {a}
hand b: {b}
moves: 6 D 5 F
hand a: {a}
hand b: {b}
moves: 6
"""
ONE_DEAL = UNFINISHED.format(a="445666", b="112356")
OTHER_DEAL = UNFINISHED.format(a="122334", b="145666")


def test_a_record_is_told_move_by_move(elements):
    status, out, _ = elements("replay", "-", stdin=ONE_DEAL)
    assert status == 0
    for line in (
        "2. X   Player b discards a 6.",
        "Both are within the limit 17, and 17 beats 12.",
        "2. D   North draws the 6. The limit is 0.",
        "Round 3: North 0, Player b 3",
        "North is to move.",
    ):
        assert line in out


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_an_unfinished_match_hides_unrevealed_cards_unless_asked(elements, form):
    def outputs(*flags, ending=""):
        deals = (ONE_DEAL + ending, OTHER_DEAL + ending)
        return {elements("replay", "-", *form, *flags, stdin=deal).out for deal in deals}

    assert len(outputs()) == 1
    assert len(outputs("--show-hands")) == 2
    assert len(outputs(ending="resigned: a")) == 2


def test_the_json_has_score_winner_and_rounds(elements, tmp_path):
    path = tmp_path / "match.txt"
    path.write_text(ONE_DEAL, encoding="utf-16")
    report = json.loads(elements("replay", path, "--json").out)
    assert (report["score"], report["winner"]) == ([0, 3], None)
    assert [round_["reason"] for round_ in report["rounds"]] == ["higher", "fold", None]
    assert report["rounds"][0]["hands"] == [[1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]]
    assert report["rounds"][1]["moves"] == ["P6", "D", "P5", "F"]


@pytest.mark.parametrize(
    ("hands", "moves", "words"),
    [
        (("123456", "123456"), "6 6 5 5 K", "On a tie the knocker loses"),
        (("123666", "245566"), "6 2 6 4 K", "22 is over the limit 18 and does not count"),
    ],
)
def test_a_showdown_explains_itself(elements, hands, moves, words):
    record = f"hand a: {hands[0]}\nhand b: {hands[1]}\nmoves: {moves}"
    assert words in elements("replay", "-", stdin=record).out


def test_a_hand_that_was_never_shown_is_not_made_up(elements):
    record = "hand a: 445666\nhand b: ?\nmoves: P6 D P5 F\nresigned: a"
    out = elements("replay", "-", stdin=record).out
    assert "Player a  [4][4][5][6][6][6]\n  Player b  never shown\n" in out
    report = json.loads(elements("replay", "-", "--json", stdin=record).out)
    assert report["rounds"][0]["hands"] == [[4, 4, 5, 6, 6, 6], None]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("ending", ["", "resigned: b"])
def test_what_replay_prints_is_a_record_too(elements, language, ending):
    record = "target: 5\n" + UNFINISHED.format(a="445666", b="?") + ending
    out = elements("replay", "-", "--show-hands", "--lang", language, stdin=record).out
    assert read_record(out) == read_record(record)


def test_a_long_name_is_shortened_once(elements, monkeypatch):
    shortened = []
    monkeypatch.setattr("elements_game.terminal.narrator._shorten", shortened.append)
    elements("replay", "-", stdin=ONE_DEAL)
    assert shortened == ["North", ""]


def test_a_name_stays_text(elements):
    record = 'player b: "[red]:x:\\u001b[2J\\n"\n' + ONE_DEAL
    out = elements("replay", "-", stdin=record).out
    assert "[red]:x:?[2J" in out
    assert "\x1b" not in out


def test_a_broken_record_is_refused_with_its_line(elements):
    assert elements("replay", "-", "--lang", "de", stdin=ONE_DEAL + "K") == (
        1,
        "",
        "Zeile 11: Deine Summe 31 liegt über dem Limit 6 (Zug 2, K von North).\n",
    )


def test_a_huge_file_is_refused_without_being_read(elements, tmp_path):
    path = tmp_path / "film.mp4"
    with path.open("wb") as file:
        file.truncate(200_000_000)
    status, _, err = elements("replay", path)
    assert status == 1
    assert "over 1 MB" in err
