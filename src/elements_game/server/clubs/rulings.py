"""Settle a league's matches without play, by a result or a withdrawal, and take that back.

A match that is in play stays with its pairing and is only set aside. So after an undo it counts
again, even if it has ended meanwhile.
"""

from collections.abc import Callable, Collection
from functools import partial

import sqlalchemy as sa

from elements_game.ratings.model import Player
from elements_game.server.clubs import meetings, repository, schemas
from elements_game.server.clubs.model import Club, Entrant, League, Outcome, Pairing
from elements_game.server.clubs.pairing import has_more_to_play
from elements_game.server.db.database import Database
from elements_game.table.refusals import ConflictError


class Rulings:
    """Each of them can be sent twice, and changes nothing the second time."""

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock

    async def decide(self, player: Player, league_id: str, asked: schemas.Decision) -> None:
        """Settle a pairing that has not been played here, or correct such a result."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            club.check_organiser(player.id)
            winner = league.entrant(asked.winner)
            pairing = _not_played(league, winner, league.entrant(asked.loser))
            outcome = Outcome(winner.number, "entered" if asked.points else "decided", asked.points)
            if asked.points:
                league.check_points(*asked.points)
            if not pairing.stored or pairing.stored._replace(at=None) != outcome:
                given = pairing._replace(stored=outcome._replace(at=self._clock()))
                repository.save_pairing(db, league_id, given)

        await self._change(league_id, change)

    async def reopen(self, player: Player, league_id: str, one: str, other: str) -> None:
        """Take back a result that the organiser gave."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            club.check_organiser(player.id)
            pairing = _not_played(league, league.entrant(one), league.entrant(other))
            repository.save_pairing(db, league_id, pairing._replace(stored=None))
            _resume(db, league_id)

        await self._change(league_id, change)

    async def withdraw(self, player: Player, league_id: str, entrant_id: str) -> None:
        """Give up all open matches: one's own, or as the organiser anyone's."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            if entrant_id == player.id:
                club.check_member(player.id)
            else:
                club.check_organiser(player.id)
            entrant = league.entrant(entrant_id)
            if not (entrant.withdrawn or has_more_to_play(league, entrant)):
                raise ConflictError("club.nothing_open")
            repository.withdraw(db, league_id, entrant)

        await self._change(league_id, change)

    async def reinstate(self, player: Player, league_id: str, entrant_id: str) -> None:
        """Take a withdrawal back, which opens the forfeited matches again."""

        def change(db: sa.Connection, club: Club, league: League) -> None:
            club.check_organiser(player.id)
            if not (entrant := league.entrant(entrant_id)).bot:
                club.check_has(entrant.id)
            repository.reinstate(db, league_id, entrant)
            _resume(db, league_id)

        await self._change(league_id, change)

    async def retire_bots(self, league_id: str, on_offer: Collection[str]) -> None:
        """Withdraw the bots that the host no longer offers."""

        def change(db: sa.Connection, _: Club, league: League) -> None:
            for entrant in league.entrants:
                if entrant.bot and entrant.bot not in on_offer:
                    repository.withdraw(db, league_id, entrant)

        await self._change(league_id, change)

    async def _change(
        self, league_id: str, change: Callable[[sa.Connection, Club, League], None]
    ) -> None:
        def work(db: sa.Connection) -> None:
            change(db, *repository.get_league(db, league_id, lock=True))
            repository.settle(db, league_id, self._clock())

        await self._database.write(work)
        # Apart, since matches are locked before clubs. Only its pairing makes a match count.
        await self._database.write(partial(meetings.follow_rulings, league_id))


def _not_played(league: League, one: Entrant, other: Entrant) -> Pairing:
    pairing = league.pairing(one, other)
    if pairing.played:
        raise ConflictError("club.played")
    return pairing


def _resume(db: sa.Connection, league_id: str) -> None:
    """Matches are open again. Some may have ended, and whoever has left the club cannot play."""
    meetings.collect_results(db, repository.get_league(db, league_id)[1])
    club, league = repository.get_league(db, league_id)
    for entrant in league.entrants:
        if not (entrant.bot or entrant.player_id in club.members) and league.has_open(entrant):
            repository.withdraw(db, league_id, entrant)
