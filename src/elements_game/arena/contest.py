"""A whole contest, between two bots or many."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from os import PathLike

from elements_game.arena.pairs import Clock, Forfeit, play_laps
from elements_game.arena.ratings import rate
from elements_game.arena.records import RecordFolder
from elements_game.arena.results import Result, Standings, Tally
from elements_game.arena.signals import leaving_nothing_behind
from elements_game.arena.terms import MOST_JOBS, Pairing, Terms, check_range, length
from elements_game.arena.workers import play_in_workers
from elements_game.bots.base import Bot
from elements_game.bots.outside import MOVE_SECONDS


def measure(
    first: Bot | str,
    second: Bot | str,
    *,
    rounds: int | None = None,
    matches: int | None = None,
    target: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    effort: float = 1.0,
    think_ms: int | None = None,
    timeout: float = MOVE_SECONDS,
    progress: Callable[[int], object] | None = None,
    records: str | PathLike[str] | None = None,
) -> Result:
    """Play two bots against each other. Each deal is played twice, with the seats swapped.

    Args:
        first: A bot, or a name or spec as `elements arena` takes it.
        second: Its opponent.
        rounds: How many rounds to play for points; 1,000 by default. Odd counts are rounded up.
        matches: How many matches to play instead.
        target: The points that win a match; 6 by default.
        seed: Fixes the deals and the bots' random numbers, whatever `jobs` is.
        jobs: How many processes play. With more than one, bot objects must be picklable.
        effort: Scales the work of searching bots that are given by name.
        think_ms: Gives those bots a clock in place of a budget of work.
        timeout: The seconds that a `cmd:` engine has for a move.
        progress: Called after each pair with the number of rounds or matches played.
        records: A folder in which each round or match is kept as a record. It is made if need
            be, and nothing in it is overwritten.

    Raises:
        ElementsError: If a setting is out of range, or a bot cannot be loaded.
    """
    return round_robin(
        (first, second),
        rounds=rounds,
        matches=matches,
        target=target,
        seed=seed,
        jobs=jobs,
        effort=effort,
        think_ms=think_ms,
        timeout=timeout,
        progress=progress,
        records=records,
    ).results[0, 1]


def round_robin(
    bots: Sequence[Bot | str],
    *,
    rounds: int | None = None,
    matches: int | None = None,
    target: int | None = None,
    seed: int = 0,
    jobs: int = 1,
    effort: float = 1.0,
    think_ms: int | None = None,
    timeout: float = MOVE_SECONDS,
    progress: Callable[[int], object] | None = None,
    records: str | PathLike[str] | None = None,
) -> Standings:
    """Play 2 to 64 bots, each against each and all on the same deals, and rate them.

    The settings and errors are those of `measure`. `rounds` and `matches` count for each
    pairing, and `progress` gets the games of all pairings.
    """
    pairs, target = length(rounds, matches, target)
    check_range("jobs", jobs, MOST_JOBS)
    terms = Terms(tuple(bots), pairs, target, seed, effort, think_ms, timeout, records is not None)
    contest = _Contest(terms, None if records is None else RecordFolder(records, terms.names))
    try:
        with leaving_nothing_behind():
            contest.play(min(jobs, pairs), progress)
    except KeyboardInterrupt:
        return contest.standings(interrupted=True)
    return contest.standings(interrupted=False)


class _Contest:
    def __init__(self, terms: Terms, folder: RecordFolder | None) -> None:
        self._terms, self._folder = terms, folder
        self._tallies = {pairing: Tally() for pairing in terms.pairings}
        self._forfeits: dict[int, Forfeit] = {}

    def play(self, jobs: int, progress: Callable[[int], object] | None) -> None:
        terms, played = self._terms, 0
        laps = play_laps(terms, range(terms.pairs)) if jobs == 1 else play_in_workers(terms, jobs)
        with closing(laps):
            for lap in laps:
                for event in lap:
                    if isinstance(event, Forfeit):
                        self._forfeits.setdefault(event.bot, event)
                    # Other processes play on with a bot until it fails for them too.
                    elif self._forfeits.keys().isdisjoint(event.pairing):
                        if self._folder:
                            self._folder.keep(event)
                        self._tallies[event.pairing].add(event)
                        played += 2
                        if progress:
                            progress(played)
                if len(terms.bots) - len(self._forfeits) < 2:
                    return

    def standings(self, interrupted: bool) -> Standings:
        terms = self._terms
        tallies = self._tallies | {
            (second, first): tally.turned(terms) for (first, second), tally in self._tallies.items()
        }
        clocks = [Clock() for _ in terms.bots]
        for (bot, _), tally in tallies.items():
            clocks[bot].add(tally.clocks[0])
        return Standings(
            names=terms.names,
            target=terms.target,
            results={
                pairing: tally.result(terms, self._forfeit_in(pairing), interrupted)
                for pairing, tally in tallies.items()
            },
            ratings=rate(self._means_without_forfeits(tallies), terms),
            forfeits=tuple(self._forfeits.values()),
            interrupted=interrupted,
            mean_seconds=tuple(clock.mean for clock in clocks),
            slowest_seconds=tuple(clock.slowest for clock in clocks),
            first_losses=self._folder.first_losses if self._folder else {},
        )

    def _forfeit_in(self, pairing: Pairing) -> Forfeit | None:
        failed = next((bot for bot in self._forfeits if bot in pairing), None)
        return (
            None if failed is None else replace(self._forfeits[failed], bot=pairing.index(failed))
        )

    def _means_without_forfeits(
        self, tallies: Mapping[Pairing, Tally]
    ) -> dict[Pairing, list[float]]:
        whole = filter(self._forfeits.keys().isdisjoint, tallies)
        return {pairing: tallies[pairing].means for pairing in whole}
