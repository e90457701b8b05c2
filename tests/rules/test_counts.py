"""Counts that pin down the move generator, and rounds from an unrelated implementation."""

import json
from collections import Counter
from functools import cache
from math import comb

import pytest

from elements_game import STANDARD_DECK, Move, Round, Table
from elements_game.rules.cards import parse_cards, ways_to_pick, without
from elements_game.rules.table import advance, legal_moves

# The number of move sequences of length 1 to 8, by the starter's and the other hand.
PERFT = {
    ("123456", "123456"): (8, 62, 418, 2839, 17043, 99274, 504512, 2426132),
    ("666666", "112233"): (3, 9, 27, 101, 297, 1131, 3243, 11749),
    ("123666", "245566"): (6, 34, 180, 990, 5067, 25311, 122732, 540147),
    ("445566", "116666"): (5, 19, 86, 346, 1492, 6075, 24434, 94526),
    ("112233", "666666"): (4, 12, 43, 129, 474, 1344, 4850, 13347),
}


def perft(hands, depth):
    counts = [0] * depth

    def walk(round_, length):
        moves = round_.legal_moves()
        counts[length] += len(moves)
        if length + 1 < depth:
            for move in moves:
                walk(round_.play(move), length + 1)

    walk(Round.from_hands(*map(parse_cards, hands)), 0)
    return tuple(counts)


@pytest.mark.parametrize("depth", [6, pytest.param(8, marks=pytest.mark.deep)])
@pytest.mark.parametrize("hands", PERFT, ids="-".join)
def test_move_sequences_of_each_length(hands, depth):
    assert perft(hands, depth) == PERFT[hands][:depth]


def test_rounds_played_on_another_implementation(shared):
    lines = (shared / "cases" / "rounds.jsonl").read_text().splitlines()
    assert lines
    for case in map(json.loads, lines):
        round_ = Round.from_hands(*case["hands"], case["starter"])
        for move, legal in zip(case["moves"], case["legal"], strict=True):
            assert " ".join(map(str, round_.legal_moves())) == legal
            round_ = round_.play(move)
        assert (round_.outcome.winner, round_.outcome.points) == (case["winner"], case["points"])


def test_there_are_192_hands():
    assert len(STANDARD_DECK.hands()) == 192


def test_there_are_5396_deals_which_are_not_equally_likely():
    deals = STANDARD_DECK.deals()
    assert len(deals) == 5396
    assert sum(deals.values()) == comb(16, 6) * comb(10, 6)
    assert len(set(deals.values())) > 1


def shed_pattern(table):
    """Until a knock, only the counts of shed cards matter, and 1 to 5 are interchangeable."""
    pairs = [(table.shed[0].count(card), table.shed[1].count(card)) for card in range(1, 7)]
    return (*sorted(pairs[:5]), pairs[5])


@pytest.mark.slow
def test_the_size_of_a_round():
    """Walks the public tree move by move, with one table standing for all that are alike."""
    hands = cache(lambda cards, size: len(ways_to_pick(cards, size)))
    sequences = information_sets = 0
    layer = [(Table(), 1)]
    while layer:
        longest, tables, paths = len(layer[0][0].moves), {}, Counter()
        for table, count in layer:
            unseen = without(STANDARD_DECK.cards, table.shed[0] + table.shed[1])
            size = table.hand_size(table.turn)
            sequences += count
            information_sets += count * hands(unseen, size)
            for move in legal_moves(table, unseen if size else ()):
                if move < Move.KNOCK:
                    child = advance(table, move)
                    key = shed_pattern(child), len(child.pile)
                    tables[key] = child
                    paths[key] += count
        layer = [(tables[key], count) for key, count in paths.items()]
    assert longest == 24
    assert sequences == 132_962_871_117_139
    assert information_sets == 157_037_247_742_574
