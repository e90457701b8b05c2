import codecs
import pickle
import re
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from elements_game import Deck, Match, Record, RecordError, read_record, write_record

CLEAN = """\
format: elements 1
player a: Süd
player b: North
target: 3

round: 1
starter: a
hand a: 1 2 3 6 6 6
hand b: 2 4 5 5 6 6
moves: P6 X P6 P5 K

round: 2
starter: b
hand a: 4 4 5 6 6 6
hand b: 1 1 2 3 5 6
moves: P6 D P5 F
"""
SHORTEST = "hand a: 123666\nhand b: 245566\nmoves: 6 X\n"


def test_a_record_of_the_first_format_reads_and_writes_back():
    record = read_record(CLEAN)
    assert (record.names, record.match.score, record.match.winner) == (("Süd", "North"), (0, 3), 1)
    assert write_record(record) == CLEAN


def test_only_hands_and_moves_are_required():
    record = read_record(SHORTEST)
    assert record == Record(
        Match(6).deal_hands([1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]).play("6").play("X")
    )


names = st.text() | st.text(' "#:\\\n\r\u2028\ufeff\u200b\u201c\u201d\ud800\u0308\xa0ab1,;.')


@settings(max_examples=200)
@given(st.integers(), st.integers(1, 30), st.integers(0, 40), names, names, st.integers(0, 3))
@example(0, 30, 10_000, "moves: F", "#1", 3)
@example(0, 6, 0, "a", "\ufb01", 0)
def test_any_match_survives_the_round_trip(random_match, seed, target, length, one, two, quitter):
    match = random_match(seed, target, length)
    if quitter < 2 and not match.is_over:
        match = match.resign(quitter)
    record = Record(match, (one, two))
    assert read_record(write_record(record).encode()) == record


def without_lines(pattern):
    return re.sub(rf"(?m)^({pattern}).*\n", "", CLEAN)


SAME = {
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "mark in text": "\ufeff" + CLEAN,
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 without mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "dos end of file": CLEAN + "\x1a",
    "upper case": CLEAN.upper().replace("SÜD", "Süd").replace("NORTH", "North"),
    "spacing": CLEAN.replace(" ", " \t ").replace(":", " : ").replace("\n", " \n\t"),
    "no spacing": CLEAN.replace(": ", ":"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "comments": "# Friday\n" + CLEAN.replace("\n", "  # note: 1\n"),
    "title": "Friday: the final\n=================\n" + CLEAN,
    "title like a key": "Round robin 2026\n" + without_lines("format"),
    "title like a format": "Format: best of three\n" + CLEAN,
    "title like a round": "Round 3: the final\n" + CLEAN,
    "title with players": "Players: both of us\nStarted: at eight\n" + CLEAN,
    "decomposed umlaut": CLEAN.replace("ü", "u\u0308"),
    "colour codes and padding": "\x1b[1m" + without_lines("format").replace("\n", "\x1b[0m\0\n"),
    "commas": re.sub(r"(?<=[\dXD]) ", ", ", CLEAN),
    "semicolons": re.sub(r"(?<=[\dXD]) ", ";", CLEAN),
    "packed hands": re.sub(r"(?<=\d) (?=\d)", "", CLEAN),
    "unsorted hand": CLEAN.replace("1 2 3 6 6 6", "6 1 6 3 2 6"),
    "words": CLEAN.replace("P6 D P5 F", "play 6, draw 6 Spielen 5 folden"),
    "moves on more lines": CLEAN.replace("P6 X P6 P5 K", "\n P6 X\n P6 P5\nmoves: K"),
    "no headings": without_lines("round|format"),
    "no starters": without_lines("round|starter|$"),
    "bare headings": re.sub(r"round: (\d)", r"Round \1:", CLEAN),
    "equals signs": CLEAN.replace(":", " ="),
    "starter last": without_lines("starter").replace("K\n", "K\nstarter: a\n") + "starter: b",
    "starter by name": CLEAN.replace("starter: b", "starter: north"),
    "quoted name": CLEAN.replace("Süd", '"S\\u00fcd"  # a comment'),
    "curly quotes": CLEAN.replace("Süd", "\u201eSüd\u201c"),
    "german keys": CLEAN.replace("moves", "Züge").replace("target", "Ziel"),
}


@pytest.mark.parametrize("form", SAME)
def test_a_record_as_people_type_and_save_it_reads_like_a_clean_one(form):
    assert read_record(SAME[form]) == read_record(CLEAN)


@pytest.mark.parametrize("name", ["C# fan", "Team #1", "a: b", "North, South", '"Ace" North'])
def test_a_typed_name_keeps_its_signs(name):
    assert read_record(f"player a: {name}\n{SHORTEST}").names == (name, "")


def test_spaces_in_a_name_are_tidied_unless_it_is_quoted():
    record = read_record(f'player a: Far\u00a0 North\nplayer b: "Far  South "\n{SHORTEST}')
    assert record.names == ("Far North", "Far  South ")


def test_a_resignation_ends_the_match():
    assert read_record(SHORTEST + "Resigned: A").match.winner == 1


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("elements 1", "elements 2", 1, 'format "elements 2" is unknown'),
        ("format: elements 1", "taget: 3", 1, 'did you mean "target:"'),
        ("format: elements 1", "taget 3", 1, 'did you mean "target:"'),
        ("format: elements 1", "stater: b", 1, 'did you mean "starter:"'),
        ("player a", "playr a", 2, 'did you mean "player'),
        ("Süd", '"Süd', 2, "JSON string"),
        ("target: 3", "target: 31", 4, "from 1 to 30, not 31"),
        ("target: 3", "target: 2.5", 4, "from 1 to 30, not 2.5"),
        ("target: 3", "target: " + "9" * 5000, 4, "from 1 to 30"),
        ("target: 3", "target: 3\ntarget: 4", 5, "already stands in line 4"),
        ("target: 3", "goal: 3", 4, "not a line of a record"),
        ("target: 3", "target: 2", 12, "The match is over"),
        ("starter: a", "starter: c", 7, "write a or b"),
        ("1 2 3 6 6 6", "1 2 3 6 6", 8, "6 cards, not 5"),
        ("1 2 3 6 6 6", "1 2 3 6 6 7", 8, "not a list of cards"),
        ("2 4 5 5 6 6", "2 2 5 5 6 6", 9, "3 cards of value 2"),
        ("hand b: 2 4 5 5 6 6\n", "", 6, 'no "hand b:" line'),
        ("P6 X P6 P5 K", "P6 X K", 10, "total 18 is over the limit 6 (move 3, K by Süd)"),
        ("P6 X P6 P5 K", "P6 X jump", 10, '"jump" is not a move'),
        ("P6 X P6 P5 K", "P6 X", 12, "not finished"),
        ("P5 K", "P5 K F", 10, "round is over"),
        ("round: 2", "round: 3", 12, "This is round 2"),
        ("starter: b", "starter: a", 13, "North starts"),
        ("P6 D", "P6 draw 5", 16, "the 6 and not a 5"),
        ("P5 F", "P5 F\nresigned: a", 17, "match is over"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_refused_with_its_line_and_reason(old, new, line, reason):
    with pytest.raises(RecordError, match=re.escape(reason)) as caught:
        read_record(CLEAN.replace(old, new).replace("\n", "\r\n"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.line == line
    assert str(error).startswith(f"Line {line}: ")
    assert error.text("de").startswith(f"Zeile {line}: ")


def test_the_reason_for_an_illegal_move_is_translated_too():
    with pytest.raises(RecordError) as caught:
        read_record(SHORTEST + "K")
    assert "Summe 18 liegt über dem Limit 6 (Zug 3" in caught.value.text("de")


@pytest.mark.parametrize("data", ["", b"", "# only this", "Dear diary\n" * 9, b"\x89PNG\x00\xff"])
def test_what_holds_no_match_is_not_a_record(data):
    with pytest.raises(RecordError, match="not a record"):
        read_record(data)


@pytest.mark.parametrize(
    "data", [CLEAN.ljust(1_000_001).encode(), CLEAN + "#" + "ü" * 500_000], ids=["bytes", "text"]
)
def test_more_than_a_megabyte_is_refused(data):
    with pytest.raises(RecordError, match="over 1 MB"):
        read_record(data)


def test_endless_lines_are_refused_early():
    with pytest.raises(RecordError, match="Line 5001: No match needs"):
        read_record("moves: 6\n" * 100_000)


def test_an_endless_round_is_refused_before_its_readings_are_tried():
    with pytest.raises(RecordError, match="Line 11: No round has this many moves"):
        read_record("hand a: 123666\nmoves: 6\n" + f"{'x d ' * 60}\n" * 300)


def test_a_small_deck_is_not_written_as_if_it_were_the_standard_one():
    with pytest.raises(RecordError, match="standard deck"):
        write_record(Record(Match(deck=Deck([1, 2], 1))))


def reads_or_refuses(data):
    try:
        record = read_record(data)
    except RecordError as error:
        assert error.text("en").isprintable()
        assert len(error.text("de")) < 300
    else:
        assert read_record(write_record(record).encode()) == record


@given(st.binary() | st.text())
def test_junk_gets_only_the_readers_own_error(data):
    reads_or_refuses(data)


TYPED_WORDS = re.findall(
    r"[^ ]+",
    "1 2 3 6 6 1. 2. 3) (6) 0 12 P6 P X D K F a b a: Anna Ben: you play draws discard the eine "
    "legt ab ziehen spielen limit and starts resigns wins Fire -> - , , . : ? ( # \n \n \n hand "
    "moves: round starter: 123666 Player",
)


@pytest.mark.parametrize("count", [3000, pytest.param(100_000, marks=pytest.mark.deep)])
def test_words_in_any_order_get_only_the_readers_own_error(count):
    rng = Random(0)
    for _ in range(count):
        text = " ".join(rng.choices(TYPED_WORDS, k=rng.randint(1, 9)))
        head = rng.choice(["player a: Anna\nmoves: ", SHORTEST[:-4], SHORTEST, ""])
        reads_or_refuses(head + text + ("" if head else "\n" + SHORTEST))


@pytest.mark.parametrize("count", [2000, pytest.param(30_000, marks=pytest.mark.deep)])
def test_a_damaged_record_gets_only_the_readers_own_error(count):
    rng, clean = Random(0), CLEAN.encode()
    for _ in range(count):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 4)):
            at, source = rng.randrange(len(data)), rng.randrange(len(clean))
            patch = rng.choice([rng.randbytes(1), clean[source : source + 25], b"", b'"', b"\n"])
            data[at : at + rng.choice([0, 1, 1, 15])] = patch
        reads_or_refuses(bytes(data))
