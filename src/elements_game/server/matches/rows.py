"""A match as rows. Its deals and moves are text, in the format of `table.rounds`."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from elements_game.ratings.model import Shelf as Shelf
from elements_game.ratings.views import Place
from elements_game.rules.match import Match
from elements_game.rules.seat import SEATS, Seat
from elements_game.server.errors import DatabaseError
from elements_game.table.clock import MoveClock
from elements_game.table.match import OnlineMatch, Rematch
from elements_game.table.occupants import Bot, Occupant, Person
from elements_game.table.rounds import read_rounds, write_rounds

Values = dict[str, Any]


def match_row(match: OnlineMatch, lease_seconds: float) -> Values:
    """All columns of a new match."""
    return {
        **play_columns(match, lease_seconds),
        **other_columns(match),
        "id": match.id,
        "target": match.game.target,
        "one_device": match.one_device,
        "move_seconds": match.clock.seconds,
        "rounds": write_rounds(match.game.rounds),
        "rematch_of": match.rematch_of,
        "club_id": match.club_id,
        "league_id": match.league_id,
        "created_at": match.created_at,
    }


def play_columns(match: OnlineMatch, lease_seconds: float) -> Values:
    """What every move changes, besides the rounds."""
    return {
        "version": match.version,
        "move_began": match.clock.began,
        "updated_at": match.updated_at,
        "bot_lease": match.updated_at + lease_seconds if match.bot_to_move else None,
    }


def other_columns(match: OnlineMatch) -> Values:
    """What changes only now and then."""
    rematch = match.rematch
    return {
        "guest": _number(match.guest),
        "waiting_for": _number(match.waiting_for),
        "resigned": _number(match.game.resigned),
        "claimed": match.claimed,
        "stand_in": match.stand_in,
        # A claim writes what it was judged by, so its outcome cannot change afterwards.
        "shown": sum(1 << seat for seat in match.shown),
        "rematch_id": rematch and rematch.id,
        "rematch_by": rematch and int(rematch.by),
        "rematch_waits_since": rematch and rematch.waits_since,
    }


def seat_row(match: OnlineMatch, seat: Seat) -> Values:
    """The columns of a seat, without its notes, which are no part of the match's versions."""
    occupant = match.seats[seat]
    person = occupant if isinstance(occupant, Person) else None
    listed = match.player_in(seat) is not None and seat not in match.removed_by
    shelf, since, _ = Place.of(match)
    return {
        "match_id": match.id,
        "seat": int(seat),
        "name": person and person.name,
        "token_hash": person and person.token_hash,
        "bot": occupant.name if isinstance(occupant, Bot) else None,
        "removed": seat in match.removed_by,
        "player_id": match.player_in(seat),
        "shelf": shelf if listed else None,
        "listed_at": since if listed else None,
    }


def result_row(match: OnlineMatch, seat: Seat, hinted: bool | None) -> Values:
    """The columns of a seat's result."""
    result, occupant = match.result, match.seats[seat]
    assert result is not None
    outcome = "won" if result.winner is seat else "lost"
    return {
        "match_id": match.id,
        "seat": int(seat),
        "bot": occupant.name if isinstance(occupant, Bot) else None,
        "outcome": "called_off" if result.called_off else outcome,
        "ending": result.ending,
        "points": match.game.score[seat],
        "target": match.game.target,
        "one_device": match.one_device,
        "stand_in": match.stand_in,
        "hinted": hinted,
        "ended_at": match.updated_at,
        "club_id": match.club_id,
        "player_id": match.player_in(seat),
    }


def from_rows(rows: Sequence[sa.Row[Any]], move_seconds: float) -> OnlineMatch:
    """The match that was read joined to its seats. Raises DatabaseError if it cannot be."""
    try:
        row, second = sorted(rows, key=lambda each: each.seat)
        rounds = read_rounds(row.rounds, row.target)
        rematch = None
        if row.rematch_id is not None:
            rematch = Rematch(row.rematch_id, Seat(row.rematch_by), row.rematch_waits_since)
        return OnlineMatch(
            id=row.id,
            seats=(_occupant(row), _occupant(second)),
            game=Match(row.target, rounds, _seat(row.resigned)),
            clock=MoveClock(row.move_seconds or move_seconds, row.move_began),
            created_at=row.created_at,
            updated_at=row.updated_at,
            version=row.version,
            one_device=row.one_device,
            guest=_seat(row.guest),
            waiting=row.waiting_for is not None,
            claimed=row.claimed,
            stand_in=row.stand_in,
            removed_by=frozenset(SEATS[each.seat] for each in rows if each.removed),
            rematch=rematch,
            rematch_of=row.rematch_of,
            club_id=row.club_id,
            league_id=row.league_id,
            set_aside=row.set_aside,
            shown=frozenset(seat for seat in SEATS if row.shown >> seat & 1),
        )
    except (ValueError, KeyError):
        raise DatabaseError("server.match_damaged") from None


def added_text(before: Match, after: Match) -> str:
    """What the column `rounds` grows by from one state to a later one."""
    continued, *new = after.rounds[len(before.rounds) - 1 :]
    moves = "".join(f" {move}" for move in continued.moves[len(before.round.moves) :])
    return f"{moves}\n{write_rounds(new)}" if new else moves


def _occupant(row: sa.Row[Any]) -> Occupant:
    if row.bot is not None:
        return Bot(row.bot)
    return None if row.token_hash is None else Person(row.name, row.token_hash, row.player_id)


def _number(seat: Seat | None) -> int | None:
    return None if seat is None else int(seat)


def _seat(number: int | None) -> Seat | None:
    return None if number is None else Seat(number)
