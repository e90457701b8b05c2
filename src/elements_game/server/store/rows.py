"""A match as one row: its deals and moves as text, from which the rules derive the rest.

`rounds` has a line for each round: the starter, both hands as dealt, then the moves, as in
`a 123666 245566 P6 X P6 P5 K`. A change to this format needs a migration.
"""

from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import Seat
from elements_game.server.errors import DatabaseError
from elements_game.server.hosted import HostedMatch
from elements_game.server.players import Player

metadata = sa.MetaData()

matches = sa.Table(
    "elements_matches",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("opponent", sa.Text, nullable=False),
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("name_a", sa.Text),
    sa.Column("name_b", sa.Text),
    sa.Column("token_hash_a", sa.Text),
    sa.Column("token_hash_b", sa.Text),
    sa.Column("rounds", sa.Text, nullable=False),
    sa.Column("waiting_for", sa.Integer),
    sa.Column("resigned", sa.Integer),
    sa.Column("claimed", sa.Boolean, nullable=False),
    sa.Column("stand_in", sa.Boolean, nullable=False),
    sa.Column("rematch_id", sa.Text),
    sa.Column("rematch_by", sa.Integer),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    # Set while the bot is to move. Once it has passed, any process may take the turn over.
    sa.Column("bot_lease", sa.Double),
)

# Both indexes hold only the few rows that the sweep looks for, however many are stored.
for _name, _column, _where in (
    ("elements_invitations", matches.c.created_at, matches.c.waiting_for.is_not(None)),
    ("elements_bot_turns", matches.c.bot_lease, matches.c.bot_lease.is_not(None)),
):
    sa.Index(_name, _column, sqlite_where=_where, postgresql_where=_where)

_MOVES = {str(move): move for move in Move}


def to_row(hosted: HostedMatch, lease_seconds: float) -> dict[str, Any]:
    """The column values of a match."""
    first, second = hosted.players
    return {
        "id": hosted.id,
        "version": hosted.version,
        "opponent": hosted.opponent,
        "target": hosted.match.target,
        "name_a": first.name,
        "name_b": second.name,
        "token_hash_a": first.token_hash,
        "token_hash_b": second.token_hash,
        "rounds": "\n".join(map(_write_round, hosted.match.rounds)),
        "waiting_for": _number(hosted.waiting_for),
        "resigned": _number(hosted.match.resigned),
        "claimed": hosted.claimed,
        "stand_in": hosted.stand_in,
        "rematch_id": hosted.rematch_id,
        "rematch_by": _number(hosted.rematch_by),
        "created_at": hosted.created_at,
        "updated_at": hosted.updated_at,
        "bot_lease": hosted.updated_at + lease_seconds if hosted.bot_to_move else None,
    }


def from_row(row: sa.Row[Any]) -> HostedMatch:
    """The match of a row. Raises DatabaseError if the rules do not accept it."""
    try:
        rounds = tuple(_read_round(line, row.target == 1) for line in row.rounds.split("\n"))
        return HostedMatch(
            id=row.id,
            opponent=row.opponent,
            players=(Player(row.name_a, row.token_hash_a), Player(row.name_b, row.token_hash_b)),
            match=Match(row.target, rounds, _seat(row.resigned)),
            created_at=row.created_at,
            updated_at=row.updated_at,
            version=row.version,
            waiting_for=_seat(row.waiting_for),
            claimed=row.claimed,
            stand_in=row.stand_in,
            rematch_id=row.rematch_id,
            rematch_by=_seat(row.rematch_by),
        )
    except (ValueError, KeyError):
        raise DatabaseError("server.match_damaged") from None


def _write_round(round_: Round) -> str:
    hands = ("".join(map(str, hand)) for hand in round_.dealt)
    return " ".join((round_.starter.letter, *hands, *map(str, round_.moves)))


@lru_cache(maxsize=16_384)
def _read_round(line: str, single: bool) -> Round:
    starter, hand_a, hand_b, *moves = line.split()
    round_ = Round.from_hands(
        map(int, hand_a), map(int, hand_b), "ab".index(starter), single=single
    )
    for move in moves:
        round_ = round_.play(_MOVES[move])
    return round_


def _number(seat: Seat | None) -> int | None:
    return None if seat is None else int(seat)


def _seat(number: int | None) -> Seat | None:
    return None if number is None else Seat(number)
