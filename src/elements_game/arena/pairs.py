"""One pair: the same deals played twice, with the bots' seats swapped."""

import time
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple

from elements_game.arena.terms import Pairing, Terms
from elements_game.bots import make_bot
from elements_game.bots.base import Bot
from elements_game.bots.checked import checked
from elements_game.bots.faults import BotError
from elements_game.bots.outside import OutsideBot, request_for
from elements_game.rules.errors import ElementsError, printable
from elements_game.rules.match import Match
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.seat import SEATS
from elements_game.rules.view import View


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

    @property
    def mean(self) -> float:
        return self.seconds / (self.moves or 1)

    def add(self, other: "Clock") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.slowest = max(self.slowest, other.slowest)


class Ending(NamedTuple):
    """How a round went for the pairing's first bot. Only the loser folds, but either may knock."""

    started: bool
    won: bool
    ended_it: bool
    by_knock: bool


class Pair(NamedTuple):
    """Two games, as the pairing's first bot saw them: it had seat a, and then seat b.

    `results` are points won, or 1 for a match won. `games` is empty unless records are kept.
    """

    pairing: Pairing
    results: tuple[int, int]
    clocks: tuple[Clock, Clock]
    endings: Counter[Ending]
    games: tuple[Match, ...]


Lap = list[Pair | Forfeit]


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


def play_laps(terms: Terms, numbers: range) -> Generator[Lap, None, None]:
    """The laps with these numbers. In a lap, every pairing plays one pair, all on the same deals.

    A bot that forfeits plays no more. The bots live until the last lap.
    """
    with ExitStack() as stack:
        seat = partial(seated, effort=terms.effort, think_ms=terms.think_ms, timeout=terms.timeout)
        bots = [checked(stack.enter_context(seat(bot))) for bot in terms.bots]
        for bot, name in zip(bots, terms.names, strict=True):
            try:
                bot.prepare()
            except BotError as error:
                if len(bots) == 2:
                    raise
                raise BotError("arena.not_ready", bot=printable(name), reason=error) from error
        out: set[int] = set()
        for number in numbers:
            lap: Lap = []
            for pairing in filter(out.isdisjoint, terms.pairings):
                try:
                    lap.append(_play_pair(bots, pairing, terms, number))
                except _ForfeitError as error:
                    lap.append(error.args[0])
                    out.add(error.args[0].bot)
            yield lap


@contextmanager
def seated(bot: Bot | str, effort: float, think_ms: int | None, timeout: float) -> Iterator[Bot]:
    """The bot, or the one that a name stands for. An engine that is started here ends here."""
    made = _make(bot, effort, think_ms) if isinstance(bot, str) else bot
    if made is bot or not isinstance(made, OutsideBot):
        yield made
        return
    made.timeout = timeout
    try:
        yield made
    finally:
        made.close()


def _make(spec: str, effort: float, think_ms: int | None) -> Bot:
    if spec.lower() == "exploiter":
        from elements_game.bots.searching import SearchingBot

        return SearchingBot("exploiter", effort)
    return make_bot(spec, think_ms=think_ms, effort=effort)


def _play_pair(bots: Sequence[Bot], pairing: Pairing, terms: Terms, number: int) -> Pair:
    def chance(purpose: str) -> Random:
        # Seeded by the lap's number, so that it does not matter which process plays it.
        return Random(f"{terms.seed} {number} {purpose}")

    clocks, results, endings, games = (Clock(), Clock()), [], Counter[Ending](), []
    for own_seat, order in zip(SEATS, ((0, 1), (1, 0)), strict=True):
        # A seat keeps its random numbers when the bots swap, which cancels some more luck.
        players = [
            _Player(pairing[side], bots[pairing[side]], chance(seat.letter), clocks[side])
            for seat, side in zip(SEATS, order, strict=True)
        ]
        if terms.target is None:
            game = Match(rounds=(_play_round(players, chance("deals")),))
            results.append(game.score[own_seat] - game.score[own_seat.other])
        else:
            game = _play_match(players, chance("deals"), terms.target)
            results.append(int(game.winner == own_seat))
        endings.update(
            Ending(
                started=round_.starter == own_seat,
                won=round_.outcome.winner == own_seat,
                ended_it=round_.outcome.ended_by == own_seat,
                by_knock=round_.outcome.reason != "fold",
            )
            for round_ in game.rounds
            if round_.outcome
        )
        games.append(game)
    kept = tuple(games) if terms.keeps_records else ()
    return Pair(pairing, (results[0], results[1]), clocks, endings, kept)


def _play_round(players: list[_Player], deals: Random) -> Round:
    round_ = Round.deal(deals)
    while round_.outcome is None:
        round_ = round_.play(players[round_.turn].move(round_.view(round_.turn)))
    return round_


def _play_match(players: list[_Player], deals: Random, target: int) -> Match:
    match = Match(target)
    while not match.is_over:
        if match.needs_deal:
            match = match.deal(deals)
        match = match.play(players[match.turn].move(match.view(match.turn)))
    return match
