"""The terms of a contest, and their limits."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from elements_game.bots.base import Bot
from elements_game.bots.checked import CheckedBot
from elements_game.rules.errors import ElementsError
from elements_game.rules.table import KNOCK_POINTS
from elements_game.rules.view import DEFAULT_TARGET, check_target

DEFAULT_ROUNDS = 1000
MOST_BOTS = 64
MOST_GAMES = 10_000_000
MOST_RECORDS = 100_000
MOST_JOBS = 256
MOST_EFFORT = 100
LONGEST_TIMEOUT = 86_400

Pairing = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Terms:
    """All that decides a contest's results. Without a `target`, rounds are played for points.

    Each two bots play `pairs` pairs. Raises ElementsError for a setting that is out of range.
    """

    bots: tuple[Bot | str, ...]
    pairs: int
    target: int | None
    seed: int
    effort: float
    think_ms: int | None
    timeout: float
    keeps_records: bool

    def __post_init__(self) -> None:
        if not 2 <= len(self.bots) <= MOST_BOTS:
            raise ElementsError("arena.bots", most=MOST_BOTS)
        check_timeout(self.timeout)
        check_effort(self.effort)
        if self.keeps_records and self.games > MOST_RECORDS:
            raise ElementsError("arena.too_many_records", most=MOST_RECORDS, games=self.games)

    @property
    def pairings(self) -> list[Pairing]:
        """Each two bots, by their places in `bots`, the earlier first."""
        return list(combinations(range(len(self.bots)), 2))

    @property
    def games(self) -> int:
        """The rounds or matches of all pairings."""
        return 2 * self.pairs * len(self.pairings)

    @property
    def scale(self) -> tuple[float, float]:
        """The worst and the best result of a game."""
        return (-float(KNOCK_POINTS), float(KNOCK_POINTS)) if self.target is None else (0.0, 1.0)

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each bot. The second of a kind is `novice (2)`."""
        names, seen = [], Counter[str]()
        for name in map(_name, self.bots):
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return tuple(names)


def length(rounds: int | None, matches: int | None, target: int | None) -> tuple[int, int | None]:
    """How many pairs each two bots play, and to which target."""
    if matches is None:
        if target is not None:
            raise ElementsError("arena.target_needs_matches")
        rounds = DEFAULT_ROUNDS if rounds is None else rounds
        check_range("rounds", rounds, MOST_GAMES)
        return (rounds + 1) // 2, None
    if rounds is not None:
        raise ElementsError("arena.rounds_or_matches")
    check_range("matches", matches, MOST_GAMES)
    target = DEFAULT_TARGET if target is None else target
    check_target(target)
    return (matches + 1) // 2, target


def check_range(name: str, count: int, most: int) -> None:
    if not isinstance(count, int) or not 1 <= count <= most:
        raise ElementsError("arena.range", name=name, most=most)


def check_timeout(timeout: float) -> None:
    if not 0 < timeout <= LONGEST_TIMEOUT:
        raise ElementsError("arena.timeout", most=LONGEST_TIMEOUT)


def check_effort(effort: float) -> None:
    if not 0 < effort <= MOST_EFFORT:
        raise ElementsError("arena.effort", most=MOST_EFFORT)


def _name(bot: Bot | str) -> str:
    if isinstance(bot, str):
        return bot
    return type(bot.bot if isinstance(bot, CheckedBot) else bot).__name__
