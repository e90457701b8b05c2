"""What a contest showed, and the tally that leads there."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from elements_game.arena.interval import Estimate, estimate
from elements_game.arena.pairs import Clock, Ending, Forfeit, Pair
from elements_game.arena.terms import Terms


class Endings(NamedTuple):
    """How a bot's rounds ended. It won the first three kinds, and lost the others.

    Attributes:
        own_knock: It knocked and won.
        their_lost_knock: The opponent knocked and lost.
        their_fold: The opponent folded.
        their_knock: The opponent knocked and won.
        own_lost_knock: It knocked and lost.
        own_fold: It folded.
    """

    own_knock: int = 0
    their_lost_knock: int = 0
    their_fold: int = 0
    their_knock: int = 0
    own_lost_knock: int = 0
    own_fold: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    """What a contest showed. Pairs of values are for the first bot, then the second.

    Attributes:
        played: The rounds or matches in finished pairs.
        target: The matches' target, or None if rounds were played for points.
        wins: The rounds or matches that each bot won.
        estimate: The first bot's points a round, or its share of matches. None if no pair ended.
        forfeit: What ended the contest early, if a bot failed.
        interrupted: Whether Ctrl-C ended it early.
        mean_seconds: Each bot's mean time for a move.
        slowest_seconds: Each bot's longest time for a move.
        as_starter: How the rounds ended that the first bot started.
        as_second: How the others ended, also from the first bot's side.
    """

    played: int
    target: int | None
    wins: tuple[int, int]
    estimate: Estimate | None
    forfeit: Forfeit | None
    interrupted: bool
    mean_seconds: tuple[float, float] = field(compare=False)
    slowest_seconds: tuple[float, float] = field(compare=False)
    as_starter: Endings = field(default=Endings(), compare=False)
    as_second: Endings = field(default=Endings(), compare=False)


@dataclass(frozen=True, slots=True)
class Standings:
    """What a round robin showed. A bot is known by its place among those given, from 0.

    Attributes:
        names: A name for each bot.
        target: The matches' target, or None if rounds were played for points.
        results: For each two bots, in both orders: `results[2, 0]` is bot 2 against bot 0.
        ratings: Each bot's strength above the average, best first: in points a round, or in Elo
            for matches. A bot that forfeited has none.
        forfeits: Each bot that failed. The others played on.
        interrupted: Whether Ctrl-C ended the contest early.
        mean_seconds: Each bot's mean time for a move.
        slowest_seconds: Each bot's longest time for a move.
        first_losses: The record of each bot's first lost game, if records were kept.
    """

    names: tuple[str, ...]
    target: int | None
    results: Mapping[tuple[int, int], Result]
    ratings: Mapping[int, Estimate]
    forfeits: tuple[Forfeit, ...]
    interrupted: bool
    mean_seconds: tuple[float, ...] = field(compare=False)
    slowest_seconds: tuple[float, ...] = field(compare=False)
    first_losses: Mapping[int, Path] = field(compare=False)


@dataclass(slots=True)
class Tally:
    """One pairing's pairs so far, from the side of its first bot.

    The halves of a pair share their deals, so only whole pairs are independent: `means` has one
    number for each.
    """

    means: list[float] = field(default_factory=list)
    won: int = 0
    clocks: tuple[Clock, Clock] = field(default_factory=lambda: (Clock(), Clock()))
    endings: Counter[Ending] = field(default_factory=Counter)

    def add(self, pair: Pair) -> None:
        self.means.append(sum(pair.results) / 2)
        self.won += sum(result > 0 for result in pair.results)
        self.endings.update(pair.endings)
        for clock, more in zip(self.clocks, pair.clocks, strict=True):
            clock.add(more)

    def turned(self, terms: Terms) -> "Tally":
        """The same from the other bot's side."""
        endings = {
            Ending(not started, not won, not ended_it, by_knock): count
            for (started, won, ended_it, by_knock), count in self.endings.items()
        }
        both = sum(terms.scale)
        means = [both - mean for mean in self.means]
        return Tally(means, 2 * len(means) - self.won, self.clocks[::-1], Counter(endings))

    def result(self, terms: Terms, forfeit: Forfeit | None, interrupted: bool) -> Result:
        played, (one, other) = 2 * len(self.means), self.clocks
        return Result(
            played=played,
            target=terms.target,
            wins=(self.won, played - self.won),
            estimate=estimate(self.means, *terms.scale) if played else None,
            forfeit=forfeit,
            interrupted=interrupted,
            mean_seconds=(one.mean, other.mean),
            slowest_seconds=(one.slowest, other.slowest),
            as_starter=self._endings(started=True),
            as_second=self._endings(started=False),
        )

    def _endings(self, started: bool) -> Endings:
        def count(*, won: bool, ended_it: bool, by_knock: bool = True) -> int:
            return self.endings[Ending(started, won, ended_it, by_knock)]

        return Endings(
            own_knock=count(won=True, ended_it=True),
            their_lost_knock=count(won=True, ended_it=False),
            their_fold=count(won=True, ended_it=False, by_knock=False),
            their_knock=count(won=False, ended_it=False),
            own_lost_knock=count(won=False, ended_it=True),
            own_fold=count(won=False, ended_it=True, by_knock=False),
        )
