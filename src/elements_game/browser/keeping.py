"""A match goes into the store, and comes out of it. This is the one place where one ends."""

from dataclasses import replace

from elements_game.browser.entries import BotNotes, KeptMatch, Result
from elements_game.browser.store import Store
from elements_game.ratings.model import counts
from elements_game.ratings.stakes import Notes, is_rated
from elements_game.rules.match import Match
from elements_game.rules.seat import Seat
from elements_game.table.clock import MoveClock
from elements_game.table.match import OnlineMatch, Rematch
from elements_game.table.occupants import Bot, Person
from elements_game.table.refusals import NotFoundError, UnavailableError
from elements_game.table.rounds import read_rounds, write_rounds

# Nobody plays against a clock here.
NO_CLOCK = MoveClock(0)


def get(store: Store, match_id: str) -> OnlineMatch:
    """Raises NotFoundError."""
    if kept := store.all(KeptMatch).get(match_id):
        return unpack(kept)
    raise NotFoundError("server.no_match")


def unpack(kept: KeptMatch) -> OnlineMatch:
    """Raises UnavailableError if the rules refuse it."""
    first, second = (Person(name, token_hash="") for name in kept.names)
    try:
        resigned = None if kept.resigned is None else Seat(kept.resigned)
        game = Match(kept.target, read_rounds(kept.rounds, kept.target), resigned)
    except (ValueError, KeyError):
        raise UnavailableError("server.match_damaged") from None
    return OnlineMatch(
        id=kept.id,
        seats=(first, Bot(kept.bot) if kept.bot else second),
        game=game,
        clock=NO_CLOCK,
        created_at=kept.created_at,
        updated_at=kept.updated_at,
        version=kept.version,
        one_device=not kept.bot,
        stand_in=kept.stand_in,
        rematch=kept.rematch and Rematch(kept.rematch[0], Seat(kept.rematch[1]), None),
        rematch_of=kept.rematch_of,
    )


def notes(store: Store, match_id: str) -> Notes:
    """What decides, with its terms, whether the match is rated."""
    kept = store.all(KeptMatch).get(match_id)
    return Notes(kept.hinted, kept.casual) if kept else Notes()


def save(store: Store, match: OnlineMatch) -> OnlineMatch:
    """Store a new match, or the next version of one."""
    before, noted = store.all(KeptMatch).get(match.id), notes(store, match.id)
    match = replace(match, version=before.version + 1) if before else match
    first, second = (each.name if isinstance(each, Person) else None for each in match.seats)
    kept = KeptMatch(
        id=match.id,
        names=(first, second),
        bot=next(iter(match.bots), None),
        target=match.game.target,
        rounds=write_rounds(match.game.rounds),
        resigned=match.game.resigned,
        over=match.result is not None,
        version=match.version,
        created_at=match.created_at,
        updated_at=match.updated_at,
        hinted=noted.hinted,
        casual=noted.casual,
        stand_in=match.stand_in,
        rematch=match.rematch and (match.rematch.id, match.rematch.by),
        rematch_of=match.rematch_of,
    )
    store.put(kept)
    if match.result and not (before and before.over):
        store.remove(BotNotes, match.id)
        if kept.bot and counts(match):
            won, rated = match.result.winner is Seat.A, is_rated(match, noted)
            store.put(Result(match.id, kept.bot, kept.target, won, rated, match.updated_at))
        earlier = store.all(KeptMatch).get(match.rematch_of or "")
        if earlier and earlier.rematch:
            store.put(replace(earlier, rematch=None, version=earlier.version + 1))
    return match
