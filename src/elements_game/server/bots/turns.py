"""See to it that each bot's turn is taken, also after a crash, and by one process only.

The process that commits a bot's turn holds a lease on it, and renews that while the bot
thinks. If the process dies, another takes the turn over. Should two ever think at once, the
version lets only one move count.
"""

import asyncio
import logging
from collections.abc import Callable

from elements_game.server.bots.roster import Roster
from elements_game.server.matches.repository import MatchRepository
from elements_game.server.matches.service import MatchService
from elements_game.table.match import OnlineMatch
from elements_game.table.refusals import RefusedError

_MOST_AT_ONCE = 200

log = logging.getLogger(__name__)


class BotTurns:
    """The turns that this process is working on."""

    def __init__(
        self,
        matches: MatchService,
        repository: MatchRepository,
        roster: Roster,
        clock: Callable[[], float],
    ) -> None:
        self._matches, self._repository, self._roster = matches, repository, roster
        self._clock = clock
        self._turns: dict[tuple[str, int], asyncio.Task[None]] = {}
        # An SQLite file has one server, so the leases found at the start are a dead one's.
        self._early = repository.database.path is not None
        self._closed = False

    def notice(self, match: OnlineMatch) -> None:
        """Set the match's bots to work, if they have any."""
        if self._closed or match.turn is None:
            return
        if _is_awaited(match):
            for name in match.bots:
                self._roster.prepare(name)
        key = match.id, match.version
        if (bot := match.bot_to_move) and key not in self._turns:
            self._turns[key] = asyncio.create_task(self._take(match, bot))
            self._turns[key].add_done_callback(lambda _: self._turns.pop(key))

    async def sweep(self) -> None:
        """Renew the own leases, and take over the turns that nobody works on."""
        repository, own = self._repository, {match_id for match_id, _ in self._turns}
        await repository.renew_bot_turns(own, self._clock())
        taken = await repository.take_bot_turns(self._clock(), _MOST_AT_ONCE, early=self._early)
        self._early = False
        if taken:
            for match in (await self._matches.find_many(taken)).values():
                self.notice(match)

    def close(self) -> None:
        """Leave the open turns to the next process."""
        self._closed = True
        for task in self._turns.values():
            task.cancel()

    async def _take(self, match: OnlineMatch, bot: str) -> None:
        seat = match.game.turn
        try:
            view = match.game.view(seat)
            move, stand_in = await self._roster.choose(bot, view, awaited=_is_awaited(match))
            await self._matches.play(match, seat, match.version, move, stand_in=stand_in)
        except RefusedError as error:
            # Either the match has moved on, or the lease runs out and a sweep tries again.
            log.debug("The bot's turn in match %s was dropped: %s", match.label, error)
        except Exception:
            log.exception("The bot's turn in match %s failed", match.label)


def _is_awaited(match: OnlineMatch) -> bool:
    """No person waits for the moves of two bots in a league."""
    return len(match.bots) == 1
