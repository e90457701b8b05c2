"""The reader says what it passes over, and refuses what it cannot be sure of."""

import csv
import io
import json
from pathlib import Path

import pytest

from elements_game import RecordError, read_record

CASES = Path(__file__).with_name("record_lines.jsonl").read_text(encoding="utf-8").splitlines()
# Either player can have started, and the starter loses: 0:1 as it stands.
ROUND = "Hand Mia: 123666\nHand Tom: 245566\nmoves: 6 6 F\n"


def refusal(text):
    with pytest.raises(RecordError) as caught:
        read_record(text)
    return caught.value.key.partition(".")[2], caught.value.line


@pytest.mark.parametrize(
    "case", [json.loads(case) for case in CASES], ids=lambda case: case["text"][:20]
)
def test_the_reference_cases(elements, case):
    status, out, err = elements("replay", "-", "--json", stdin=case["text"])
    if status:
        assert case["may_refuse"]
        assert err.startswith("Line ")
    else:
        assert case["right"]
        assert case["right"].items() <= json.loads(out).items()


@pytest.mark.parametrize(
    "line",
    [
        "Tom led",
        "TOM SERVES",
        "Tom kommt raus",
        "Heute legt Tom vor",
        "Tom to move",
        "Tom's turn",
        "Led by Tom",
        "Mia dealt",
        "Mia vs Tom, Tom kicked off",
        "Mia vs Tom, first Tom",
        "Round 1: Tom led",
        "Dealer;Mia",
        "I led",
        "Carl led",
        "b led",
    ],
)
def test_a_title_that_may_name_the_starter_needs_the_starter_to_be_known(line):
    assert refusal(f"{line}\n{ROUND}") == ("who_started", 1)
    assert read_record(f"{line}\nstarter: Tom\n{ROUND}").ignored == (1,)
    # Only Mia holds a 1, so she started.
    assert read_record(f"{line}\n{ROUND.replace('6 6 F', '1 6 F')}").ignored == (1,)


@pytest.mark.parametrize(
    "line",
    ["Mia vs Tom, first to three", "Wir spielen bis drei", "Friday, to 4", "Auf 3 Gewinnpunkte"],
)
def test_a_title_that_may_give_the_target_needs_the_target_to_be_known(line):
    assert refusal(f"{line}\n{ROUND}") == ("may_be_target", 1)
    assert read_record(f"{line}\ntarget: 3\n{ROUND}").ignored == (1,)


@pytest.mark.parametrize(
    "line",
    [
        "Rematch for Tom",
        "Revanche für Tom am Freitag",
        "Tom's birthday",
        "Happy birthday Tom",
        "Tom in Berlin",
        "Tom wins again",
        "Tom Memorial 2026",
        "Mia and Tom play at the pub",
        "Mia led",
        "A quiet evening",
        "Our first evening",
        "First to six",
        "Rounds 1-3",
        "From 7 to 9",
        "2026-12-24, 8:30",
        "Tom wins 6:3",
        "Winner: Mia",
        "Result: see below",
    ],
)
def test_any_other_title_is_passed_over_and_named(line):
    record = read_record(f"\n{line}\n# a comment\nnote: a note\n{ROUND}")
    assert (record, record.ignored) == (read_record(ROUND), (2,))


def test_a_title_that_gave_the_names_was_read():
    record = read_record(f"Friday\nTom vs Mia\n{ROUND}")
    assert (record.names, record.ignored) == (("Tom", "Mia"), (1,))


@pytest.mark.parametrize(
    "place", ["{score}\n{round}", "{round}{score}", "target: 6\n{round}{score}"]
)
@pytest.mark.parametrize(
    "score",
    [
        "Score: Mia {0}, Tom {1}",
        "Tom {1}, Mia {0}",
        "Mia {0} - {1} Tom",
        "{0}-{1}",
        "Stand: {0}:{1}",
    ],
)
def test_a_score_is_checked_wherever_it_stands(place, score):
    def text(*points):
        return place.format(round=ROUND, score=score.format(*points))

    assert read_record(text(0, 1)).ignored == ()
    assert refusal(text(1, 0))[0] in ("wrong_result", "who_started")
    assert refusal(text(3, 2))[0] == "wrong_result"


@pytest.mark.parametrize(
    "ending",
    [
        "\n{} gewinnt 1:0",
        "\n1:0 für {}",
        "\nResult: {} wins 1-0",
        "\nResult: {}",
        "\nTom wins. Final score: {} 1, {other} 0",
    ],
)
def test_a_score_with_a_winner_is_checked(ending):
    assert read_record(ROUND + ending.format("Tom", other="Mia")).ignored == ()
    assert refusal(ROUND + ending.format("Mia", other="Tom"))[0] == "wrong_result"


def test_a_score_may_follow_the_last_move_or_put_the_winner_first():
    assert read_record(f"{ROUND.strip()} 0-1") == read_record(ROUND)
    assert read_record(f"starter: Mia\n{ROUND}1:0") == read_record(ROUND)
    assert refusal(f"player a: Mia\nScore: 5:5\n{ROUND}") == ("wrong_result", 2)
    assert read_record(f"{ROUND}Winner: Carl").ignored == (4,)


@pytest.mark.parametrize(
    ("head", "key"),
    [
        ("Mia 123666 Tom 245566", "cards_in_name"),
        ("Mia 1 2 3 6 6 6 Tom: 2 4 5 5 6 6", "cards_in_name"),
        ("Mia ? Tom 245566", "cards_in_name"),
        ("player a: Mia 123666\nplayer b: Tom 245566", "cards_in_name"),
        ("Hand Mia: 123666\nHand Tom (starts): 245566", "who_started"),
        ("Mia 123666\nTom beginnt 245566", "who_started"),
        ("player b: Tom (led)\nhand a: 123666\nhand b: 245566", "who_started"),
    ],
)
def test_a_name_swallows_neither_a_hand_nor_the_starter(head, key):
    assert refusal(f"{head}\nmoves: 6 6 F")[0] == key


@pytest.mark.parametrize("delimiter", ";,\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("empty", [[], ["", ""]])
def test_a_sheet_of_two_columns_reads_like_its_lines(delimiter, quoting, empty):
    rows = [
        ["Format", "elements 1"],
        ["Spieler A", "Mia"],
        ["Player B:", "Ott, Tom"],
        ["First to", "3"],
        ["Startspieler", "Ott, Tom"],
        ["Hand Mia", "1, 2, 3, 6, 6, 6"],
        ["Hand B", "245566"],
        ["Züge", "6, 6, F"],
        ["Score", "1:0"],
    ]
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter, quoting=quoting).writerows(row + empty for row in rows)
    record = read_record(sheet.getvalue())
    assert record == read_record("\n".join(f"{key.strip(':')}: {value}" for key, value in rows))
    assert (record.names, record.match.score, record.ignored) == (("Mia", "Ott, Tom"), (1, 0), ())


@pytest.mark.parametrize(
    "text",
    [
        "Player A, Mia\nPlayer B, Tom\nHand A, 123666\nHand B, 245566\nMoves, 6, 6, F",
        "Hand Mia 1,2,3,6,6,6\nHand Tom 2;4;5;5;6;6\nmoves P6,P6,F",
    ],
)
def test_a_comma_parts_a_key_from_its_value_and_never_two_cards(text):
    assert read_record(text) == read_record(ROUND)


def test_a_third_column_is_refused_with_its_own_key():
    with pytest.raises(RecordError, match='did you mean "player a:"'):
        read_record(f"Player A,Mia,left\n{ROUND}")


def test_the_terminal_says_which_lines_were_passed_over(elements):
    text = f"Friday\n\nAt the pub\n{ROUND}"
    assert json.loads(elements("replay", "-", "--json", stdin=text).out)["ignored"] == [1, 3]
    assert elements("replay", "-", stdin=text).err == "Lines 1, 3 were passed over.\n"
    assert elements("replay", "-", stdin=ROUND).err == ""


@pytest.mark.slow
def test_a_review_says_so_too(elements):
    review = elements("review", "-", "--lang", "de", stdin="Freitag\nformat: elements 1")
    assert review.err.startswith("Zeile 1 wurde übergangen.\n")
