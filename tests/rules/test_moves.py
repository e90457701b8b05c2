import pytest
from hypothesis import given
from hypothesis import strategies as st

from elements_game import Move, NotationError, Round, parse_moves


def test_moves_are_numbered_in_the_order_of_their_notation():
    assert [str(Move(number)) for number in range(10)] == [
        *("P1", "P2", "P3", "P4", "P5", "P6", "D", "X", "K", "F")
    ]
    assert all(Move.parse(f"{move}") is move and move for move in Move)


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        (Move.P6, ["p6", "6", " P6\r\n", "play 6", "PLAY  6", "Spielen 6", "play6", "p 6"]),
        (Move.DRAW, ["d", "draw", "Draw 4", "ziehen", "ZIEHEN 4", "d4"]),
        (Move.DISCARD, ["x", "discard", "discard 6", "Ablegen 6", "X6"]),
        (Move.KNOCK, ["k", "Knock", "KLOPFEN"]),
        (Move.FOLD, ["f", "fold", "Folden"]),
    ],
)
def test_input_is_forgiving(move, spellings):
    assert {Move.parse(text) for text in spellings} == {move}


@pytest.mark.parametrize(
    "text", ["", "0", "7", "P7", "66", "play", "discard 5", "draw 9", "K F", "knock 6", "²", "pass"]
)
def test_what_is_not_one_move_is_unreadable(text):
    with pytest.raises(NotationError):
        Move.parse(text)


def test_two_moves_are_not_taken_for_one():
    with pytest.raises(NotationError, match="is 2 moves"):
        Move.parse("6 5")


def test_a_number_belongs_to_a_word_but_not_to_a_lone_letter():
    assert parse_moves("discard 6 draw 4") == (Move.DISCARD, Move.DRAW)
    assert parse_moves("X 6 D 4") == (Move.DISCARD, Move.P6, Move.DRAW, Move.P4)
    assert parse_moves("draw, 4; knock") == (Move.DRAW, Move.P4, Move.KNOCK)


def test_a_bare_number_is_neither_taken_for_a_card_nor_for_an_action():
    with pytest.raises(TypeError):
        Round.from_hands([1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]).play(6)


@given(st.text() | st.text("pPdxk 0167,;play\x1b"))
def test_junk_gets_a_short_harmless_error(text):
    try:
        assert all(isinstance(move, Move) for move in parse_moves(text))
    except NotationError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 100
