"""The record file: a match as text that a person can read and type."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from elements_game.records.fields import read_fields
from elements_game.records.following import Followed, follow
from elements_game.records.keys import FORMAT, HAND_KEYS, PLAYER_KEYS, Field, is_hand, is_unknown
from elements_game.records.lines import LONGEST_TYPED_LINE, encodable, write_name
from elements_game.records.players import Players
from elements_game.records.results import Fit, fit, is_later_end
from elements_game.records.rounds import TITLE_KEYS, WrittenRound, group
from elements_game.records.titles import (
    has_lead_remark,
    may_give_another_target,
    may_give_score,
    may_name_starter,
)
from elements_game.rules.cards import STANDARD_DECK, Cards, parse_cards
from elements_game.rules.errors import ElementsError, NotationError, RecordError, excerpt
from elements_game.rules.frozen import immutable
from elements_game.rules.match import Match
from elements_game.rules.notation.numbering import numberings
from elements_game.rules.notation.phrases import join_phrases
from elements_game.rules.notation.readings import Reading, readings
from elements_game.rules.notation.words import Kind, player_key
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS, Seat
from elements_game.rules.view import HIGHEST_TARGET

_WITH_SUM = re.compile(r"([^=(]{6,40})[=(] ?(?:total |summe )?([0-9]{2})\)?", re.IGNORECASE)


@immutable
@dataclass(frozen=True, slots=True)
class Record:
    """A match and its players' names by seat. A name that is not known is empty.

    `ignored` has the numbers of the lines that the reader passed over, such as a title.
    """

    match: Match
    names: tuple[str, str] = ("", "")
    ignored: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", tuple(name and encodable(name) for name in self.names))


def write_record(record: Record) -> str:
    """The record as text, to be saved as UTF-8. Raises RecordError for a small deck."""
    match = record.match
    if match.deck != STANDARD_DECK:
        raise RecordError("record.deck")
    lines = [f"format: {FORMAT}"]
    for seat, name in zip(SEATS, record.names, strict=True):
        if name:
            lines.append(f"player {seat.letter}: {write_name(name)}")
    lines.append(f"target: {match.target}")
    for number, round_ in enumerate(match.rounds, 1):
        lines += ["", f"round: {number}", f"starter: {round_.starter.letter}"]
        for key, hand in zip(HAND_KEYS, round_.dealt, strict=True):
            lines.append(f"{key}: {' '.join(map(str, hand)) or '?'}")
        lines.append(" ".join(["moves:", *map(str, round_.moves)]))
    if match.resigned is not None:
        lines += ["", f"resigned: {match.resigned.letter}"]
    return "\n".join(lines) + "\n"


def read_record(data: bytes | str) -> Record:
    """Read a record of up to 1 MB, and check every move. Raises RecordError and nothing else."""
    try:
        fields, players = read_fields(data)
        top, header, rounds = group(fields)
        if not rounds and "format" not in header:
            raise RecordError("record.empty")
        reader = _Reader(header, players, Seat.A)
        record = reader.read(top, rounds)
        if doubt := reader.assumes_starter and next(iter(reader.doubts), None):
            _check_starter(doubt, _Reader(header, players, Seat.B), rounds)
        return record
    except NotationError as error:
        raise RecordError(error.key, error.line, **error.params) from error


def _check_starter(doubt: Field, rival: "_Reader", rounds: list[WrittenRound]) -> None:
    """A line that may speak for seat b as the starter is harmless only if the rest rules it out."""
    try:
        rival.read([], rounds)
    except RecordError:
        return
    raise RecordError("record.who_started", doubt.line, text=excerpt(doubt.value))


class _Reader:
    """Plays the written rounds one after another, and learns who is who on the way.

    `first` starts if nothing says who does. `doubts` are the lines that may speak against that.
    """

    def __init__(self, header: dict[str, Field], players: Players, first: Seat) -> None:
        self.assumes_starter = False
        self.doubts: list[Field] = []
        self._header, self._players, self._first = header, players, first
        self._ignored: set[int] = set()
        self._match = _empty_match(header.get("target"))

    def read(self, top: list[Field], rounds: list[WrittenRound]) -> Record:
        numbered = any(map(_has_bare_numbers, rounds))
        for written in rounds:
            self._play(written, numbered)
            if written is rounds[-1]:
                self._resign()
            for result in written.results:
                self._check_result(result)
        if not rounds:
            self._resign()
        for item in top:
            self._check_top(item)
        self._check_names(rounds)
        return Record(self._match, self._players.names, tuple(sorted(self._ignored)))

    def _check_names(self, rounds: list[WrittenRound]) -> None:
        """A name may have swallowed a remark, as in `Hand Tom (starts):`."""
        hands = [hand for written in rounds[:1] for hand in written.fields.values()]
        lines = [hand._replace(value=hand.owner) for hand in hands if hand.key in HAND_KEYS]
        lines += [self._header[key] for key in PLAYER_KEYS if key in self._header]
        self.doubts += [line for line in lines if has_lead_remark(line.value)]

    def _play(self, written: WrittenRound, numbered: bool) -> None:
        match = self._match
        _check_heading(match, written)
        hands = _hands(match, written)
        found = readings(written.words, numbered)
        starts = [match.deal_hands(*hands, seat).round for seat in self._starters(written, found)]
        self._guess_writer(starts, found)
        round_, self._players, *_ = self._follow(written, starts, found)
        _check_parts_of_hands(written, round_)
        self._match = replace(match, rounds=(*match.rounds, round_))

    def _follow(self, written: WrittenRound, starts: list[Round], found: list[Reading]) -> Followed:
        try:
            return follow(starts, found, self._players)
        except RecordError as error:
            missing = [seat for seat in SEATS if HAND_KEYS[seat] not in written.fields]
            if error.key == "record.knock_needs_hand" and missing:
                facts = {"field": HAND_KEYS[missing[0]], "player": self._players.called(missing[0])}
                raise RecordError("record.missing", written.first.line, **facts) from error
            opener = found[0].steps[0].player if error.key == "record.who_is" else None
            if opener is None or opener.action not in ("i", "you"):
                raise
        # Seat a starts unless the record says otherwise, and in the terminal you are seat a.
        return follow(starts[:1], found, self._players)

    def _starters(self, written: WrittenRound, found: list[Reading]) -> tuple[Seat, ...]:
        """Who may have started: the scorer, the one named, or else whom the moves show."""
        outcome = self._match.round.outcome if self._match.rounds else None
        seat = outcome.winner if outcome else None
        for starter in written.starters:
            if seat is not None and (met := self._meet(starter, seat, found)):
                self._players = met
                continue
            if seat is None and self._is_in_moves(starter, found):
                continue
            named = self._seat(starter)
            if outcome and named is not seat:
                player = self._players.called(outcome.winner)
                raise RecordError("record.wrong_starter", starter.line, player=player)
            if seat not in (None, named):
                first = written.starters[0].line
                raise RecordError("record.repeated", starter.line, field="starter", first=first)
            seat = named
        if seat is not None:
            return (seat,)
        if any(step.player for step in found[0].steps):
            return SEATS
        self.assumes_starter = True
        return (self._first,)

    def _meet(self, item: Field, seat: Seat, found: list[Reading]) -> Players | None:
        is_player = self._players.seat(item.value) is not None or self._is_in_moves(item, found)
        return self._players.meet(item.value, seat) if is_player else None

    def _is_in_moves(self, item: Field, found: list[Reading]) -> bool:
        """Whether a starter whom no line has introduced also makes the first move."""
        first = next((step.player for step in found[0].steps[:1]), None)
        is_same = first is not None and first.action == player_key(item.value)
        return is_same and self._players.seat(item.value) is None

    def _guess_writer(self, starts: list[Round], found: list[Reading]) -> None:
        """`I`, or else `you`, is the one player whose hand is known, or the one with no name."""
        said = {step.player.action for step in found[0].steps if step.player}
        pronoun = next((pronoun for pronoun in ("i", "you") if pronoun in said), None)
        if len(starts) == 1 or pronoun is None:
            return
        known = [seat for seat in SEATS if starts[0].knows(seat)]
        unnamed = [seat for seat in SEATS if not self._players.names[seat]]
        if all(self._players.seat(other) is None for other in said):
            for seats in (known, unnamed):
                if len(seats) == 1:
                    self._players = self._players.meet(pronoun, seats[0]) or self._players
                    return

    def _resign(self) -> None:
        if resigned := self._header.get("resigned"):
            seat = self._seat(resigned)
            with _blame(resigned):
                self._match = self._match.resign(seat)

    def _seat(self, item: Field) -> Seat:
        text = item.value
        # Seats count from 0 in the JSON, so a bare number needs the lines `Player 1:` and so on.
        numbered = self._header.get(f"player {'ab'[text == '2']}") if text in ("1", "2") else None
        if numbered and numbered.owner.endswith(text) and text not in self._players.names:
            text = f"player {text}"
        seat = self._players.seat(text.lower())
        if seat is None:
            raise RecordError("record.seat", item.line, text=excerpt(item.value))
        return seat

    def _check_result(self, result: Field) -> None:
        match fit(result, self._players, self._match):
            case Fit.UNREAD:
                self._ignored.add(result.line)
            case Fit.REVERSED:
                self.doubts.append(result)
            case Fit.WRONG:
                first, second = map(self._players.called, SEATS)
                score_a, score_b = self._match.score
                facts = {"first": first, "second": second, "score_a": score_a, "score_b": score_b}
                text = excerpt(result.value)
                raise RecordError("record.wrong_result", result.line, text=text, **facts)

    def _check_top(self, item: Field) -> None:
        """A line on top is checked as a result, refused, or passed over."""
        text, players, match = item.value[:LONGEST_TYPED_LINE], self._players, self._match
        if item.key in TITLE_KEYS:
            if "target" not in self._header and may_give_another_target(text, match.target):
                raise RecordError("record.may_be_target", item.line, text=excerpt(text))
            if may_name_starter(text, players):
                self.doubts.append(item)
            if may_give_score(text, players):
                item = item._replace(key="score")
        # The record may be the first rounds of the match whose result stands on top.
        is_early = is_later_end(text, players, match) or (
            item.key == "winner" and not match.is_over
        )
        if item.key == "title" or is_early:
            self._ignored.add(item.line)
        elif item.key != "pairing":
            self._check_result(item)


def _has_bare_numbers(written: WrittenRound) -> bool:
    """Whether the moves are numbered beyond doubt, though without a mark."""
    try:
        words = join_phrases(written.words)
    except NotationError:
        return False
    if not words or words[0].kind is not Kind.NUMBER:
        return False
    return all(way[0].kind is Kind.LABEL for way in numberings(words))


def _empty_match(target: Field | None) -> Match:
    if target is None or not target.value:
        return Match()
    with _blame(target):
        if not re.fullmatch(r"[0-9]{1,9}", target.value):
            raise ElementsError("error.target", target=excerpt(target.value), most=HIGHEST_TARGET)
        return Match(int(target.value))


def _check_heading(match: Match, written: WrittenRound) -> None:
    if not match.needs_deal:
        key = "error.match_over" if match.is_over else "error.round_open"
        raise RecordError(key, written.first.line)
    number, heading = len(match.rounds) + 1, written.fields.get("round")
    if heading and heading.value and heading.value.lstrip("0") != str(number):
        text = excerpt(heading.value)
        raise RecordError("record.round_number", heading.line, number=number, text=text)


def _hands(match: Match, written: WrittenRound) -> tuple[Cards | None, Cards | None]:
    lines = [written.fields.get(key) for key in HAND_KEYS]
    hands: list[Cards | None] = []
    for line in lines:
        if line and line.owner in ("1", "2") and not all(lines):
            raise RecordError("record.numbered_hand", line.line, text=f"hand {line.owner}")
        if line is None or is_unknown(line.value) or _is_part_of_hand(line):
            hands.append(None)
            continue
        with _blame(line):
            hands.append(_read_hand(line.value))
            match.deck.check(*filter(None, hands))
    return hands[0], hands[1]


def _read_hand(text: str) -> Cards:
    """The cards, which their right sum may follow: `1 2 3 6 6 6 = 24`."""
    found = _WITH_SUM.fullmatch(text)
    if found and sum(cards := parse_cards(found[1])) == int(found[2]):
        return cards
    return parse_cards(text)


def _is_part_of_hand(line: Field) -> bool:
    return "?" in line.value and is_hand(line.value)


def _check_parts_of_hands(written: WrittenRound, round_: Round) -> None:
    """`6 5 ? ? ? ?` is an unknown hand if the moves show those cards, since then none is lost."""
    for seat, key in zip(SEATS, HAND_KEYS, strict=True):
        if (line := written.fields.get(key)) and _is_part_of_hand(line):
            named = Counter(int(card) for card in line.value if card.isdigit())
            if named - Counter(round_.table.shed[seat]):
                raise RecordError("record.part_of_hand", line.line)


@contextmanager
def _blame(item: Field) -> Iterator[None]:
    """Give any refusal the line that caused it."""
    try:
        yield
    except ElementsError as error:
        raise RecordError(error.key, item.line, **error.params) from error
