"""The bots' turns, one search at a time."""

from dataclasses import replace
from random import Random
from traceback import print_exc

from elements_game.bots import COMPILED_BOTS, Bot, PolicyBot, make_bot
from elements_game.browser import keeping
from elements_game.browser.desk import BrowserDesk
from elements_game.browser.entries import KeptMatch
from elements_game.browser.steps import NeedsEngineError, has_engine, own_turns
from elements_game.rules.seat import Seat
from elements_game.rules.view import View

_STAND_IN = "novice"
# Its search starts from that of its turn before, which a reload has lost.
_BUILDS_ON_TURNS = "sage"


class Turns:
    """Each bot is made once and kept, with what it has searched."""

    def __init__(self) -> None:
        self._bots: dict[str, Bot] = {}
        self._searched: set[View] = set()

    def step(self, desk: BrowserDesk, match_id: str) -> bool:
        """Make the bot's move, or get ready for it. False if there is nothing to do."""
        kept = desk.store.all(KeptMatch).get(match_id)
        if not kept or kept.over or not kept.bot:
            return False
        if kept.bot in COMPILED_BOTS and not has_engine():
            raise NeedsEngineError
        match = keeping.unpack(kept)
        view, stand_in = match.game.view(Seat.B), False
        try:
            if self._get_ready(kept.bot, view):
                return True
            if not match.bot_to_move:
                return False
            seed = desk.rng.getrandbits(128)
            move = self._bots[kept.bot].choose(view, Random(seed))
        except Exception:
            # Such as a phone that is out of memory. The match goes on, unrated.
            if not match.bot_to_move:
                return False
            print_exc()
            move, stand_in = make_bot(_STAND_IN).choose(view, desk.rng), True
        self._searched = {*own_turns(view), view}
        played = match.play(Seat.B, match.version, move, desk.rng, desk.now())
        keeping.save(desk.store, replace(played, stand_in=match.stand_in or stand_in))
        return True

    def _get_ready(self, name: str, view: View) -> bool:
        if name not in self._bots:
            self._bots[name] = make_bot(name)
            return name in COMPILED_BOTS
        bot = self._bots[name]
        if name == _BUILDS_ON_TURNS and isinstance(bot, PolicyBot):
            for turn in own_turns(view):
                if turn not in self._searched:
                    self._searched.add(turn)
                    bot.policy(turn)
                    return True
        return False
