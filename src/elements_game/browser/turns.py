"""The bots' turns, one search at a time."""

from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from random import Random
from traceback import print_exc
from typing import TYPE_CHECKING

from elements_game.bots import COMPILED_BOTS, Bot, make_bot
from elements_game.browser import keeping
from elements_game.browser.desk import BrowserDesk
from elements_game.browser.entries import BotNotes, KeptMatch
from elements_game.browser.steps import NeedsEngineError, has_engine
from elements_game.coach.positions import CARD_MOVES
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.table.match import OnlineMatch

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judge

_STAND_IN = "novice"


class Turns:
    """Each bot is made once and kept, with what it has searched."""

    def __init__(self) -> None:
        self._bots: dict[str, Bot] = {}

    def step(self, desk: BrowserDesk, match_id: str) -> bool:
        """Make the bot's move, or get ready for it. False if there is nothing to do."""
        kept = desk.store.all(KeptMatch).get(match_id)
        if not kept or kept.over or not kept.bot:
            return False
        if kept.bot in COMPILED_BOTS and not has_engine():
            raise NeedsEngineError
        match, stand_in = keeping.unpack(kept), False
        try:
            if kept.bot not in self._bots:
                self._bots[kept.bot] = make_bot(kept.bot)
            if not match.bot_to_move:
                return False
            move = _choose(self._bots[kept.bot], match, desk)
        except Exception:
            # Such as a phone that is out of memory. The match goes on, unrated.
            if not match.bot_to_move:
                return False
            print_exc()
            move, stand_in = make_bot(_STAND_IN).choose(match.game.view(Seat.B), desk.rng), True
        played = match.play(Seat.B, match.version, move, desk.rng, desk.now())
        keeping.save(desk.store, replace(played, stand_in=match.stand_in or stand_in))
        return True


def _choose(bot: Bot, match: OnlineMatch, desk: BrowserDesk) -> Move:
    """A search starts from the one before. Its notes spare the bot all those after a reload."""
    view, number = match.game.view(Seat.B), len(match.game.rounds)
    judge: Judge | None = getattr(bot, "judge", None)
    notes = desk.store.all(BotNotes).get(match.id)
    if judge and notes and (notes.round, notes.moves) == (number, len(view.moves) - 1):
        with suppress(ValueError):  # Another version wrote them.
            judge.resume(view, b64decode(notes.beliefs))
    move = bot.choose(view, Random(desk.rng.getrandbits(128)))
    if judge and move in CARD_MOVES:
        beliefs = b64encode(judge.notes(view, move)).decode()
        desk.store.put(BotNotes(match.id, number, len(view.moves) + 1, beliefs))
    return move
