"""A club's matches and results, as the tables of matches hold them. All is inside a transaction."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

import sqlalchemy as sa

from elements_game.ratings.model import Shelf
from elements_game.server.clubs import repository
from elements_game.server.clubs.model import BY_ORGANISER, League, Outcome, Pairing
from elements_game.server.db.locks import lock
from elements_game.server.db.news import announce
from elements_game.server.db.tables import (
    entrants,
    leagues,
    matches,
    members,
    pairings,
    results,
    seats,
)
from elements_game.server.live.names import club_topic, topic_of
from elements_game.server.matches.repository import delete_matches
from elements_game.table.match import OnlineMatch
from elements_game.table.refusals import NotFoundError

_WAITING = matches.c.waiting_for.is_not(None)
_SEATED = sa.select(matches.c.id).join(seats, seats.c.match_id == matches.c.id)
_UNFINISHED = _SEATED.where(seats.c.shelf > int(Shelf.OVER))
_NOT_PLAYED = pairings.c.ending.is_(None) | pairings.c.ending.in_(BY_ORGANISER)
# Two who have this long for a move need not both be here, and can play several matches at once.
_UNHURRIED_SECONDS = 3600


def begin_for_league(db: sa.Connection, match: OnlineMatch) -> None:
    """One of the repository's `starters`. Raises NotFoundError for a request that has lapsed."""
    if match.league_id:
        if not _open_pairing(db, match):
            raise NotFoundError("club.request_gone")
        take_back_requests(db, match)


def take_back_requests(db: sa.Connection, match: OnlineMatch) -> None:
    """Whoever sits down to a quick match must not be called to a second one in its league."""
    if match.clock.seconds < _UNHURRIED_SECONDS:
        theirs = seats.c.player_id.in_(match.player_ids), seats.c.seat != matches.c.waiting_for
        asked = _UNFINISHED.where(matches.c.league_id == match.league_id, *theirs)
        named = pairings.c.league_id == match.league_id, pairings.c.match_id.in_(asked)
        db.execute(sa.update(pairings).where(*named).values(match_id=None))


def count_for_league(db: sa.Connection, match: OnlineMatch) -> None:
    """One of the repository's `finishers`."""
    if match.league_id and (pairing := _open_pairing(db, match)):
        _collect(db, match.league_id, pairing)
        repository.settle(db, match.league_id, match.updated_at, pairing)


def collect_results(db: sa.Connection, league: League) -> None:
    """Count the matches that ended while they were set aside, and whose pairings are open again."""
    for pairing in filter(league.is_open, league.pairings):
        if pairing.match_id:
            _collect(db, league.id, pairing)


def _open_pairing(db: sa.Connection, match: OnlineMatch) -> Pairing | None:
    """Lock the club, and find the pairing that the match counts for."""
    repository.find_club(db, match.club_id or "", lock=True)
    league = repository.find_league(db, match.league_id or "")
    pairs = filter(league.is_open, league.pairings) if league else ()
    return next((each for each in pairs if each.match_id == match.id), None)


def _collect(db: sa.Connection, league_id: str, pairing: Pairing) -> None:
    """Copy the match's result, if it has one. A match that was called off can be played anew."""
    query = sa.select(results).where(results.c.match_id == pairing.match_id)
    by_outcome = {row.outcome: row for row in db.execute(query)}
    if "called_off" in by_outcome:
        repository.save_pairing(db, league_id, pairing._replace(match_id=None))
    elif by_outcome:
        won, lost = by_outcome["won"], by_outcome["lost"]
        # The first entrant has the first seat.
        winner = (pairing.first, pairing.second)[won.seat]
        points = (won.points, lost.points) if won.ending == "points" else None
        outcome = Outcome(winner, won.ending, points, won.ended_at)
        repository.save_pairing(db, league_id, pairing._replace(stored=outcome))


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


def given_results(db: sa.Connection, club_id: str, most: int) -> Sequence[sa.Row[Any]]:
    """The same for the results that the organiser has given, in all of the club's leagues."""
    winner, loser = entrants.alias(), entrants.alias()
    query = (
        sa.select(winner.c.player_id, winner.c.bot, pairings.c.ending, pairings.c.ended_at)
        .add_columns(loser.c.player_id.label("loser_id"), loser.c.bot.label("loser_bot"))
        .add_columns(pairings.c.winner_points.label("points"), pairings.c.loser_points)
        .add_columns(sa.null().label("match_id"))
        .join_from(pairings, leagues, leagues.c.id == pairings.c.league_id)
        .join(winner, (winner.c.league_id == leagues.c.id) & (winner.c.number == pairings.c.winner))
        .join(loser, loser.c.league_id == leagues.c.id)
        .where(loser.c.number == pairings.c.first + pairings.c.second - pairings.c.winner)
        .where(leagues.c.club_id == club_id, pairings.c.ending.in_(BY_ORGANISER))
    )
    return db.execute(query.order_by(pairings.c.ended_at.desc()).limit(most)).all()


def untie(db: sa.Connection, club_id: str, player_id: str) -> None:
    """The matches of a member who leaves become friendly ones, so no undo can bring them back."""
    theirs = sa.exists().where(
        entrants.c.player_id == player_id,
        entrants.c.league_id == pairings.c.league_id,
        entrants.c.number.in_((pairings.c.first, pairings.c.second)),
    )
    ours = pairings.c.league_id.in_(sa.select(leagues.c.id).where(leagues.c.club_id == club_id))
    tied = ours, pairings.c.match_id.is_not(None), _NOT_PLAYED, theirs
    db.execute(sa.update(pairings).where(*tied).values(match_id=None))


def drop_void_requests(league_id: str, db: sa.Connection) -> None:
    """Remove the league's requests that no pairing names any more."""
    named = sa.exists().where(
        pairings.c.league_id == league_id, pairings.c.match_id == matches.c.id
    )
    void = sa.select(matches.c.id).where(_WAITING, matches.c.league_id == league_id, ~named)
    if ids := db.scalars(void).all():
        delete_matches(ids, _WAITING, db)


def follow_rulings(league_id: str, db: sa.Connection) -> None:
    """Have each match say whether it is set aside. A request that cannot count goes."""
    named = sa.select(pairings.c.match_id).where(pairings.c.league_id == league_id)
    unsure = matches.c.set_aside | matches.c.id.in_(named.where(_NOT_PLAYED))
    tied = sa.select(matches.c.id, matches.c.set_aside).where(matches.c.id.in_(named), unsure)
    # Locked before the league is read, so that of two rulings the later has the last word.
    says = {row.id: row.set_aside for row in lock(db, tied)}
    if not (says and (league := repository.find_league(db, league_id))):
        return
    counting = {each.match_id for each in league.pairings if each.played or league.is_open(each)}
    aside = [id_ for id_ in says.keys() - counting if not says[id_]]
    _change(db, league.club_id, aside, set_aside=True)
    back = [id_ for id_ in says if says[id_] and id_ in counting]
    _change(db, league.club_id, back, set_aside=False)


def release_from_league(club_id: str, league_id: str, db: sa.Connection) -> None:
    """The matches of a league that was deleted become friendly ones."""
    for batch in _batches(db, club_id, matches.c.league_id == league_id):
        _change(db, club_id, batch, league_id=None, set_aside=False)


def release_from_club(club_id: str, player_id: str | None, db: sa.Connection) -> None:
    """Let go of the matches of a member who has left, or without one of all the club's.

    They stay their players', and can be played on. One that only the club has kept goes with it.
    """
    theirs = sa.select(seats.c.match_id).where(seats.c.player_id == player_id, ~seats.c.removed)
    kept = sa.exists().where(
        seats.c.match_id == matches.c.id, seats.c.bot.is_(None), ~seats.c.removed
    )
    for batch in _batches(db, club_id, matches.c.id.in_(theirs) if player_id else sa.true()):
        _change(db, club_id, batch, club_id=None, league_id=None, set_aside=False)
        delete_matches(batch, ~kept, db)


def _batches(db: sa.Connection, club_id: str, which: sa.ColumnElement[bool]) -> list[Sequence[str]]:
    query = sa.select(matches.c.id).where(matches.c.club_id == club_id, which)
    return list(db.scalars(query).partitions(500))


def _change(db: sa.Connection, club: str, ids: Sequence[str], /, **values: object) -> None:
    """Change how matches belong to the club, and tell their players. Those that wait go."""
    if ids:
        delete_matches(ids, _WAITING, db)
        change = sa.update(matches).where(matches.c.id.in_(ids))
        db.execute(change.values(version=matches.c.version + 1, **values))
        in_play = sa.select(seats.c.match_id).where(seats.c.shelf > int(Shelf.OVER)).distinct()
        for match_id in db.scalars(in_play.where(seats.c.match_id.in_(ids))).all():
            announce(db, topic_of(match_id))
        announce(db, club_topic(club))
