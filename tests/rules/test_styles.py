"""Random matches, written in random styles: each reads back the same or is refused."""

import textwrap
from collections import Counter
from random import Random

import pytest

from elements_game import Match, Move, RecordError, read_record

NAMES = ("Anna", "Ben Ott")
# Play, draw, discard, knock and fold.
WORDINGS = [
    ("P{}", "D", "X", "K", "F"),
    ("{}", "D", "X", "K", "F"),
    ("p{}", "d{}", "x6", "k", "f"),
    ("play {}", "draw", "discard", "knock", "fold"),
    ("play {}", "draw {}", "discard 6", "knock", "fold"),
    ("{}", "draw {}", "discard 6", "knock", "fold"),
    ("spielen {}", "ziehen {}", "ablegen 6", "klopfen", "folden"),
    ("{} spielen", "{} ziehen", "6 ablegen", "Klopfen", "Folden"),
    ("{} spielen", "ziehen", "ablegen", "klopfen", "folden"),
    ("{}", "{} ziehen", "6 ablegen", "klopfen", "folden"),
    ("{} play", "{} draw", "6 discard", "knock", "fold"),
    ("{} gespielt", "{} gezogen", "6 abgelegt", "geklopft", "gefoldet"),
    ("plays a {}", "draws the {}", "discards a 6", "knocks", "folds"),
    ("plays {}", "draws", "discards", "knocks", "folds"),
    ("spielt eine {}", "zieht die {}", "legt eine 6 ab", "klopft", "foldet"),
    ("spielt {}", "zieht", "legt ab", "klopft", "foldet"),
    ("P {}", "D {}", "X 6", "K", "F"),
]
# With spaces alone, the manual gives a number after these words to the word.
NEED_SEPARATORS = [
    ("{}", "draw", "discard", "knock", "fold"),
    ("{}", "ziehen", "ablegen", "klopfen", "folden"),
    ("{}", "{} draw", "6 discard", "knock", "fold"),
]
SEPARATORS = [" ", ", ", "; ", "\n", ". ", " - ", ",\n"]
NUMBERS = ["", "", "", "{}. ", "{}) ", "{} ", "{}: "]
PLAYERS = ["", "", "", "{seat}: ", "{name}: ", "{name} ", "Player {seat} "]


def typed(match, rng):
    separator, number, player = map(rng.choice, (SEPARATORS, NUMBERS, PLAYERS))
    wording = rng.choice(WORDINGS + NEED_SEPARATORS * (separator != " "))
    limit = rng.choice(["", "", "", " (limit {})", ". The limit is {}"])
    width = rng.choice([None, None, 25, 40]) if "\n" not in separator else None
    lines = [f"player a: {NAMES[0]}", f"player b: {NAMES[1]}", f"target: {match.target}"]
    for round_ in match.rounds:
        items = []
        for count, (before, move) in enumerate(round_.history(), 1):
            card = before.pile[-1] if move is Move.DRAW else move.card
            who = player.format(seat=before.turn.letter, name=NAMES[before.turn])
            what = wording[max(move - Move.P6, 0)].format(card)
            items.append(number.format(count) + who + what + limit.format(before.play(move).limit))
        moves = separator.join(items) + "." * (separator == ". " and bool(items))
        lines += ["round:", f"starter: {round_.starter.letter}"]
        lines += [
            f"hand {rng.choice([seat, name])}: {''.join(map(str, hand)) or '?'}"
            for seat, name, hand in zip("ab", NAMES, round_.dealt, strict=True)
        ]
        lines.append(f"moves: {textwrap.fill(moves, width) if width else moves}")
    return "\n".join(lines)


def with_hands_unknown(match, rng):
    hidden = Match(match.target)
    for round_ in match.rounds:
        shown = round_.outcome is not None and round_.outcome.hands is not None
        hands = [hand if shown or rng.random() < 0.7 else None for hand in round_.dealt]
        hidden = hidden.deal_hands(*hands, round_.starter)
        for move in round_.moves:
            hidden = hidden.play(move)
    return hidden


@pytest.mark.parametrize("count", [600, pytest.param(20_000, marks=pytest.mark.deep)])
def test_a_typed_match_reads_back_the_same_or_is_refused(random_match, count):
    fates = Counter()
    for seed in range(count):
        rng = Random(seed)
        match = with_hands_unknown(random_match(seed, 3, rng.choice([4, 12, 60])), rng)
        text = typed(match, rng)
        try:
            assert read_record(text).match == match, text
            fates["read"] += 1
        except RecordError as error:
            fates[error.key] += 1
    assert fates["read"] > 0.9 * count, fates
