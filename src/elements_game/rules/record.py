"""The record file: a match as text that a person can read and type."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

from elements_game.rules.cards import STANDARD_DECK, Cards, parse_cards
from elements_game.rules.errors import ElementsError, IllegalMoveError, RecordError, excerpt
from elements_game.rules.frozen import immutable
from elements_game.rules.match import Match
from elements_game.rules.moves import iter_moves
from elements_game.rules.record_lines import Field, read_fields, write_name
from elements_game.rules.seat import SEATS, Seat
from elements_game.rules.view import HIGHEST_TARGET

# The longest match has 59 rounds, and under 2,000 fields even with one move a line.
_MOST_FIELDS = 5000
_FORMAT = "elements 1"
_FORMATS = ("elements1", "elements")
_PLAYERS = ("player a", "player b")
_HANDS = ("hand a", "hand b")
_ROUND_KEYS = ("round", "starter", *_HANDS, "moves")


@immutable
@dataclass(frozen=True, slots=True)
class Record:
    """A match and its players' names by seat. A name that is not known is empty."""

    match: Match
    names: tuple[str, str] = ("", "")

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(self.names))


def write_record(record: Record) -> str:
    """The record as text, to be saved as UTF-8. Raises RecordError for a small deck."""
    match = record.match
    if match.deck != STANDARD_DECK:
        raise RecordError("record.deck")
    lines = [f"format: {_FORMAT}"]
    for seat, name in zip(SEATS, record.names, strict=True):
        if name:
            lines.append(f"player {seat.letter}: {write_name(name)}")
    lines.append(f"target: {match.target}")
    for number, round_ in enumerate(match.rounds, 1):
        lines += ["", f"round: {number}", f"starter: {round_.starter.letter}"]
        for key, items in zip((*_HANDS, "moves"), (*round_.dealt, round_.moves), strict=True):
            lines.append(" ".join([f"{key}:", *map(str, items)]))
    if match.resigned is not None:
        lines += ["", f"resigned: {match.resigned.letter}"]
    return "\n".join(lines) + "\n"


def read_record(data: bytes | str) -> Record:
    """Read a record of up to 1 MB, and check every move. Raises RecordError and nothing else."""
    fields = list(islice(read_fields(data), _MOST_FIELDS + 1))
    if len(fields) > _MOST_FIELDS:
        raise RecordError("record.too_many_lines", fields[-1].line)
    header, rounds = _group(fields)
    if not rounds and "format" not in header:
        raise RecordError("record.empty")
    name_a, name_b = (header[key].value if key in header else "" for key in _PLAYERS)
    match = _empty_match(header)
    for written in rounds:
        match = _play(_deal(match, written, (name_a, name_b)), written.moves)
    if resigned := header.get("resigned"):
        with _blame(resigned):
            match = match.resign(_seat(resigned, (name_a, name_b)))
    return Record(match, (name_a, name_b))


@dataclass
class _WrittenRound:
    first: Field
    fields: dict[str, Field] = field(default_factory=dict)
    moves: list[Field] = field(default_factory=list)

    def ends_before(self, key: str, next_key: str | None) -> bool:
        """Whether a line with this key opens another round, since headings are optional."""
        if key == "round":
            return bool(self.moves) or set(self.fields) != {"starter"}
        if key == "starter" and key not in self.fields:
            return bool(self.moves) and next_key in _HANDS and _HANDS[0] in self.fields
        return key in self.fields and bool(self.moves)


def _group(fields: list[Field]) -> tuple[dict[str, Field], list[_WrittenRound]]:
    header: dict[str, Field] = {}
    rounds: list[_WrittenRound] = []
    for item, following in zip(fields, [*fields[1:], None], strict=False):
        if item.key == "format" and item.value.lower().replace(" ", "") not in _FORMATS:
            raise RecordError("record.format", item.line, text=excerpt(item.value))
        if item.key not in _ROUND_KEYS:
            _put(header, item)
            continue
        if not rounds or rounds[-1].ends_before(item.key, following.key if following else None):
            rounds.append(_WrittenRound(item))
        if item.key == "moves":
            rounds[-1].moves.append(item)
        else:
            _put(rounds[-1].fields, item)
    return header, rounds


def _put(fields: dict[str, Field], item: Field) -> None:
    if earlier := fields.get(item.key):
        raise RecordError("record.repeated", item.line, field=item.key, first=earlier.line)
    fields[item.key] = item


def _empty_match(header: dict[str, Field]) -> Match:
    target = header.get("target")
    if target is None or not target.value:
        return Match()
    with _blame(target):
        if not re.fullmatch(r"[0-9]{1,9}", target.value):
            raise ElementsError("error.target", target=excerpt(target.value), most=HIGHEST_TARGET)
        return Match(int(target.value))


def _deal(match: Match, written: _WrittenRound, names: tuple[str, str]) -> Match:
    if not match.needs_deal:
        key = "error.match_over" if match.is_over else "error.round_open"
        raise RecordError(key, written.first.line)
    number, heading = len(match.rounds) + 1, written.fields.get("round")
    if heading and heading.value and heading.value.lstrip("0") != str(number):
        text = excerpt(heading.value)
        raise RecordError("record.round_number", heading.line, number=number, text=text)
    hands: list[Cards] = []
    for key in _HANDS:
        if key not in written.fields:
            raise RecordError("record.missing", written.first.line, field=key)
        with _blame(written.fields[key]):
            hands.append(parse_cards(written.fields[key].value))
            match.deck.check(*hands)
    starter = written.fields.get("starter")
    with _blame(starter or written.first):
        seat = _seat(starter, names) if starter and starter.value else None
        return match.deal_hands(hands[0], hands[1], seat)


def _play(match: Match, lines: list[Field]) -> Match:
    for line in lines:
        with _blame(line):
            for item in iter_moves(line.value):
                try:
                    match = match.play(item)
                except IllegalMoveError as error:
                    number, seat = len(match.round.moves) + 1, match.turn.letter
                    raise ElementsError(
                        "record.move", reason=error, number=number, move=str(item.move), seat=seat
                    ) from error
    return match


def _seat(item: Field, names: tuple[str, str]) -> Seat:
    """A seat by its letter, or else by the name of just one player."""
    text = item.value.casefold().strip('"')
    for labels in (("a", "b"), _PLAYERS, names):
        seats = [seat for seat in SEATS if text and labels[seat].casefold() == text]
        if len(seats) == 1:
            return seats[0]
    raise ElementsError("record.seat", text=excerpt(item.value))


@contextmanager
def _blame(item: Field) -> Iterator[None]:
    """Give any refusal the line that caused it."""
    try:
        yield
    except ElementsError as error:
        raise RecordError(error.key, item.line, **error.params) from error
