"""Found, join, change and leave clubs, and challenge their members."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from elements_game.ratings.model import Player
from elements_game.rules.errors import ElementsError
from elements_game.rules.seat import Seat
from elements_game.server.clubs import labels, meetings, repository, schemas
from elements_game.server.clubs.model import Club
from elements_game.server.clubs.pairing import has_more_to_play
from elements_game.server.db.database import Database
from elements_game.server.db.news import announce
from elements_game.server.db.tables import clubs, entrants, leagues, members, results
from elements_game.server.live.names import club_topic, player_topic
from elements_game.server.matches.service import Admission, MatchService
from elements_game.server.players import repository as players
from elements_game.server.settings import CLUB_NAME_LENGTH, Settings
from elements_game.table.match import ID_PATTERN, OnlineMatch, Terms, new_id
from elements_game.table.occupants import tidy_name
from elements_game.table.refusals import ConflictError, ForbiddenError, NotFoundError

log = logging.getLogger(__name__)


class ClubService:
    """Each method checks the right of the player who asks, in the transaction that it guards."""

    def __init__(
        self,
        database: Database,
        matches: MatchService,
        settings: Settings,
        clock: Callable[[], float],
    ) -> None:
        self._database, self._matches = database, matches
        self._settings, self._clock = settings, clock

    async def create(self, player: Player, name: str) -> str:
        """The id of a new club, which the player organises."""
        club_id, name, now = new_id(), _club_name(name), self._clock()

        def work(db: sa.Connection) -> None:
            _lock_player(db, player)
            self._check_room_for_club(db, player)
            row = {"id": club_id, "name": name, "organiser_id": player.id, "created_at": now}
            db.execute(sa.insert(clubs), row | {"closed": False})
            repository.add_member(db, club_id, player.id, now)

        await self._database.write(work)
        log.info("Club %s was founded", club_id[:4])
        return club_id

    async def join(self, player: Player, club_id: str) -> None:
        """Become a member. For a member it changes nothing."""

        def work(db: sa.Connection) -> None:
            _lock_player(db, player)
            club = repository.get_club(db, club_id, lock=True)
            if player.id in club.members:
                return
            if club.closed:
                raise ForbiddenError("club.closed")
            if len(club.members) >= self._settings.club_members:
                raise ConflictError("club.full", most=self._settings.club_members)
            self._check_room_for_club(db, player)
            repository.add_member(db, club_id, player.id, self._clock())

        await self._database.write(work)

    async def change(self, player: Player, club_id: str, asked: schemas.ClubChange) -> None:
        """Rename the club, close or open it, or hand it over."""

        def work(db: sa.Connection) -> None:
            club = repository.get_club(db, club_id, lock=True)
            club.check_organiser(player.id)
            organiser_id = club.organiser_id if asked.organiser is None else asked.organiser
            club.check_has(organiser_id)
            name = club.name if asked.name is None else _club_name(asked.name)
            closed = club.closed if asked.closed is None else asked.closed
            change = sa.update(clubs).where(clubs.c.id == club_id)
            db.execute(change.values(name=name, closed=closed, organiser_id=organiser_id))
            _tell_all(db, club)

        await self._database.write(work)

    async def remove_member(self, player: Player, club_id: str, member_id: str) -> None:
        """Leave, or as the organiser remove another member."""

        def work(db: sa.Connection) -> None:
            club = repository.get_club(db, club_id, lock=True)
            if member_id == player.id:
                club.check_member(player.id)
            else:
                club.check_organiser(player.id)
            club.check_has(member_id)
            if member_id == club.organiser_id:
                raise ConflictError("club.hand_over_first")
            drop_member(db, club, member_id, self._clock())

        await self._database.write(work)
        # Apart, since matches are locked before clubs.
        await self._database.write(partial(meetings.release_from_club, club_id, member_id))

    async def remove(self, club_id: str, player: Player | None) -> None:
        """Delete the club, as its organiser or without a player as the host."""

        def work(db: sa.Connection) -> None:
            club = repository.get_club(db, club_id, lock=True)
            if player:
                club.check_organiser(player.id)
            drop_club(db, club)

        await self._database.write(work)
        await self._database.write(partial(meetings.release_from_club, club_id, None))
        log.info("Club %s was deleted", club_id[:4])

    async def challenge(
        self, player: Player, club_id: str, asked: schemas.NewChallenge, admit: Admission
    ) -> OnlineMatch:
        """Offer a member a match. If one on these terms waits between the two, that is the answer.

        Terms that the request leaves out agree with any.
        """

        both_ids = [each for each in (player.id, asked.opponent) if ID_PATTERN.fullmatch(each)]

        def look(db: sa.Connection, lock: bool = False) -> tuple[Player, str | None]:
            found = players.by_ids(db, both_ids, lock=lock)
            club = repository.get_club(db, club_id, lock=lock)
            club.check_member(player.id)
            club.check_has(asked.opponent)
            if asked.opponent == player.id:
                raise ElementsError("club.same_player")
            if not (other := found.get(asked.opponent)):
                raise NotFoundError("club.no_member")
            return other, meetings.open_challenge(db, club_id, player.id, other.id)

        def is_first(db: sa.Connection, _: OnlineMatch) -> bool:
            try:
                return look(db, lock=True)[1] is None
            except ElementsError:
                return False

        terms = Terms(
            asked.target, asked.move_seconds or self._settings.claim_seconds, club_id=club_id
        )
        while True:
            other, waiting = await self._database.read(look)
            if waiting is None:
                both = player.as_person(), other.as_person()
                start = partial(self._matches.start, guest=Seat.B, admit=admit, only_if=is_first)
                if match := await start(both, terms):
                    return match
            elif match := await self._matches.find(waiting):
                seat = match.seat_of_player(player.id) or Seat.A
                if not _agrees(asked, match):
                    own = seat is not match.guest
                    raise ConflictError("club.own_terms" if own else "club.other_terms")
                # It may be taken back at this very moment.
                with suppress(NotFoundError):
                    return await self._matches.sit_down(match, seat)
            else:
                await self._matches.remove_expired()

    def _check_room_for_club(self, db: sa.Connection, player: Player) -> None:
        if len(repository.clubs_of(db, player.id)) >= self._settings.clubs_per_player:
            raise ConflictError("club.too_many_clubs", most=self._settings.clubs_per_player)


def drop_member(db: sa.Connection, club: Club, player_id: str, now: float) -> None:
    """Take a member out of a locked club, and withdraw them from its running leagues."""
    db.execute(sa.delete(members).where(repository.is_member(club.id, player_id)))
    for row in repository.leagues_of(db, club.id):
        league = repository.find_league(db, row.id) if row.ended_at is None else None
        if league and (entrant := league.find(player_id)) and has_more_to_play(league, entrant):
            repository.withdraw(db, league.id, entrant)
            repository.settle(db, league.id, now)
    meetings.untie(db, club.id, player_id)
    played = sa.exists().where(results.c.player_id == player_id, results.c.club_id == club.id)
    entered = sa.exists().where(
        entrants.c.player_id == player_id,
        entrants.c.league_id == leagues.c.id,
        leagues.c.club_id == club.id,
    )
    if not db.scalar(sa.select(played | entered)):
        labels.store(db, club.id, {player_id: None})
    announce(db, club_topic(club.id))
    announce(db, player_topic(player_id))


def drop_club(db: sa.Connection, club: Club) -> None:
    """Delete a locked club with its leagues. Its players keep their matches and ratings."""
    for league in repository.leagues_of(db, club.id):
        repository.delete_league(db, league.id)
    db.execute(sa.update(results).where(results.c.club_id == club.id).values(club_id=None))
    db.execute(sa.delete(members).where(members.c.club_id == club.id))
    labels.store(db, club.id, dict.fromkeys(labels.load(db, club.id)))
    db.execute(sa.delete(clubs).where(clubs.c.id == club.id))
    _tell_all(db, club)


def _tell_all(db: sa.Connection, club: Club) -> None:
    announce(db, club_topic(club.id))
    for player_id in club.members:
        announce(db, player_topic(player_id))


def _agrees(asked: schemas.NewChallenge, match: OnlineMatch) -> bool:
    same_length = "target" not in asked.model_fields_set or asked.target == match.game.target
    return same_length and asked.move_seconds in (None, match.clock.seconds)


def _lock_player(db: sa.Connection, player: Player) -> None:
    """So that nobody joins while they are being deleted."""
    if not players.by_ids(db, [player.id], lock=True):
        raise ForbiddenError("server.player_unknown")


def _club_name(name: str) -> str:
    if (tidy := tidy_name(name, CLUB_NAME_LENGTH)) is None:
        raise ElementsError("club.needs_name")
    return tidy
