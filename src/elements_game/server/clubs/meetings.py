"""A club's matches and results, as the tables of matches hold them. All is inside a transaction."""

from collections.abc import Collection, Sequence
from heapq import nlargest
from typing import Any

import sqlalchemy as sa

from elements_game.server.clubs import repository
from elements_game.server.clubs.model import Outcome
from elements_game.server.db.news import announce
from elements_game.server.db.tables import matches, members, pairings, results, seats
from elements_game.server.matches.model import OnlineMatch, club_topic, topic_of
from elements_game.server.matches.repository import delete_matches
from elements_game.server.matches.rows import Shelf

_WAITING = matches.c.waiting_for.is_not(None)
_SEATED = sa.select(matches.c.id).join(seats, seats.c.match_id == matches.c.id)
_UNFINISHED = _SEATED.where(seats.c.shelf > int(Shelf.OVER))


def count_for_league(db: sa.Connection, match: OnlineMatch) -> None:
    """One of the repository's `finishers`. A match that was called off can be played anew."""
    if not (match.club_id and match.league_id and match.result):
        return
    repository.find_club(db, match.club_id, lock=True)
    league = repository.find_league(db, match.league_id)
    pairs = league.pairings if league else ()
    if not (pairing := next((each for each in pairs if each.match_id == match.id), None)):
        return
    seat, ending, called_off = match.result
    if called_off:
        pairing = pairing._replace(match_id=None)
    else:
        # The first entrant has the first seat.
        winner, score = (pairing.first, pairing.second)[seat], match.game.score
        points = (score[seat], score[seat.other]) if ending == "points" else None
        pairing = pairing._replace(stored=Outcome(winner, ending, points, match.updated_at))
    repository.save_pairing(db, match.league_id, pairing)
    repository.settle(db, match.league_id, match.updated_at, pairing)


def unfinished(db: sa.Connection, club_id: str, most_friendly: int) -> set[str]:
    """The club's matches that wait or are in play: all of its leagues', and the latest others."""
    facts = matches.c.club_id, matches.c.league_id, matches.c.updated_at
    people = sa.select(members.c.player_id).where(members.c.club_id == club_id)
    seated = _UNFINISHED.add_columns(*facts).where(seats.c.player_id.in_(people))
    # Bots have no list of matches, but one of two is always to move.
    bots = sa.select(matches.c.id, *facts).where(matches.c.bot_lease.is_not(None))
    found = [row for row in db.execute(sa.union(seated, bots)) if row.club_id == club_id]
    friendly = ((row.updated_at, row.id) for row in found if not row.league_id)
    latest = {match_id for _, match_id in nlargest(most_friendly, friendly)}
    return latest | {row.id for row in found if row.league_id}


def open_challenge(db: sa.Connection, club_id: str, one: str, other: str) -> str | None:
    """The id of the challenge that waits between two members, whoever made it."""
    query = _UNFINISHED.where(_WAITING, matches.c.club_id == club_id, matches.c.league_id.is_(None))
    ones, others = (set(db.scalars(query.where(seats.c.player_id == id_))) for id_ in (one, other))
    return min(ones & others, default=None)


def latest_results(db: sa.Connection, club_id: str, most: int) -> Sequence[sa.Row[Any]]:
    """The winners' results with `loser_id`, `loser_bot` and `loser_points`, the latest first."""
    loser = results.alias()
    theirs = {
        "loser_id": loser.c.player_id,
        "loser_bot": loser.c.bot,
        "loser_points": loser.c.points,
    }
    query = sa.select(results, *(column.label(name) for name, column in theirs.items()))
    query = query.join(
        loser, (loser.c.match_id == results.c.match_id) & (loser.c.outcome == "lost")
    )
    query = query.where(results.c.club_id == club_id, results.c.outcome == "won")
    return db.execute(query.order_by(results.c.ended_at.desc()).limit(most)).all()


def drop_requests(match: OnlineMatch, db: sa.Connection) -> None:
    """The match has begun, so its players no longer wait for others in its league."""
    theirs = seats.c.player_id.in_(match.player_ids), seats.c.seat != matches.c.waiting_for
    asked = _UNFINISHED.where(matches.c.league_id == match.league_id, *theirs)
    if ids := db.scalars(asked).all():
        delete_matches(ids, _WAITING, db)


def release_from_leagues(club_id: str, db: sa.Connection) -> None:
    """Let go of the unfinished matches that no pairing needs any more."""
    needed = sa.exists().where(
        pairings.c.league_id == matches.c.league_id, pairings.c.match_id == matches.c.id
    )
    among = matches.c.id.in_(unfinished(db, club_id, most_friendly=0))
    _release(db, club_id, db.scalars(sa.select(matches.c.id).where(among, ~needed)).all())


def release_from_club(club_id: str, player_id: str | None, db: sa.Connection) -> None:
    """Let go of the matches of a member who has left, or without one of all the club's."""
    query = _SEATED.where(matches.c.club_id == club_id).distinct()
    ids = db.scalars(query.where(seats.c.player_id == player_id) if player_id else query).all()
    for start in range(0, len(ids), 500):
        _release(db, club_id, ids[start : start + 500], club_id=None)


def _release(db: sa.Connection, club: str, ids: Collection[str], /, **more: None) -> None:
    """A match that has not begun goes. Any other stays its players', and can be played on."""
    if ids:
        delete_matches(list(ids), _WAITING, db)
        change = sa.update(matches).where(matches.c.id.in_(ids))
        db.execute(change.values(version=matches.c.version + 1, league_id=None, **more))
        in_play = sa.select(seats.c.match_id).where(seats.c.shelf > int(Shelf.OVER)).distinct()
        for match_id in db.scalars(in_play.where(seats.c.match_id.in_(ids))).all():
            announce(db, topic_of(match_id))
        announce(db, club_topic(club))
