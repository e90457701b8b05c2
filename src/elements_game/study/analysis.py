"""A match with real cards, as the player in seat 0 has entered it so far."""

from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from elements_game.coach.positions import (
    endings,
    public_position,
    read_line,
    replies,
    showdown,
    without_hand,
)
from elements_game.records.record import Record, write_record
from elements_game.rules.cards import parse_cards
from elements_game.rules.errors import ElementsError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.view import View
from elements_game.study.schemas import Analysis, Board, EnteredMatch, EnteredRound
from elements_game.study.tables import Score, placed_table, score_after
from elements_game.table.layout import face_up


class _Entered(NamedTuple):
    """The views of the open round, and the round as far as it is known."""

    views: list[View]
    round: Round
    missing: int = 0

    @property
    def score(self) -> Score:
        return score_after(self.round, self.views[0].score)


def analyse(asked: EnteredMatch) -> Analysis:
    """Raises an ElementsError that names the impossible move, and its round if there are more."""
    if [own.hand.strip() for own in asked.rounds] == ["?"]:
        return _watch(asked.rounds[0], asked)
    entered: list[_Entered] = []
    for number, own in enumerate(asked.rounds, 1):
        try:
            entered.append(_enter(own, entered[-1] if entered else None, asked))
        except ElementsError as error:
            if len(asked.rounds) == 1:
                raise
            raise ElementsError("coach.in_round", number=number, reason=error) from None
    last, number = entered[-1], len(entered)
    boards = [
        Board(
            table=placed_table(without_hand(view), number, view.score, asked.target),
            replies=_replies(view),
        )
        for view in last.views
    ]
    line = face_up(last.round.table)["moves"]
    if last.round.outcome:
        boards.append(
            Board(
                table=placed_table(last.round, number, last.views[0].score, asked.target),
                replies=(),
            )
        )
    elif last.missing:
        seat, limit = int(last.round.turn), last.round.limit
        line += ({"move": str(Move.KNOCK), "seat": seat, "card": None, "limit": limit},)
    with suppress(ElementsError):
        for own in asked.later:
            entered.append(_enter(own, entered[-1], asked))
    match = Match(asked.target, tuple(each.round for each in entered))
    return Analysis(
        line=line,
        boards=tuple(boards),
        missing=last.missing,
        scores=tuple(each.score for each in entered if each.round.outcome),
        record=None if any(asked.score) else write_record(Record(match)),
    )


def _watch(own: EnteredRound, asked: EnteredMatch) -> Analysis:
    """An open round in which neither hand is known."""
    moves = public_position(own.moves, asked.score, asked.target).moves
    dealt = Round.from_hands(None, None, own.starter, single=asked.target == 1)
    rounds = list(accumulate(moves, Round.play, initial=dealt))
    tables = (placed_table(round_, 1, asked.score, asked.target) for round_ in rounds)
    boards = tuple(Board(table=table, replies=()) for table in tables)
    line = face_up(rounds[-1].table)["moves"]
    return Analysis(line=line, boards=boards, missing=0, scores=(), record=None)


def _enter(own: EnteredRound, before: _Entered | None, asked: EnteredMatch) -> _Entered:
    score, starter = asked.score, own.starter
    if before:
        if not before.round.outcome:
            raise ElementsError("error.round_open")
        score, starter = before.score, before.round.outcome.winner
        if max(score) >= asked.target:
            raise ElementsError("error.match_over")
    views, ending = read_line(own.hand, own.moves, score, asked.target, starter)
    view = views[-1]
    if ending is not Move.KNOCK:
        return _Entered(views, without_hand(view.after(ending) if ending else view))
    held = view.table.hand_size(view.seat.other)
    if held and not own.shown:
        return _Entered(views, without_hand(view), held)
    return _Entered(views, showdown(view, parse_cards(own.shown) if own.shown else ()))


def _replies(view: View) -> tuple[str, ...]:
    return () if view.turn is view.seat else tuple(map(str, (*replies(view), *endings(view))))
