"""See to it that each bot's turn is taken, also after a crash, and by one process only.

The process that commits a bot's turn holds a lease on it, and renews that while the bot
thinks. If the process dies, another takes the turn over. Should two ever think at once, the
version lets only one move count.
"""

import asyncio
import logging
from collections.abc import Callable

from elements_game.server.bots import Bots
from elements_game.server.errors import RefusedError
from elements_game.server.hosted import BOT_SEAT, HostedMatch
from elements_game.server.service import MatchService
from elements_game.server.store.matches import Store

_MOST_AT_ONCE = 200

log = logging.getLogger(__name__)


class BotTurns:
    """The turns that this process is working on."""

    def __init__(
        self, service: MatchService, store: Store, bots: Bots, clock: Callable[[], float]
    ) -> None:
        self._service, self._store, self._bots, self._clock = service, store, bots, clock
        self._turns: dict[tuple[str, int], asyncio.Task[None]] = {}
        # An SQLite file has one server, so the leases found at the start are a dead one's.
        self._early = store.database.path is not None
        self._closed = False

    def notice(self, hosted: HostedMatch) -> None:
        """Set the match's bot to work, if it has any."""
        if hosted.bot is None or self._closed or hosted.turn is None:
            return
        self._bots.prepare(hosted.bot)
        key = hosted.id, hosted.version
        if hosted.bot_to_move and key not in self._turns:
            self._turns[key] = asyncio.create_task(self._take(hosted, hosted.bot))
            self._turns[key].add_done_callback(lambda _: self._turns.pop(key))

    async def sweep(self) -> None:
        """Renew the own leases, and take over the turns that nobody works on."""
        await self._store.renew_bot_turns({match_id for match_id, _ in self._turns}, self._clock())
        taken = await self._store.take_bot_turns(self._clock(), _MOST_AT_ONCE, early=self._early)
        self._early = False
        if taken:
            for hosted in (await self._service.find_many(taken)).values():
                self.notice(hosted)

    def close(self) -> None:
        """Leave the open turns to the next process."""
        self._closed = True
        for task in self._turns.values():
            task.cancel()

    async def _take(self, hosted: HostedMatch, bot: str) -> None:
        try:
            move, stand_in = await self._bots.choose(bot, hosted.match.view(BOT_SEAT))
            await self._service.play_for_bot(hosted, move, stand_in)
        except RefusedError as error:
            # Either the match has moved on, or the lease runs out and a sweep tries again.
            log.debug("The bot's turn in match %s was dropped: %s", hosted.label, error)
        except Exception:
            log.exception("The bot's turn in match %s failed", hosted.label)
