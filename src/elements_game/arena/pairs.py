"""One pair: the same deals played twice, with the bots' seats swapped."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from elements_game.bots import make_bot
from elements_game.bots.base import Bot
from elements_game.bots.checked import checked
from elements_game.bots.outside import BotError, OutsideBot, request_for
from elements_game.rules.errors import ElementsError
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS
from elements_game.rules.view import View


@dataclass(frozen=True, slots=True)
class Terms:
    """All that decides a contest's results. Without a `target`, rounds are played for points."""

    bots: tuple[Bot | str, Bot | str]
    target: int | None
    seed: int
    effort: float
    think_ms: int | None
    timeout: float


@dataclass(frozen=True, slots=True)
class Forfeit:
    """Which bot failed (0 is the first), why, and at which request of the engine protocol."""

    bot: int
    reason: ElementsError
    request: str


@dataclass(slots=True)
class Clock:
    """A bot's number of moves, the seconds that they took, and the slowest one."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    def add(self, other: "Clock") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


class Pair(NamedTuple):
    """The first bot's two results, as points won or as 1 for a match won, and both clocks."""

    results: tuple[int, int]
    clocks: tuple[Clock, Clock]


class _ForfeitError(Exception):
    pass


@dataclass(slots=True)
class _Player:
    number: int
    bot: Bot
    rng: Random
    clock: Clock = field(default_factory=Clock)

    def move(self, view: View) -> Move:
        started = time.perf_counter()
        try:
            move = self.bot.choose(view, self.rng)
        except BotError as error:
            raise _ForfeitError(Forfeit(self.number, error, request_for(view))) from error
        seconds = time.perf_counter() - started
        self.clock.add(Clock(1, seconds, seconds))
        return move


def play_pairs(terms: Terms, numbers: range) -> Generator[Pair | Forfeit, None, None]:
    """The pairs with these numbers, up to a forfeit. The bots live until the last of them."""
    with ExitStack() as stack:
        bots = [checked(stack.enter_context(_seated(bot, terms))) for bot in terms.bots]
        for bot in bots:
            bot.prepare()
        try:
            for number in numbers:
                yield _play_pair(bots, terms, number)
        except _ForfeitError as error:
            yield error.args[0]


@contextmanager
def _seated(bot: Bot | str, terms: Terms) -> Iterator[Bot]:
    made = _make(bot, terms) if isinstance(bot, str) else bot
    if made is bot or not isinstance(made, OutsideBot):
        yield made
        return
    made.timeout = terms.timeout
    try:
        yield made
    finally:
        made.close()


def _make(spec: str, terms: Terms) -> Bot:
    if spec.lower() == "exploiter":
        from elements_game.arena.exploiter import Exploiter

        return Exploiter(terms.effort)
    return make_bot(spec, think_ms=terms.think_ms, effort=terms.effort)


def _play_pair(bots: Sequence[Bot], terms: Terms, number: int) -> Pair:
    def chance(purpose: str) -> Random:
        # Seeded by the pair's number, so that it does not matter which process plays it.
        return Random(f"{terms.seed} {number} {purpose}")

    clocks, results = (Clock(), Clock()), []
    for order in ((0, 1), (1, 0)):
        # A seat keeps its random numbers when the bots swap, which cancels some more luck.
        players = [
            _Player(bot, bots[bot], chance(seat.letter), clocks[bot])
            for seat, bot in zip(SEATS, order, strict=True)
        ]
        if terms.target is None:
            winner, points = _play_round(players, chance("deals"))
            results.append(points if order[winner] == 0 else -points)
        else:
            results.append(int(order[_play_match(players, chance("deals"), terms.target)] == 0))
    return Pair((results[0], results[1]), clocks)


def _play_round(players: list[_Player], deals: Random) -> tuple[int, int]:
    round_ = Round.deal(deals)
    while round_.outcome is None:
        round_ = round_.play(players[round_.turn].move(round_.view(round_.turn)))
    return round_.outcome.winner, round_.outcome.points


def _play_match(players: list[_Player], deals: Random, target: int) -> int:
    match = Match(target)
    while (winner := match.winner) is None:
        if match.needs_deal:
            match = match.deal(deals)
        match = match.play(players[match.turn].move(match.view(match.turn)))
    return winner
