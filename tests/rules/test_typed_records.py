"""Records as people type them after a game with real cards."""

import json
import re
from pathlib import Path

import pytest

from elements_game import (
    ElementsError,
    Move,
    NotationError,
    RecordError,
    Round,
    View,
    parse_moves,
    read_record,
    write_record,
)
from elements_game.locales import LANGUAGES, catalogue, translate

CASES = Path(__file__).with_name("typed_records.jsonl").read_text(encoding="utf-8").splitlines()
HANDS = "hand a: 123666\nhand b: 245566\n"
NAMES = "player a: Anna\nplayer b: Ben\n"
KNOCK = "a: P6 X P6 P5 K"


def told(text):
    """Each round's starter and moves."""
    rounds = read_record(text).match.rounds
    return " / ".join(f"{r.starter.letter}: {' '.join(map(str, r.moves))}" for r in rounds)


@pytest.mark.parametrize(
    "case", [json.loads(case) for case in CASES], ids=lambda case: case["text"][-30:]
)
def test_the_reference_cases(case):
    try:
        assert told(case["text"]) == f"{'ab'[case['starter']]}: {' '.join(case['moves'])}"
    except RecordError as error:
        assert case["may_refuse"]
        assert error.key == "error.two_readings"


@pytest.mark.parametrize(
    "moves",
    [
        "1) P6 2) X 3) P6 4) P5 5) K",
        "(1) 6 (2) X (3) 6 (4) 5 (5) K",
        "1: 6, 2: X, 3: 6, 4: 5, 5: K",
        "1.6 2.X 3.6 4.5 5.K",
        "1. P6 X 2. P6 P5 3. K",
        "1. P6 X 3. P6 P5 5. K",
        "1. 6, ablegen\n2. 6, 5\n3. klopfen",
        "1. 6. 2. X. 3. 6. 4. 5. 5. K.",
        "1. play 6. 2. discard 6. 3. play 6. 4. play 5. 5. knock.",
        "\n1 6\n2 X\n3 6\n4 5\n5 K",
        "\n1\tAnna\tP6\n2\tBen\tX\n3\tAnna\tP6\n4\tBen\tP5\n5\tAnna\tK",
        "\n1,a,P6\n2,b,X\n3,a,P6\n4,b,P5\n5,a,K",
        "\n1 - P6\n2 - X\n3 - P6\n4 - P5\n5 - K",
        "\n| 1 | P6 | X |\n|---|---|---|\n| 2 | P6 | P5 |\n| 3 | K | |",
        "\nMove 1: 6\nMove 2: X\nMove 3: 6\nMove 4: 5\nMove 5: K",
        "\n1. Zug: 6\n2. Zug: 6 ablegen\n3. Zug: 6\n4. Zug: 5\n5. Zug: klopfen",
        "\n- play 6\n- discard\n- play 6\n- play 5\n- knock",
        "6-X-6-5-K",
        "6 / X / 6 / 5 / K",
        "6 -> X -> 6 -> 5 -> K",
        "6. X. 6. 5. K.",
        "P6 -> 6, X -> 6, P6 -> 12, P5 -> 17, K",
        "P6 (6) X (6) P6 (12) P5 (17) K",
        "P6 (limit 6), X, P6 L12, P5 = 17, K (total 12)",
        "P6! X? P6 (a bluff) P5 K??",
        "6 play, 6 discard, 6 play, 5 play, knock",
        "6 played 6 discarded 6 played 5 played knocked",
        "6 spielen 6 ablegen 6 spielen 5 spielen klopfen",
        "6 gespielt, 6 abgelegt, 6 gespielt, 5 gespielt, geklopft",
        "6 spielen, ablegen 6, spielen 6, 5, klopft",
        "play six, discard a six, play Yin-Yang, play 5 Water and then knock",
        "play: 6, discard: 6, play: 6, play: 5, knock",
        "play 6, discard 6, play\n6, play 5, knock",
        "P6 (Anna) X (Ben) P6 (a) P5 (b) K (Anna)",
        "play 6 by Anna, 6 ablegen von Ben, 6 by a, 5 by b, knock by Anna",
        "1. [Anna] 6 2. [Ben] throws away a 6 3. [Anna] 6 4. [Ben] 5 5. [Anna] K",
        "a 6, b X, a 6, b 5, a K",
        "A: 6 B: X 6 A: 6 B: 5 A: K",
        "P1: P6\nP2: X\nP1: P6\nP2: P5\nP1: K",
        "Spieler 1 legt eine 6, Spieler 2 wirft eine 6 ab, Spieler 1 legt 6, Spieler 2 5, a klopft",
        "Anna plays a 6, Ben discards, Anna plays a 6, Ben plays a 5, Anna knocks and loses",
        "Anna spielt eine 6. Ben legt eine\n6 ab. Anna spielt eine\n6. Ben spielt 5. Anna klopft.",
        "Anna starts with a 6\nBen discarded a 6\nAnna played 6\nBen played 5\nAnna knocked",
        "\nAnna: 6 6 K\nBen: X 5",
        "\nBen: X, 5\nAnna: 6, 6, knock",
        "6, X, 6, 5, Anna knocks. Ben scores 2 points.",
        "I play 6, Ben discards, I play 6, he plays 5, I knock",
        "\nAnna\nPlay\n6\nLimit 6\nBen\nDiscard\n6\nLimit 6\nAnna\nPlay\n6\nBen Play 5\nAnna Knock",
        "6 X 6 5 K\nResult: 0:2\nWinner: Ben\nNote: too early",
    ],
)
def test_one_round_in_many_hands(moves):
    assert told(f"{NAMES}{HANDS}moves: {moves}") == KNOCK


@pytest.mark.parametrize(
    ("head", "names"),
    [
        ("Anna: 123666\nBen: 245566\nstarter: Ben", ("Anna", "Ben")),
        ("hand Anna: 1-2-3-6-6-6\nhand Ben: 2/4/5/5/6/6\nBen starts", ("Anna", "Ben")),
        ("Anna's hand: 123666\nHand of Ben:\n2 4 5 5 6 6\nFirst: Ben", ("Anna", "Ben")),
        ("Anna vs Ben\nBen has 245566\nAnna has 123666\nBen goes first", ("Anna", "Ben")),
        (f"{NAMES}Bens Hand: 245566\nKarten Anna: 123666\nBen fängt an.", ("Anna", "Ben")),
        (f"A: Anna\nB: Ben\nRound 1 (Ben starts)\n{HANDS}", ("Anna", "Ben")),
        (f"Player 1: Anna, Player 2: Ben\nStarter: 2\n{HANDS}", ("Anna", "Ben")),
        (f"Friday night\nb starts\n{HANDS}", ("", "")),
        ("1. Runde\nHand 1: 123666\nHand 2: 245566\nAnfang: Spieler 2", ("", "")),
        ("Player A: 1 2 3 6 6 6\nPlayer B: 2 4 5 5 6 6\nBeginner: B", ("", "")),
        ("Player B (Ben): 245566\nhand a (Anna): 123666\nstart b", ("Anna", "Ben")),
        ("my hand: 123666\nopponent: 245566\nstarter: opponent", ("", "")),
        ("--- Round 1 ---\nhand a: 123666 = 24\nhand b: 245566 (28)\nstarter: b", ("", "")),
        ("hand a: 123666, hand b: 245566, starter: b", ("", "")),
        ("**Hand a:** [1][2][3][6][6][6]\n- b: 245566\n> starter: South", ("", "")),
        (f"Date: 24.12.2026\nStart: 20:00\nTable: 4\n{HANDS}starter: b", ("", "")),
    ],
)
def test_the_head_of_a_record_in_many_hands(head, names):
    record = read_record(f"{head}\nmoves: P6 X P6 F")
    assert record.names == names
    assert record.match == read_record(f"starter: b\n{HANDS}moves: P6 X P6 F").match


@pytest.mark.parametrize(
    ("line", "target"),
    [("First to 3", 3), ("Punkte: 4", 4), ("Ziel: 3 Punkte", 3), ("Single round", 1), ("Bis 9", 9)],
)
def test_a_target_in_other_words(line, target):
    assert read_record(f"{line}\n{HANDS}moves: 6").match.target == target


@pytest.mark.parametrize(
    "line",
    [
        "Who went first: b",
        "Dealer: Ben",
        "Ben was first to move",
        "Heute hat Ben angefangen",
        "We played to 3",
        "Friday, a short one for 3 points",
        "Goal: 3",
        "Mode: single",
        "Carl went first today",
        "Ben 2 4 5 5 6 6",
        "Carl: 2 4 5 5 6",
        "Carl 24556",
        "hnad b: 2 4 5 5 6 6",
        "Game log: P6 X",
        "P6 X P6",
    ],
)
def test_what_looks_like_a_setting_is_never_dropped_as_a_title(line):
    with pytest.raises(RecordError) as caught:
        read_record(f"{line}\n{NAMES}hand a: 123666\nmoves: P6 X P6 F")
    assert caught.value.line == 1


@pytest.mark.parametrize(
    "title",
    [
        "Anna vs Ben",
        "Spring Open: Anna against Ben, first table",
        "Anna's first match",
        "A first try",
        "Friday: 12.12.25",
        "Friday 20:00",
        "Ben wins 6:3",
        "Players: Anna, Ben",
        "Game 3",
        "Big Draw",
        "Spieleabend bis 23 Uhr",
    ],
)
@pytest.mark.parametrize("names", ["", NAMES])
def test_a_title_stays_a_title(title, names):
    record = f"{names}{HANDS}moves: P6 X"
    assert read_record(f"{title}\n{record}") == read_record(record)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("6, X 6, F", 'as "P6 X P6 F" or as "P6 X F"'),
        ("6 6 ablegen 6 folden", 'as "P6 P6 X F" or as "P6 X P6 F"'),
        ("1 X 2 F", 'as "P1 X P2 F" or as "X F"'),
        ("1. P6 2. X 4. P5", "number 4 follows number 2"),
        ("1 P6 2 X 3 P6 5 K", "number 5 follows number 3"),
        ("1. P6 2. X P6 3. P5", "Number 2 has 2 moves"),
        ("P6 2. X 3. F", '"2." is not a move'),
        ("Anna: 6, Anna: 6", "Move 2 (P6) is written for Anna, but it is the turn of Ben"),
        ("Anna plays 6 and folds", "it is the turn of Ben"),
        ("Anna: 6, Carl: X", '"Carl" is not a player'),
        ("Anna: 6, 6, 3, 2\nBen: X", "not clear whose move"),
        ("Anna plays a 6. The limit is 7.", "the limit is 6, not 7"),
        ("6, 5 ziehen, 3", "the 6 and not a 5"),
        ("6, 5 ablegen, 3", "Only a 6 can be discarded"),
        ("Anna: 6, Ben: 3", "(move 2, P3 by Ben)"),
        ("6, X, Ben", 'No move follows "Ben"'),
        ("6 X ? 5", '"?" is not a move'),
        ("6, -6, 5", '"-6" is not a move'),
        ("6, 6*, 3", '"*" is not a move'),
        ("6, 6 (thrown away), 3", "is not a move"),
        ("6 A 6 5 F", '"A" is not a move'),
        ("6 X (Ben) F", 'which move is that of "Ben"'),
        ("6 X (P6) 5", "is not a move"),
        ("6 F\nBen scores 1 point", "Anna has 1 and Ben has 0"),
        ("6 F\nScore: 2:0", "does not fit the moves"),
        ("Anna legt eine 6 auf den Stapel ab", '"auf den Stapel" does not fit'),
        ("6, discards a 6 onto the pile", '"onto the pile" does not fit'),
        ("6, 6 from the pile", '"from the pile" does not fit'),
        ("6 X\nBonus: 2", '"Bonus" is not a player'),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(moves, said):
    with pytest.raises(RecordError, match=re.escape(said)) as caught:
        read_record(f"{NAMES}{HANDS}moves: {moves}")
    assert caught.value.line >= 5
    assert "#" not in caught.value.text("de")


@pytest.mark.parametrize(
    ("moves", "meant"),
    [
        ("P6 X 6 P5", "a: P6 X P6 P5"),
        ("legt eine 6 auf den Stapel, nimmt die 6 vom Stapel, 3 onto the pile", "a: P6 D P3"),
        ("6 D 3 F", "a: P6 D P3 F"),
        ("1 5 2 F", "a: P1 P5 P2 F"),
        ("1, 5, 2, 4, 3, X", "a: P1 P5 P2 P4 P3 X"),
        ("1 F", "a: P1 F"),
        ("1 5\n2 4\n3 6\nF", "a: P1 P5 P2 P4 P3 P6 F"),
        ("6 discard 6 3", "a: P6 X P3"),
        ("6 draw\n3 discard\nfold", "a: P6 D P3 X F"),
        ("ablegen 6 spielen 6 folden", "a: X P6 F"),
    ],
)
def test_what_the_first_release_read_reads_the_same(moves, meant):
    assert told(f"{HANDS}moves: {moves}") == meant


def test_of_two_readings_the_legal_one_counts():
    assert told(f"{HANDS}moves: 6, X 6, 3") == "a: P6 X P3"


def test_names_that_no_line_introduces_are_placed_by_the_cards_or_asked_for():
    assert read_record(f"{HANDS}Ben plays 5\nAnna folds").names == ("Anna", "Ben")
    with pytest.raises(RecordError, match='"Ben" can be either player'):
        read_record(f"{HANDS}Ben plays 6\nAnna folds")
    assert told(f"{HANDS}You play a 6.\nNovice draws it.") == "a: P6 D"
    assert told(f"starter: b\n{HANDS}Ben plays 6\nAnna folds") == "b: P6 F"


@pytest.mark.parametrize("name", ["X", "6", "Fold", "Team #1", "Ann Marie", "C. J.", "Player 1"])
def test_a_name_is_never_taken_for_a_move_nor_a_move_for_a_name(name):
    head = f"player a: Anna\nplayer b: {name}\n{HANDS}moves: "
    assert told(f"{head}6 X 6 Fold") == "a: P6 X P6 F"
    assert told(f"{head}\n{name} plays a 6.\nAnna: X\n{name}: 5") == "b: P6 X P5"


def test_initials_are_not_taken_for_the_wrong_seat():
    head = f"player a: Ben\nplayer b: Anna\n{HANDS}moves: "
    assert told(f"{head}a: 6, b: F") == "a: P6 F"
    assert told(f"{head}A: 5, B: F") == "b: P5 F"
    with pytest.raises(RecordError, match="either player"):
        read_record(f"{head}A: 6, B: F")


def test_bare_numbers_in_one_round_tell_about_the_others():
    text = f"{HANDS}moves: 1 P6 2 X 3 F\n{HANDS}moves: 1 F\nhand a: 123666\nmoves: 1 X 2 F"
    assert told(text) == "a: P6 X F / b: F / a: X F"


def sentences(language):
    """Each text of the catalogue that tells of a move, with that move's letter."""
    letters = {"play": "P", "draw": "D", "discard": "X", "knock": "K", "fold": "F"}
    for key in catalogue(language):
        if found := re.fullmatch(r"(?:page\.(?:did|word)|coach\.move)\.([PDXKF])\b.*", key):
            yield key, found[1]
        elif found := re.fullmatch(rf"terminal\.(?:did|can)_({'|'.join(letters)})\b.*", key):
            yield key, letters[found[1]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_move_sentence_of_the_product_is_read(language):
    before = "P6, P6, P6, P5"
    found = list(sentences(language))
    assert len(found) >= 30
    for key, letter in found:
        card, limit = {"P": (3, 26), "D": (5, 18)}.get(letter, (6, 23))
        sentence = translate(language, key, name="Anna", card=card, limit=limit)
        sentence += f" {card}" * (letter == "P" and str(card) not in sentence)
        move = "P3" if letter == "P" else letter
        assert told(f"{NAMES}{HANDS}moves: {before}, {sentence}") == f"a: P6 P6 P6 P5 {move}", key
        assert Move.parse(sentence) is Move.parse(move)


@pytest.mark.parametrize(
    "hand", ["hand b: ?", "", "hand b:", "b: unbekannt", "hand b: 6 ? ? ? ? ?"]
)
def test_a_hand_that_was_never_shown_survives_the_round_trip(hand):
    record = read_record(f"hand a: 445666\n{hand}\nmoves: P6 X P5 F")
    round_ = record.match.round
    assert (round_.dealt, round_.knows(0), round_.knows(1)) == (((4, 4, 5, 6, 6, 6), ()), 1, 0)
    assert "hand b: ?\n" in write_record(record)
    assert read_record(write_record(record)) == record
    for ask in (round_.hand, round_.total, round_.view, record.match.view):
        with pytest.raises(ElementsError, match="player b was never shown"):
            ask(1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hand a: 445666\nmoves: P6 P4", "cannot hold another 4"),
        ("moves: 1 D 1 1", "cannot hold another 1"),
        ("hand a: 123456\nmoves: 6 6 5 6 4 6 3 6 2 5 1 4 D 3", "no 3 in your hand"),
        (f"{NAMES}hand a: 123666\nmoves: 6 X 6 5 K", "showed the hand of Ben"),
        (f"{NAMES}hand a: 123666\nBen: ?\nmoves: 6 K", "needs the hand of Ben"),
        ("target: 1\nhand a: 123666\nmoves: 6 F", "may fold only"),
        ("hand a: 123666\nhand b: 5 ? ? ? ? ?\nmoves: 6 F", "all six cards"),
        ("hand 1: 123666\nmoves: 6 F\nround: 2\nhand 2: 245566\nmoves: 6", "or a round's"),
        ("hand a: 123666\nmoves: 6 F\nhand b: 245566\nhand a: 123666\nmoves: 6", "round before"),
    ],
)
def test_an_unknown_hand_still_keeps_the_rules(text, said):
    with pytest.raises(RecordError, match=said):
        read_record(text)


def test_a_hand_goes_to_the_round_that_it_stands_in():
    def known(text):
        return [(r.knows(0), r.knows(1)) for r in read_record(text).match.rounds]

    assert known("hand a: 123666\nmoves: 6 F\nhand b: 245566\nmoves: 6 F") == [(1, 0), (0, 1)]
    assert known("hand a: 123666\nmoves: 6 F\nhand b: 245566\n" * 2) == [(1, 1)] * 2
    assert known(f"moves: 6 F\n{HANDS}moves: 6 F\n{HANDS}") == [(1, 1)] * 2


def test_an_unknown_hand_has_the_moves_of_all_the_hands_that_it_can_be():
    known = (1, 1, 2, 6, 6, 6)
    round_ = Round.from_hands(known, None).play("P6")
    hands = round_.view(0).opponent_hands()
    moves = {m for hand in hands for m in Round.from_hands(known, hand).play("P6").legal_moves()}
    assert round_.legal_moves() == tuple(sorted(moves))


def test_a_list_without_a_round_is_not_guessed():
    assert parse_moves("6, 6 ablegen, 6") == parse_moves("1 P6 2 X 3 P6") == parse_moves("6 X 6")
    assert len(parse_moves("1 X 2 D")) == 4
    with pytest.raises(NotationError, match="can be read as"):
        parse_moves("play 6, discard\n6, play 6")


def test_a_position_keeps_to_whose_moves_they_are_said_to_be():
    hand = [1, 2, 3, 6, 6, 6]
    assert View.from_moves(hand, "You play a 6. Novice plays a 5.").hand == (1, 2, 3, 6, 6)
    with pytest.raises(NotationError, match="other player's turn"):
        View.from_moves(hand, "I play 6")
    with pytest.raises(NotationError, match="other player's turn"):
        View.from_moves(hand, "b: 6, a: X", starter=0)


def test_half_a_surrogate_pair_in_a_name_becomes_a_mark():
    assert read_record(f'player a: "x\\ud800"\n{HANDS}').names == ("x\ufffd", "")
