import json
import re

import pytest

RECORD = "player a: North\nhand a: 123666\nhand b: 245566\nmoves: P6 X P6 P5 K\n"
FORCED_WIN = "--hand", "234556", "--moves", "P5 D P2 P1 P3 D"


@pytest.fixture(autouse=True)
def _quick_coach(monkeypatch, new_coach):
    monkeypatch.setattr("elements_game.coach.coach.shared_coach", lambda effort=1: new_coach())


@pytest.mark.parametrize("stakes", [("--score", "5:3"), ("--target", 1)])
def test_advise_gives_the_move_as_json(elements, stakes):
    status, out, _ = elements("advise", *FORCED_WIN, *stakes, "--json")
    advice = json.loads(out)
    assert (status, advice["move"], advice["chance"]) == (0, "P6", 1)
    assert advice["choices"][0]["reason"]["kind"] == "forced_win"


def test_advise_says_what_is_proved_in_either_language(elements):
    english, german = (
        " ".join(elements("advise", *FORCED_WIN, "--target", 1, "--lang", code).out.split())
        for code in ("en", "de")
    )
    assert "This wins the round within 4 moves, whatever they hold. (proved)" in english
    assert "A likely line: You Play 6 Opponent" in english
    assert "Their likely totals" in english
    assert "Your total, as your moves look to them" in english
    assert "Tipp: 6 spielen" in german


def test_a_likely_line_stops_after_four_moves_unless_all_are_asked_for(elements):
    short, whole = (
        elements("advise", "--hand", "123566", *more).out for more in ((), ("--whole-line",))
    )
    assert len(re.findall(r"^  (?:You|Opponent) +\w", short, re.M)) == 4
    assert ("goes on" in short, "would score" in short) == (True, False)
    assert ("goes on" in whole, "would score" in whole) == (False, True)


def test_advise_shows_all_hands_as_a_table_and_as_json(elements):
    asked = "advise", "--all-hands", "--moves", "P5 D P2 P1 P3 D", "--target", 1
    hands = json.loads(elements(*asked, "--json").out)["hands"]
    assert next(hand["mix"] for hand in hands if hand["dealt"] == [2, 3, 4, 5, 5, 6]) == {"P6": 1}
    table = elements(*asked).out
    assert len(re.findall(r"^  \d{6} ", table, re.M)) == len(hands)
    assert re.search(r"Total 15\n(  .*\n)*  234556 .* Play 6 100%", table)
    status, _, err = elements("advise")
    assert (status, "--all-hands" in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("--hand", "24556"), "6 cards, not 5"),
        (("--hand", "245566", "--moves", "P1 P6"), "Move 1 (P1, yours)"),
        (("--hand", "245566", "--score", "6:0"), "from 0 to 5"),
        (("--hand", "245566", "--score", "lots"), "not a score"),
        (("--hand", "245566", "--target", 31), "from 1 to 30"),
    ],
)
def test_advise_refuses_in_one_sentence(elements, arguments, said):
    status, out, err = elements("advise", *arguments)
    assert (status != 0, out, err.count("\n")) == (True, "", 1)
    assert said in err


def test_review_grades_each_move_and_repeats(elements):
    status, out, _ = elements("review", "-", "--json", stdin=RECORD)
    review = json.loads(out)
    moves = review["rounds"][0]["moves"]
    assert [(move["seat"], move["move"]) for move in moves] == list(
        zip([0, 1, 0, 1, 0], ["P6", "X", "P6", "P5", "K"], strict=True)
    )
    assert (status, [summary["moves"] for summary in review["summary"]]) == (0, [3, 2])
    assert elements("review", "-", "--json", stdin=RECORD).out == out


def test_review_names_the_better_move_and_shows_luck_apart(elements):
    record = "hand a: 234556\nhand b: 123666\nmoves: P5 D P2 P1 P3 D F"
    out = " ".join(elements("review", "-", stdin=record).out.split())
    assert "Blunder" in out.partition("Fold")[2].partition("Better to")[0]
    assert "Turning point: Round 1:" in out
    assert (
        out.count("Accuracy")
        == out.count("Luck of the deals")
        == out.count("Effect of the moves")
        == 2
    )


def test_review_grades_the_player_whose_hand_is_known(elements):
    unknown, known = (f"hand a: 445666\nhand b: {b}\nmoves: P6 X P5 F" for b in ("?", "112356"))
    half, whole = (
        json.loads(elements("review", "-", "--json", stdin=r).out) for r in (unknown, known)
    )
    assert half["summary"] == [whole["summary"][0], None]
    assert half["rounds"][0]["luck"] == [whole["rounds"][0]["luck"][0], None]
    assert half["rounds"][0]["moves"] == whole["rounds"][0]["moves"][::2]
    out = elements("review", "-", stdin=unknown).out
    assert out.count("[") == 6
    for words in ("Player b  never shown", "Player b  Discard 6\n", "Not reviewed"):
        assert words in out
    assert "Reviewed in 1 of 2 rounds" in elements("review", "-", stdin=f"{unknown}\n{known}").out
    assert "needs a player's hand" in elements("review", "-", stdin="moves: P6 F").err


def test_review_takes_a_record_without_a_round_and_refuses_a_broken_one(elements):
    assert (
        json.loads(elements("review", "-", "--json", stdin="format: elements 1").out)["rounds"]
        == []
    )
    status, _, err = elements("review", "-", stdin=RECORD.replace("X", "P1"))
    assert status != 0
    assert "Line 4" in err


def test_puzzles_makes_more(elements):
    arguments = "puzzles", "--count", 2, "--length", 3, "--seed", 1
    lines = [json.loads(line) for line in elements(*arguments, "--json").out.splitlines()]
    assert [line["length"] for line in lines] == [3, 3]
    out = elements(*arguments).out
    assert out.count("Win in 3, whatever they hold") == 2
    assert f"/puzzles#{lines[0]['id']}" in out


def test_puzzles_of_a_theme_explain_it(elements):
    out = elements("puzzles", "--count", 1, "--length", 4, "--theme", "no_move", "--seed", 1).out
    assert "Leave them no move within 4 of yours" in out
    assert "up to 5 moves" in elements("puzzles", "--length", 6, "--theme", "knock").err


def test_play_gives_a_hint_against_a_bot_only(elements):
    assert "Advice: " in elements("play", "--seed", 1, stdin="hint\n").out
    out = elements("play", "--friend", "--seed", 1, stdin="tipp\n?\n").out
    assert "only against a bot" in out
    assert "Advice" not in out
    assert "Ask the coach" not in out
