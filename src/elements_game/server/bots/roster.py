"""The bots on offer: which are ready, and what each of them plays."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from elements_game.bots import BOT_NAMES, COMPILED_BOTS
from elements_game.rules.errors import ElementsError, excerpt
from elements_game.rules.moves import Move
from elements_game.rules.view import View
from elements_game.server.bots import jobs
from elements_game.server.errors import EngineError
from elements_game.server.settings import Settings
from elements_game.server.workers.pool import SETUP_SECONDS, EnginePool, Priority
from elements_game.table.refusals import UnavailableError

_STAND_IN = "novice"
# A host's bot that has the name of a later level stays, and takes that level's place.
_RESERVED = {"random", "novice", "adept", "master"}

log = logging.getLogger(__name__)


class Roster:
    """The shipped bots and the host's own. `ready` is called whenever one has been prepared."""

    def __init__(
        self, settings: Settings, pool: EnginePool, rng: Random, ready: Callable[[], None]
    ) -> None:
        for name in settings.bots.keys() & _RESERVED:
            raise ElementsError("server.bad_bot_name", text=name)
        self._specs = {name: name for name in BOT_NAMES} | dict(settings.bots)
        # These need no engine, so they answer from a thread, however busy the workers are.
        self._quick = set(BOT_NAMES) - set(COMPILED_BOTS) - settings.bots.keys()
        self._pool, self._rng, self._ready = pool, rng, ready
        self._seconds = settings.bot_seconds
        self._thread = ThreadPoolExecutor(1, "quick-bots")
        self._preparations: dict[str, asyncio.Task[None]] = {}

    @property
    def names(self) -> list[str]:
        """What a request may name."""
        return list(self._specs)

    def admit(self, name: str) -> None:
        """Raise unless a new match against this bot can begin now."""
        if name not in self._specs:
            raise ElementsError("server.unknown_bot", text=excerpt(name))
        if name not in self._quick:
            self._pool.check_room(Priority.MOVE)

    def prepare(self, name: str) -> asyncio.Task[None] | None:
        """Have the bot compile in the background, once. None if it has nothing to do."""
        if name in self._quick or name not in self._specs:
            return None
        if name not in self._preparations:
            self._preparations[name] = asyncio.create_task(self._prepare(name))
            self._preparations[name].add_done_callback(lambda _: self._ready())
        return self._preparations[name]

    def is_preparing(self, name: str) -> bool:
        """Whether the bot is still compiling."""
        return name in self._preparations and not self._preparations[name].done()

    async def warm_up(self) -> None:
        """Prepare the shipped bots one by one, so that the other workers stay free."""
        for name in BOT_NAMES:
            if preparation := self.prepare(name):
                await asyncio.shield(preparation)

    async def choose(self, name: str, view: View, *, awaited: bool = True) -> tuple[Move, bool]:
        """A legal move, and whether a stand-in chose it because the bot failed.

        One that is not `awaited` comes after all that people ask of the engine.
        Raises UnavailableError if the queue is full.
        """
        seed = self._rng.getrandbits(128)
        if name in self._quick:
            return await self._choose_quickly(name, view, seed), False
        if spec := self._specs.get(name):
            if awaited and (preparation := self.prepare(name)):
                await asyncio.shield(preparation)
            priority = Priority.MOVE if awaited else Priority.IDLE
            self._pool.check_room(priority)
            try:
                return await self._pool.run(
                    partial(jobs.choose, spec, view, seed),
                    setup=partial(jobs.load, spec),
                    priority=priority,
                    seconds=self._seconds,
                ), False
            except ElementsError as error:
                log.error("The bot %s failed, so %s moves for it: %s", name, _STAND_IN, _why(error))
        else:
            log.error("The bot %s is not registered, so %s moves for it", name, _STAND_IN)
        return await self._choose_quickly(_STAND_IN, view, seed), True

    def close(self) -> None:
        """Stop preparing."""
        for task in self._preparations.values():
            task.cancel()
        self._thread.shutdown(cancel_futures=True)

    async def _choose_quickly(self, name: str, view: View, seed: int) -> Move:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, jobs.choose, name, view, seed)

    async def _prepare(self, name: str) -> None:
        log.info("Preparing the bot %s", name)
        load = partial(jobs.load, self._specs[name])
        try:
            await self._pool.run(load, priority=Priority.MOVE, seconds=SETUP_SECONDS)
        except ElementsError as error:
            # With a full queue, the bot's first move prepares it instead.
            if type(error) is not UnavailableError:
                log.error("The bot %s could not be prepared: %s", name, _why(error))
        else:
            log.info("The bot %s is ready", name)


def _why(error: ElementsError) -> str:
    cause = error.__cause__ if isinstance(error, EngineError) else error
    return str(cause or error) or "its process ended"
