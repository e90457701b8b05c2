"""A whole contest between two bots, and its result."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field

from elements_game.arena.interval import Estimate, estimate
from elements_game.arena.pairs import Clock, Forfeit, Terms, play_pairs
from elements_game.arena.workers import play_in_workers
from elements_game.bots.base import Bot
from elements_game.bots.outside import MOVE_SECONDS
from elements_game.rules.errors import ElementsError
from elements_game.rules.table import KNOCK_POINTS
from elements_game.rules.view import DEFAULT_TARGET, check_target

DEFAULT_ROUNDS = 1000
MOST_GAMES = 10_000_000
MOST_JOBS = 256
MOST_EFFORT = 100
LONGEST_TIMEOUT = 86_400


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
    """

    played: int
    target: int | None
    wins: tuple[int, int]
    estimate: Estimate | None
    forfeit: Forfeit | None
    interrupted: bool
    mean_seconds: tuple[float, float] = field(compare=False)
    slowest_seconds: tuple[float, float] = field(compare=False)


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

    Raises:
        ElementsError: If a setting is out of range, or a bot cannot be loaded.
    """
    games, target = _length(rounds, matches, target)
    _check_range("jobs", jobs, MOST_JOBS)
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise ElementsError("arena.timeout", most=LONGEST_TIMEOUT)
    if not 0 < effort <= MOST_EFFORT:
        raise ElementsError("arena.effort", most=MOST_EFFORT)
    terms, pairs = Terms((first, second), target, seed, effort, think_ms, timeout), (games + 1) // 2
    jobs = min(jobs, pairs)
    stream = play_pairs(terms, range(pairs)) if jobs == 1 else play_in_workers(terms, pairs, jobs)
    results: list[tuple[int, int]] = []
    clocks, forfeit, interrupted = (Clock(), Clock()), None, False
    try:
        with closing(stream):
            for pair in stream:
                if isinstance(pair, Forfeit):
                    forfeit = pair
                    break
                results.append(pair.results)
                for clock, more in zip(clocks, pair.clocks, strict=True):
                    clock.add(more)
                if progress:
                    progress(2 * len(results))
    except KeyboardInterrupt:
        interrupted = True
    won = sum(result > 0 for pair_results in results for result in pair_results)
    worst, best = (-KNOCK_POINTS, KNOCK_POINTS) if target is None else (0, 1)
    # The two halves of a pair share their deals, so only whole pairs are independent.
    means = [sum(pair_results) / 2 for pair_results in results]
    one, other = clocks
    return Result(
        played=2 * len(results),
        target=target,
        wins=(won, 2 * len(results) - won),
        estimate=estimate(means, float(worst), float(best)) if means else None,
        forfeit=forfeit,
        interrupted=interrupted,
        mean_seconds=(one.seconds / (one.moves or 1), other.seconds / (other.moves or 1)),
        slowest_seconds=(one.slowest, other.slowest),
    )


def _length(rounds: int | None, matches: int | None, target: int | None) -> tuple[int, int | None]:
    """How many games to play, and to which target."""
    if matches is None:
        if target is not None:
            raise ElementsError("arena.target_needs_matches")
        rounds = DEFAULT_ROUNDS if rounds is None else rounds
        _check_range("rounds", rounds, MOST_GAMES)
        return rounds, None
    if rounds is not None:
        raise ElementsError("arena.rounds_or_matches")
    _check_range("matches", matches, MOST_GAMES)
    target = DEFAULT_TARGET if target is None else target
    check_target(target)
    return matches, target


def _check_range(name: str, count: int, most: int) -> None:
    if not isinstance(count, int) or not 1 <= count <= most:
        raise ElementsError("arena.range", name=name, most=most)
