"""What a seat or a watcher is sent: the table, with all that hosting adds to it."""

from collections.abc import Callable
from math import ceil

from pydantic_core import to_json

from elements_game.rules.seat import Seat
from elements_game.server.matches import schemas
from elements_game.server.matches.clock import Moment
from elements_game.server.matches.model import OnlineMatch
from elements_game.server.matches.occupants import Bot, Person
from elements_game.server.table.sending import table_fields


class Views:
    """`is_preparing` says whether the bot of that name is still compiling."""

    def __init__(
        self, invite_seconds: float, now: Callable[[], Moment], is_preparing: Callable[[str], bool]
    ) -> None:
        self._invite_seconds, self._now, self._is_preparing = invite_seconds, now, is_preparing

    def view(self, match: OnlineMatch, seat: Seat | None) -> bytes:
        """A `MatchView` as JSON."""
        now, over = self._now(), match.result is not None
        claim_at = match.deadline(now) if seat is not None and match.turn is not seat else None
        hosting: schemas.Hosting = {
            **self._summary(match, seat, now),
            "bot_preparing": any(map(self._is_preparing, match.bots)),
            "stand_in": match.stand_in,
            "claim_at": None if claim_at is None else ceil(claim_at),
            "can_claim": claim_at is not None and now.at >= claim_at,
        }
        table = table_fields(match.game, seat, dealt=not match.waiting, over=over)
        return b"".join((to_json(hosting)[:-1], b",", table, b"}"))

    def summary(self, match: OnlineMatch, seat: Seat | None) -> schemas.DatedSummary:
        """A line for a list."""
        return {
            **self._summary(match, seat, self._now()),
            "created_at": int(match.created_at),
            "updated_at": int(match.updated_at),
        }

    def _summary(self, match: OnlineMatch, seat: Seat | None, now: Moment) -> schemas.Summary:
        result, offer = match.result, match.rematch
        waits_since = offer.waits_since if offer else None
        if waits_since is not None and waits_since + self._invite_seconds <= now.at:
            offer = None
        deadline, expires_at = match.deadline(now), match.expires_at(self._invite_seconds)
        first, second = (each.name if isinstance(each, Person) else None for each in match.seats)
        bot_a, bot_b = (each.name if isinstance(each, Bot) else None for each in match.seats)
        return {
            "id": match.id,
            "version": match.version,
            "seat": None if seat is None else int(seat),
            "status": match.status,
            "opponent": match.opponent,
            "names": (first, second),
            "bots": (bot_a, bot_b),
            "target": match.game.target,
            "score": match.game.score,
            "turn": None if match.turn is None else int(match.turn),
            "winner": result.winner if result else None,
            "ending": result.ending if result else None,
            "can_remove": seat is not None and match.why_not_removable(seat) is None,
            "called_off": result is not None and result.called_off,
            "waiting_for": match.waiting_for,
            "seat_open": match.seat_open,
            "expires_at": None if expires_at is None else int(expires_at),
            "move_seconds": match.clock.seconds if match.between_friends else None,
            "deadline": None if deadline is None else ceil(deadline),
            "rematch": {"id": offer.id, "by": offer.by} if offer else None,
            "rematch_status": ("playing" if waits_since is None else "waiting") if offer else None,
            # Only while it is needed, since an id lets anyone look at that match.
            "rematch_of": match.rematch_of if match.waiting else None,
            # Not for watchers, since a club's id lets anyone join it.
            "club": None if seat is None else match.club_id,
            "league": None if seat is None else match.league_id,
        }
