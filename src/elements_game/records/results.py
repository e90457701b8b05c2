"""Holds a written result against the moves. It is never taken from its line, but shows a slip."""

import re
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from elements_game.records.keys import Field
from elements_game.records.lines import LONGEST_TYPED_LINE
from elements_game.records.players import Players
from elements_game.rules.match import Match
from elements_game.rules.notation.words import Kind, Word, scan
from elements_game.rules.seat import SEATS, Seat

Score = tuple[int, int]

# Not part of a date, a year or a time of day.
_POINTS = re.compile(r"(?<![\w./])(?:0|[1-9][0-9]?)(?!\w|[./]\d)")
_PAIR = re.compile(rf"({_POINTS.pattern}) ?(?:[-:\u2013]|to|zu) ?({_POINTS.pattern})")


class Fit(Enum):
    """How a written result stands to the moves."""

    RIGHT = auto()
    REVERSED = auto()  # Right if the winner's points come first, and not those of seat a.
    WRONG = auto()
    UNREAD = auto()


def fit(result: Field, players: Players, match: Match) -> Fit:
    """How the result stands to the match, whose last round it follows."""
    text = result.value[:LONGEST_TYPED_LINE]
    if result.key == "score" and (claims := _claims(text, players)):
        scores = _scores(match)
        if claims[0] in scores:
            return Fit.RIGHT
        return Fit.REVERSED if claims[-1] in scores else Fit.WRONG
    seat = players.seat(result.owner or text)
    if seat is None:
        return Fit.UNREAD
    return Fit.RIGHT if _is_winner(result, seat, match) else Fit.WRONG


def is_later_end(text: str, players: Players, match: Match) -> bool:
    """Whether the text has a final score to which this unfinished match may have gone on."""
    return not match.is_over and any(
        min(claim) < match.target <= max(claim)
        and all(claim[seat] >= match.score[seat] for seat in SEATS)
        for claim in _claims(text, players)
    )


def points_by_name(text: str, players: Players) -> Score | None:
    """The score by seat, if the text has both players and a number next to each."""
    parts = [
        word
        for word in scan(text, 1, players.vocabulary)
        if word.kind in (Kind.NUMBER, Kind.MARKED) or _seat(word, players) is not None
    ]
    seats = [seat for word in parts if (seat := _seat(word, players)) is not None]
    points = [int(number) for number in _POINTS.findall(_without_names(text, players))]
    if len(parts) != 4 or len(points) != 2 or sorted(seats) != list(SEATS):
        return None
    is_each_paired = (parts[0].kind is Kind.PLAYER) != (parts[1].kind is Kind.PLAYER)
    return _by_seat(seats[0], *points) if is_each_paired else None


def _claims(text: str, players: Players) -> list[Score]:
    """What the text may give as the score by seat, likeliest first."""
    if named := points_by_name(text, players):
        return [named]
    bare = _without_names(text, players)
    pairs = _PAIR.findall(bare)
    points = pairs[0] if len(pairs) == 1 else _POINTS.findall(bare)
    if len(points) != 2:
        return []
    first, second = map(int, points)
    words = list(scan(text, 1, players.vocabulary))
    seats = [seat for word in words if (seat := _seat(word, players)) is not None]
    for word, verb in pairwise(words):
        seat = _seat(word, players)
        if seat is not None and verb.kind in (Kind.WINS, Kind.LOSES):
            ahead = seat if verb.kind is Kind.WINS else seat.other
            return [_by_seat(ahead, max(first, second), min(first, second))]
    if len(seats) == 1 and re.search(r"\d (?:for|für|to) \D", text):
        return [_by_seat(seats[0], max(first, second), min(first, second))]
    likeliest = _by_seat(seats[0] if seats else Seat.A, first, second)
    return [likeliest, likeliest[::-1]]


def _scores(match: Match) -> list[Score]:
    """The score after the last round, the one before it, and that round's own points."""
    before = replace(match, rounds=match.rounds[:-1]).score
    after = match.score
    return [after, before, (after[0] - before[0], after[1] - before[1])]


def _is_winner(result: Field, seat: Seat, match: Match) -> bool:
    outcome = match.round.outcome if match.rounds else None
    if result.key == "scores":
        claim = seat, result.words[0].number
        return outcome is not None and (outcome.winner, outcome.points) == claim
    winner = seat.other if result.key == "loses" else seat
    leads = result.key in ("winner", "score") and match.score[winner] > match.score[winner.other]
    return leads or winner in (match.winner, outcome.winner if outcome else None)


def _seat(word: Word, players: Players) -> Seat | None:
    return players.seat(word.text) if word.kind is Kind.PLAYER else None


def _without_names(text: str, players: Players) -> str:
    """A name may hold a number, as `Player 1` does."""
    for word in scan(text, 1, players.vocabulary):
        if word.kind is Kind.PLAYER and any(map(str.isdigit, word.text)):
            text = text.replace(word.text, " ", 1)
    return text


def _by_seat(seat: Seat, own: int, other: int) -> Score:
    return (other, own) if seat else (own, other)
