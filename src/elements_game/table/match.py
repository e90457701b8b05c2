"""A match as it is kept, and what each seat may do with it. No I/O."""

import re
import secrets
from dataclasses import dataclass, field, replace
from math import ceil
from random import Random
from typing import NamedTuple, Self

from elements_game.records.record import Record
from elements_game.rules.errors import IllegalMoveError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.seat import SEATS, Seat
from elements_game.table.clock import Moment, MoveClock
from elements_game.table.limits import DEVICE, FRIEND
from elements_game.table.occupants import Bot, Occupant, Person, hash_token
from elements_game.table.refusals import ConflictError, ForbiddenError, RefusedError
from elements_game.table.schemas import Ending, Status

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_PATTERN = re.compile(r"[a-z2-9]{12}")

DAY_SECONDS = 86_400

Seats = tuple[Occupant, Occupant]


def new_id() -> str:
    """60 random bits: whoever knows the id of an invitation can take its seat."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


class Terms(NamedTuple):
    """What is agreed before a match. Without a `starter`, chance picks one."""

    target: int
    move_seconds: float
    starter: int | None = None
    one_device: bool = False
    club_id: str | None = None
    league_id: str | None = None


class Result(NamedTuple):
    """How a match ended. It is called off, and counts for nobody, if its loser never came."""

    winner: Seat
    ending: Ending
    called_off: bool


class Rematch(NamedTuple):
    """The match that follows, until that ends. `waits_since` is None once it has begun."""

    id: str
    by: Seat
    waits_since: float | None


@dataclass(frozen=True, slots=True)
class OnlineMatch:
    """A game with its seats.

    `guest` is the seat that was invited, and the match is `waiting` until it sits down. Anyone
    may take it if it is empty; else it is kept for its occupant. `turn` and `result` follow from
    the rest. `updated_at` is the time of the last move, or of the beginning or end.

    A league's match is `set_aside` while its pairing is settled in another way. `shown` has the
    seats that were sent their hand in it; like a hint, that makes no new version.
    """

    id: str
    seats: Seats
    game: Match
    clock: MoveClock
    created_at: float
    updated_at: float
    version: int = 0
    one_device: bool = False
    guest: Seat | None = None
    waiting: bool = False
    claimed: bool = False
    stand_in: bool = False
    removed_by: frozenset[Seat] = frozenset()
    rematch: Rematch | None = None
    rematch_of: str | None = None
    club_id: str | None = None
    league_id: str | None = None
    set_aside: bool = False
    shown: frozenset[Seat] = frozenset()
    turn: Seat | None = field(init=False)
    result: Result | None = field(init=False)

    def __post_init__(self) -> None:
        result = _result(self.game, self.claimed, self.shown)
        object.__setattr__(self, "result", result)
        object.__setattr__(self, "turn", None if self.waiting or result else self.game.turn)

    @classmethod
    def deal(cls, seats: Seats, terms: Terms, guest: Seat | None, rng: Random, now: Moment) -> Self:
        """A new match, which waits for `guest` if there is one."""
        game, clock = Match(terms.target).deal(rng, terms.starter), MoveClock(terms.move_seconds)
        return cls(
            *(new_id(), seats, game, clock.started(now), now.at, now.at),
            one_device=terms.one_device,
            guest=guest,
            waiting=guest is not None,
            club_id=terms.club_id,
            league_id=terms.league_id,
        )

    @property
    def label(self) -> str:
        """Enough of the id to follow a match in a log, and too little to open it."""
        return self.id[:4]

    @property
    def status(self) -> Status:
        return "waiting" if self.waiting else "over" if self.result else "playing"

    @property
    def waiting_for(self) -> Seat | None:
        """The seat that has yet to sit down."""
        return self.guest if self.waiting else None

    @property
    def seat_open(self) -> bool:
        """Whether anyone with the link may sit down."""
        return None in self.seats

    @property
    def bots(self) -> list[str]:
        """The names of the bots that play."""
        return [occupant.name for occupant in self.seats if isinstance(occupant, Bot)]

    @property
    def bot_to_move(self) -> str | None:
        """The name of the bot that the match waits for, if it does."""
        mover = None if self.turn is None else self.seats[self.turn]
        return mover.name if isinstance(mover, Bot) else None

    @property
    def opponent(self) -> str:
        """The kind of match, in the API's word: `friend`, `device` or a bot's name."""
        return bots[-1] if (bots := self.bots) else DEVICE if self.one_device else FRIEND

    @property
    def between_friends(self) -> bool:
        """Whether two people play, each on a device of their own."""
        return not self.one_device and Bot not in map(type, self.seats)

    @property
    def record(self) -> Record:
        """The match with every hand, for when it is over."""
        first, second = ((occupant.name or "") if occupant else "" for occupant in self.seats)
        return Record(self.game, (first, second))

    def seat_of(self, token: str | None) -> Seat | None:
        """The seat that the token holds, if any."""
        return None if token is None else self._seat_with(hash_token(token))

    def player_in(self, seat: Seat) -> str | None:
        """The id of the player who holds the seat, if one does."""
        occupant = self.seats[seat]
        return occupant.player_id if isinstance(occupant, Person) else None

    @property
    def player_ids(self) -> list[str]:
        """The players who hold a seat."""
        return [player_id for seat in SEATS if (player_id := self.player_in(seat))]

    def seat_of_player(self, player_id: str) -> Seat | None:
        """The seat that the player holds, if any."""
        return next((seat for seat in SEATS if self.player_in(seat) == player_id), None)

    def expires_at(self, invite_seconds: float) -> float | None:
        """When the invitation lapses, while it is one. A league may take weeks, so its own stay."""
        lapses = self.waiting and not self.league_id
        return self.created_at + self.offer_seconds(invite_seconds) if lapses else None

    def offer_seconds(self, invite_seconds: float) -> float:
        """How long an offer on these terms waits. Who has days for a move has as long to answer."""
        seconds = self.clock.seconds
        return max(invite_seconds, seconds) if seconds >= DAY_SECONDS else invite_seconds

    def is_news_to(self, seat: Seat) -> bool:
        """Whether sending the seat its hand ends its chance to have a league match called off."""
        in_league = self.league_id is not None and self.turn is not None
        return in_league and self.between_friends and seat not in self.shown

    def deadline(self, now: Moment) -> float | None:
        """When the mover's time runs out. Only friends play against a clock."""
        return self.clock.deadline(now) if self.turn is not None and self.between_friends else None

    def why_not_removable(self, seat: Seat) -> RefusedError | None:
        """What forbids the seat to remove the match, or None if it may."""
        if self.turn is not None and self.between_friends:
            return ConflictError("server.resign_first")
        if self.turn is not None and self.one_device and seat is not Seat.A:
            return ForbiddenError("server.not_owner")
        return None

    def stays_without(self, seat: Seat) -> bool:
        """Whether a friend keeps the match once the seat removes it. For a bot, its league does."""
        if self.between_friends:
            return not self.waiting and seat.other not in self.removed_by
        return self.league_id is not None

    def why_no_rematch(self, seat: Seat) -> RefusedError | None:
        """What forbids the seat to ask for a rematch, or None if it may."""
        if not self.result:
            return ConflictError("server.not_over")
        # A player finds an offer on their home page. Anyone else could only find it here.
        if seat.other in self.removed_by and not self.player_in(seat.other):
            return ConflictError("player.nobody_to_ask")
        return None

    def join(self, person: Person, now: Moment) -> Self:
        """The match after someone takes the open seat. Taking it again changes nothing."""
        held = self._seat_with(person.token_hash)
        if held is None and person.player_id:
            held = self.seat_of_player(person.player_id)
        if held is not None and held is self.guest:
            return self.sit_down(held, now)
        if held is not None or not self.seat_open:
            raise ConflictError("server.seats_taken")
        first, second = (occupant or person for occupant in self.seats)
        return replace(self, seats=(first, second)).sit_down(self.guest, now)

    def sit_down(self, seat: Seat | None, now: Moment) -> Self:
        """The match after the seat has come, which begins it if it waited for that."""
        if not self.waiting or seat is not self.guest:
            return self
        return replace(self, waiting=False, clock=self.clock.started(now), updated_at=now.at)

    def play(self, seat: Seat, version: int, move: Move | str, rng: Random, now: Moment) -> Self:
        """The match after a move, with the next round dealt if one is due."""
        if version != self.version:
            raise ConflictError("server.stale")
        if self.waiting:
            raise IllegalMoveError("server.waiting")
        # First, since the rules' reasons speak of the mover's hand.
        if self.turn is seat.other:
            raise IllegalMoveError("error.not_your_turn")
        game = self.game.play(move)
        game = game.deal(rng) if game.needs_deal else game
        return replace(self, game=game, clock=self.clock.started(now), updated_at=now.at)

    def resign(self, seat: Seat, now: Moment) -> Self:
        """The match after the seat gives it up."""
        if self.turn is None:
            raise ConflictError("error.match_over" if self.result else "server.waiting")
        return replace(self, game=self.game.resign(seat), updated_at=now.at)

    def claim(self, seat: Seat, now: Moment) -> Self:
        """The match after the seat takes the win from a friend whose time has run out."""
        deadline = self.deadline(now)
        if deadline is None or self.turn is seat:
            raise ConflictError("server.claim_not_open")
        if now.at < deadline:
            raise ConflictError("server.claim_early", seconds=ceil(deadline - now.at))
        return replace(self.resign(seat.other, now), claimed=True)

    def rematch_terms(self) -> Terms:
        """The same terms, with the other seat to start. It stays in the club, but in no league."""
        if not self.result:
            raise ConflictError("server.not_over")
        starter = self.game.rounds[0].starter.other
        return Terms(self.game.target, self.clock.seconds, starter, self.one_device, self.club_id)

    def _seat_with(self, token_hash: str) -> Seat | None:
        for seat, each in zip(SEATS, self.seats, strict=True):
            if isinstance(each, Person) and secrets.compare_digest(each.token_hash, token_hash):
                return seat
        return None


class Seated(NamedTuple):
    """A match, and the seat that the request holds in it."""

    match: OnlineMatch
    seat: Seat


def _result(game: Match, claimed: bool, shown: frozenset[Seat]) -> Result | None:
    # The next round is dealt at once, so an open one shows that nobody has the target.
    if (game.resigned is None and not game.round.outcome) or (winner := game.winner) is None:
        return None
    ending: Ending = "points" if game.resigned is None else "claimed" if claimed else "resigned"
    loser_moved = any(len(round_.moves) > (round_.starter is winner) for round_ in game.rounds)
    loser_came = loser_moved or winner.other in shown
    return Result(winner, ending, called_off=claimed and not loser_came)
