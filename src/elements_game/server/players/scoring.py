"""Count a result for its players. It happens in the transaction that ends the match, so once."""

import sqlalchemy as sa

from elements_game.ratings.model import Anchors, Player, counts, rated_after
from elements_game.ratings.stakes import is_rated
from elements_game.ratings.views import GUEST, counted_as, opponent_of
from elements_game.rules.seat import SEATS, Seat
from elements_game.server.db.tables import players, ratings, results, tallies
from elements_game.server.matches.repository import read_notes
from elements_game.server.players import repository
from elements_game.table.match import OnlineMatch

_COUNTS = "won", "lost", "singles_won", "singles_lost"


def count_result(anchors: Anchors, db: sa.Connection, match: OnlineMatch) -> None:
    """One of the repository's `finishers`."""
    if not (counts(match) and match.player_ids):
        return
    found = repository.by_ids(db, match.player_ids, lock=True)
    seated = {seat: found[id_] for seat in SEATS if (id_ := match.player_in(seat)) in found and id_}
    for seat in seated:
        _tally(db, match, seat, opponent_of(match, seat))
    if is_rated(match, read_notes(match.id, db)):
        for seat, player in seated.items():
            if after := rated_after(match, seat, player, seated.get(seat.other), anchors):
                _rate(db, match.id, player, after)


def count_adopted(db: sa.Connection, match: OnlineMatch, seat: Seat) -> None:
    """Count a match that had ended before a player took its seat. It stays unrated."""
    own = sa.update(results).where(results.c.match_id == match.id, results.c.seat == int(seat))
    db.execute(own.values(player_id=match.player_in(seat)))
    if not counts(match):
        return
    found = repository.by_ids(db, match.player_ids, lock=True)
    if match.player_in(seat) in found:
        _tally(db, match, seat, opponent_of(match, seat))
    if match.player_in(seat.other) in found:
        _tally(db, match, seat.other, GUEST, count=-1)
        _tally(db, match, seat.other, opponent_of(match, seat.other))


def _tally(
    db: sa.Connection, match: OnlineMatch, seat: Seat, opponent: str, count: int = 1
) -> None:
    """The player's row is locked, so nobody else makes the same tally meanwhile."""
    assert match.result is not None
    player_id, at = match.player_in(seat), match.updated_at
    column, *_ = counted = counted_as(match.game.target, match.result.winner is seat)
    total = sa.update(players).where(players.c.id == player_id)
    db.execute(total.values({column: players.c[column] + count}))
    this = sa.and_(tallies.c.player_id == player_id, tallies.c.opponent == opponent)
    latest = sa.case((tallies.c.last_at < at, at), else_=tallies.c.last_at)
    changes = {name: tallies.c[name] + count for name in counted} | {"last_at": latest}
    if not db.execute(sa.update(tallies).where(this).values(changes)).rowcount:
        first = dict.fromkeys(_COUNTS, 0) | dict.fromkeys(counted, count)
        which = {"player_id": player_id, "opponent": opponent, "last_at": at}
        db.execute(sa.insert(tallies), which | first)
    if count < 0:
        db.execute(sa.delete(tallies).where(this, tallies.c.won + tallies.c.lost <= 0))


def _rate(db: sa.Connection, match_id: str, before: Player, after: Player) -> None:
    at, shown = after.rated_at, after.shown_rating
    repository.change(db, after.id, **repository.rating_columns(after.rating, after.rated, at))
    point = {"rating": shown, "change": shown - before.shown_rating, "at": at}
    which = {"player_id": after.id, "number": after.rated, "match_id": match_id}
    db.execute(sa.insert(ratings), which | point)
