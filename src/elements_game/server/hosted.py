"""A match as the server keeps it, and what each seat may do with it. No I/O."""

import re
import secrets
from dataclasses import dataclass, replace
from math import ceil
from random import Random
from typing import Self

from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.record import Record
from elements_game.rules.seat import SEATS, Seat
from elements_game.server.errors import ConflictError, ForbiddenError, RefusedError
from elements_game.server.players import Player
from elements_game.server.settings import DEVICE, FRIEND

OWNER = Seat.A
BOT_SEAT = Seat.B

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_PATTERN = re.compile(r"[a-z2-9]{12}")


def new_id() -> str:
    """60 random bits: whoever knows the id of an invitation can take its seat."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


@dataclass(frozen=True, slots=True)
class HostedMatch:
    """A match with its players. `waiting_for` is the seat that has yet to sit down."""

    id: str
    opponent: str
    players: tuple[Player, Player]
    match: Match
    created_at: float
    updated_at: float
    version: int = 0
    waiting_for: Seat | None = None
    claimed: bool = False
    stand_in: bool = False
    rematch_id: str | None = None
    rematch_by: Seat | None = None

    @property
    def label(self) -> str:
        """Enough of the id to follow a match in a log, and too little to open it."""
        return self.id[:4]

    @property
    def bot(self) -> str | None:
        """The name of the bot that plays, if one does."""
        return None if self.opponent in (FRIEND, DEVICE) else self.opponent

    @property
    def turn(self) -> Seat | None:
        """The seat to move, or None before both are seated and after the end."""
        return None if self.waiting_for is not None or self.match.is_over else self.match.turn

    @property
    def bot_to_move(self) -> bool:
        """Whether the match waits for its bot."""
        return self.bot is not None and self.turn is BOT_SEAT

    @property
    def seat_open(self) -> bool:
        """Whether anyone with the link may sit down. A rematch keeps its seat for the friend."""
        return self.waiting_for is not None and self.players[self.waiting_for].token_hash is None

    @property
    def record(self) -> Record:
        """The match with every hand, for when it is over."""
        first, second = self.players
        return Record(self.match, (first.name or "", second.name or self.bot or ""))

    def seat_of(self, token: str | None) -> Seat | None:
        """The seat that the token holds, if any."""
        if token is None:
            return None
        return next((seat for seat in SEATS if self.players[seat].holds(token)), None)

    def expires_at(self, invite_seconds: float) -> float | None:
        """When the invitation lapses, while it is one."""
        return None if self.waiting_for is None else self.created_at + invite_seconds

    def claim_at(self, seat: Seat | None, claim_seconds: float) -> float | None:
        """From when the seat may claim the match, while its friend is to move."""
        if self.opponent != FRIEND or seat is None or self.turn is not seat.other:
            return None
        return self.updated_at + claim_seconds

    def why_not_removable(self, seat: Seat | None) -> RefusedError | None:
        """What forbids the seat to remove the match, or None if it may."""
        if seat is not None and self.waiting_for is not None:
            return None
        if seat is not OWNER:
            return ForbiddenError("server.not_owner")
        if self.opponent == FRIEND and not self.match.is_over:
            return ConflictError("server.resign_first")
        return None

    def join(self, player: Player) -> Self:
        """The match after a friend takes the open seat."""
        if not self.seat_open:
            raise ConflictError("server.seats_taken")
        return replace(self, players=(self.players[OWNER], player), waiting_for=None)

    def accept(self, seat: Seat) -> Self:
        """The rematch after the seat has asked for it, which begins it if it waited for that."""
        return replace(self, waiting_for=None) if self.waiting_for is seat else self

    def play(self, seat: Seat, version: int, move: Move | str, rng: Random) -> Self:
        """The match after a move, with the next round dealt if one is due."""
        if version != self.version:
            raise ConflictError("server.stale")
        if self.waiting_for is not None:
            raise IllegalMoveError("server.waiting")
        # First, since the rules' reasons speak of the mover's hand.
        if self.turn is seat.other:
            raise IllegalMoveError("error.not_your_turn")
        match = self.match.play(move)
        return replace(self, match=match.deal(rng) if match.needs_deal else match)

    def resign(self, seat: Seat) -> Self:
        """The match after the seat gives it up."""
        if self.turn is None:
            raise ConflictError("error.match_over" if self.match.is_over else "server.waiting")
        return replace(self, match=self.match.resign(seat))

    def claim(self, seat: Seat, claim_seconds: float, now: float) -> Self:
        """The match after the seat takes the win from a friend who has gone."""
        claim_at = self.claim_at(seat, claim_seconds)
        if claim_at is None:
            raise ConflictError("server.claim_not_open")
        if now < claim_at:
            raise ConflictError("server.claim_early", seconds=ceil(claim_at - now))
        return replace(self.resign(seat.other), claimed=True)

    def rematch(self, seat: Seat, rng: Random, now: float) -> Self:
        """A new match of the same players, which the other seat starts."""
        if not self.match.is_over:
            raise ConflictError("server.not_over")
        match = Match(self.match.target).deal(rng, self.match.rounds[0].starter.other)
        waiting_for = seat.other if self.opponent == FRIEND else None
        return type(self)(new_id(), self.opponent, self.players, match, now, now, 0, waiting_for)
