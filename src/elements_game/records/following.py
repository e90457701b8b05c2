"""Tries every reading of a list of moves in its round. Exactly one must keep the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from elements_game.records.players import Players
from elements_game.rules.errors import (
    ElementsError,
    RecordError,
    excerpt,
)
from elements_game.rules.moves import Move, move_of
from elements_game.rules.notation.readings import Reading, Step
from elements_game.rules.notation.words import Kind, Word
from elements_game.rules.round import Round


class Followed(NamedTuple):
    """How far a reading got, and what stopped it if something did."""

    round: Round
    players: Players
    reading: Reading
    error: RecordError | None = None


def follow(starts: Sequence[Round], found: Sequence[Reading], players: Players) -> Followed:
    """The one legal way to read the moves from one of the starts. Raises RecordError."""
    tried = [_try(start, reading, players) for reading in found for start in starts]
    legal = [way for way in tried if way.error is None]
    if legal and legal[0].reading is found[0] and not found[0].spare:
        legal = [way for way in legal if not way.reading.spare]
    if not legal:
        furthest = max(tried, key=lambda way: (not way.reading.spare, _progress(way)))
        assert furthest.error is not None
        raise furthest.error
    for rival in legal[1:]:
        if rival.round != legal[0].round:
            raise _doubt(legal[0].reading, rival.reading)
    return legal[0]


def _progress(way: Followed) -> tuple[bool, int]:
    """Of two starters, the one that fits the names has the error that the writer needs."""
    is_misnamed = way.error is not None and way.error.key == "record.wrong_player"
    return not is_misnamed, len(way.round.moves)


def _doubt(first: Reading, second: Reading) -> RecordError:
    if str(first) == str(second):
        player = next(step.player for step in first.steps if step.player)
        return RecordError("record.who_is", player.line, text=_quote(player))
    pairs = zip(first.steps, second.steps, strict=False)
    step = next((one for one, other in pairs if one.move != other.move), first.steps[-1])
    return RecordError("error.two_readings", step.line, first=str(first), second=str(second))


def _try(round_: Round, reading: Reading, players: Players) -> Followed:
    # One name among bare moves may be any word, as in `Bonus: 2`.
    all_named = all(step.player for step in reading.steps)
    for step in reading.steps:
        try:
            players = _check_player(round_, step, players, all_named)
            round_ = _play(round_, step, players)
        except RecordError as error:
            return Followed(round_, players, reading, error)
    return Followed(round_, players, reading)


def _check_player(round_: Round, step: Step, players: Players, all_named: bool) -> Players:
    if step.player is None or round_.outcome:
        return players
    text, mover = step.player.text, round_.turn
    met = players.meet(text, mover)
    if met and (all_named or met.names == players.names):
        return met
    if players.seat(text) is None and (met or not players.meet(text, mover.other)):
        raise RecordError("record.seat", step.line, text=_quote(step.player))
    blame = _blame(round_, step, players)
    raise RecordError("record.wrong_player", step.line, text=_quote(step.player), **blame)


def _play(round_: Round, step: Step, players: Players) -> Round:
    move = move_of(step)
    try:
        after = round_.play(move)
    except ElementsError as error:
        if error.key == "error.hidden_showdown":
            unknown = round_.turn.other if round_.knows(round_.turn) else round_.turn
            player = players.called(unknown)
            raise RecordError("record.knock_needs_hand", step.line, player=player) from error
        blame = _blame(round_, step, players)
        raise RecordError("record.move", step.line, reason=error, **blame) from error
    card = round_.pile[-1] if move.move is Move.DRAW else move.move.card
    for note in step.notes:
        if note.number != after.limit and not (note.kind is Kind.ASIDE and note.number == card):
            facts = {"limit": after.limit, "claimed": note.number, **_blame(round_, step, players)}
            raise RecordError("record.wrong_limit", note.line, **facts)
    return after


def _blame(round_: Round, step: Step, players: Players) -> dict[str, object]:
    number, mover = len(round_.moves) + 1, round_.turn
    player = players.called(mover)
    return {"number": number, "move": step.move, "seat": mover.letter, "player": player}


def _quote(player: Word) -> str:
    return excerpt(player.text.removesuffix(":"))
