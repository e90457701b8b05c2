"""What a seat or a watcher is sent: the table, with all that hosting adds to it."""

from collections.abc import Callable
from math import ceil

from elements_game.rules.seat import Seat
from elements_game.table import schemas
from elements_game.table.clock import Moment
from elements_game.table.history import finished_rounds
from elements_game.table.layout import WATCHING, empty_handed, face_up, own_side
from elements_game.table.match import OnlineMatch
from elements_game.table.occupants import Bot, Person


def latest_round(match: OnlineMatch, seat: Seat | None) -> schemas.LatestRound:
    """Until the match has begun, it shows no card."""
    round_ = match.game.round
    if seat is None:
        own = WATCHING
    elif match.waiting:
        own = empty_handed("server.waiting")
    else:
        own = own_side(round_.view(seat), over=match.result is not None)
    return {**face_up(round_.table), **own, "round": len(match.game.rounds)}


class Views:
    """`is_preparing` says whether the bot of that name is still compiling."""

    def __init__(self, invite_seconds: float, now: Callable[[], Moment]) -> None:
        self._invite_seconds, self._now = invite_seconds, now
        self.is_preparing: Callable[[str], bool] = lambda _: False

    def view(self, match: OnlineMatch, seat: Seat | None) -> schemas.MatchView:
        """All that the seat, or a watcher, may know."""
        rounds = tuple(finished_rounds(match.game, seat, all_hands=match.result is not None))
        return {**self.hosting(match, seat), **latest_round(match, seat), "rounds": rounds}

    def hosting(self, match: OnlineMatch, seat: Seat | None) -> schemas.Hosting:
        """The part of a view that shows no card."""
        now = self._now()
        claim_at = match.deadline(now) if seat is not None and match.turn is not seat else None
        return {
            **self._summary(match, seat, now),
            "bot_preparing": any(map(self.is_preparing, match.bots)),
            "stand_in": match.stand_in,
            "set_aside": match.set_aside,
            "claim_at": None if claim_at is None else ceil(claim_at),
            "can_claim": claim_at is not None and now.at >= claim_at,
        }

    def summary(self, match: OnlineMatch, seat: Seat | None) -> schemas.DatedSummary:
        """A line for a list."""
        return {
            **self._summary(match, seat, self._now()),
            "created_at": int(match.created_at),
            "updated_at": int(match.updated_at),
        }

    def _summary(self, match: OnlineMatch, seat: Seat | None, now: Moment) -> schemas.Summary:
        result, offer = match.result, match.rematch
        offer_seconds = match.offer_seconds(self._invite_seconds)
        waits_since = offer.waits_since if offer else None
        if waits_since is not None and waits_since + offer_seconds <= now.at:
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
            "stays_if_removed": seat is not None and match.stays_without(seat),
            "can_rematch": seat is not None and match.why_no_rematch(seat) is None,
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
