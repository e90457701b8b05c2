"""A contest's result in words, and as JSON."""

import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import combinations
from pathlib import Path

from elements_game.arena.exploiting import Exploitation
from elements_game.arena.interval import Estimate
from elements_game.arena.pairs import Forfeit
from elements_game.arena.results import Result, Standings
from elements_game.arena.tables import cross_table, decimal, endings_table, is_close
from elements_game.locales import translate
from elements_game.rules.errors import printable

Names = Sequence[str]


def as_json(standings: Standings, names: Names, seed: int, language: str) -> dict[str, object]:
    """The result for other programs. It holds no times, so seeded runs print the same."""
    kind = "points_per_round" if standings.target is None else "match_share"
    if len(names) == 2:
        result = standings.results[0, 1]
        return {
            "bots": names,
            "measure": kind,
            "played": result.played,
            "target": result.target,
            "seed": seed,
            "wins": result.wins,
            **_figures(result.estimate),
            "forfeit": result.forfeit and _forfeit_json(result.forfeit, language),
            "interrupted": result.interrupted,
        }
    return {
        "bots": names,
        "measure": kind,
        "played": _games(standings),
        "target": standings.target,
        "seed": seed,
        "ratings": [{"bot": bot, **asdict(rating)} for bot, rating in standings.ratings.items()],
        "pairings": [
            _pairing_json(pairing, standings.results[pairing])
            for pairing in combinations(range(len(names)), 2)
        ],
        "forfeits": [_forfeit_json(forfeit, language) for forfeit in standings.forfeits],
        "interrupted": standings.interrupted,
    }


def as_text(standings: Standings, seed: int, language: str) -> list[str]:
    """The figures and tables. There are none if nothing was finished."""
    if len(standings.names) == 2:
        names = [printable(name) for name in standings.names]
        lines = summary(standings.results[0, 1], names, seed, language)
        return lines and [*lines, "", *endings_table(standings, [0], language)]
    if not (ranking := list(standings.ratings)):
        return []
    heading = translate(
        language,
        "arena.table_rounds" if standings.target is None else "arena.table_matches",
        bots=len(ranking),
        played=min(standings.results[pairing].played for pairing in combinations(ranking, 2)),
        target=standings.target,
        seed=seed,
    )
    endings = endings_table(standings, ranking, language)
    return [heading, "", *cross_table(standings, language), "", *endings]


def summary(result: Result, names: Names, seed: int, language: str) -> list[str]:
    """The figures and what they mean, a line each. There are none if no pair was finished."""
    if result.estimate is None:
        return []
    for_points = result.target is None
    figures = {
        name: decimal(f"{value:+.3f}" if for_points else f"{100 * value:.1f}", language)
        for name, value in asdict(result.estimate).items()
    }
    level = 0 if for_points else 0.5
    verdict = "level" if is_close(result.estimate, for_points) else "stronger"
    keys = ["heading_rounds", "points"] if for_points else ["heading_matches", "share"]
    slots = {
        **figures,
        "first": names[0],
        "second": names[1],
        "played": result.played,
        "target": result.target,
        "seed": seed,
        "won": result.wins[0],
        "lost": result.wins[1],
        "bot": names[result.estimate.mean < level],
    }
    if not result.forfeit:
        keys.append(verdict)
    return [translate(language, f"arena.{key}", **slots) for key in keys]


def exploitation_as_json(
    result: Exploitation, bot: str, looks: int, seed: int
) -> dict[str, object]:
    """What the exploiter won, for other programs."""
    return {
        "bot": bot,
        "played": result.played,
        "looks": looks,
        "seed": seed,
        **_figures(result.estimate),
        "interrupted": result.interrupted,
    }


def exploitation_as_text(
    result: Exploitation, bot: str, looks: int, seed: int, language: str
) -> list[str]:
    """What the exploiter won, and what that means. There is nothing if no pair was finished."""
    if result.estimate is None:
        return []
    figures = {name: decimal(f"{n:+.3f}", language) for name, n in asdict(result.estimate).items()}
    slots = {**figures, "bot": printable(bot), "played": result.played, "seed": seed}
    verdict = "found" if result.estimate.low > 0 else "not_found"
    keys = "heading", "points", verdict
    return [translate(language, f"arena.exploit_{key}", count=looks, **slots) for key in keys]


def remarks(standings: Standings, language: str) -> list[str]:
    """Each bot's time for a move, who forfeited, and whether the contest was stopped."""
    names = [printable(name) for name in standings.names]
    lines = _times(names, standings.mean_seconds, standings.slowest_seconds, language)
    for forfeit in standings.forfeits:
        slots = {"reason": forfeit.reason.text(language), "request": forfeit.request}
        slots |= {"bot": names[forfeit.bot], "winner": names[forfeit.bot == 0]}
        key = "arena.forfeit" if len(names) == 2 else "arena.forfeit_of_many"
        lines.append(translate(language, key, **slots))
    if standings.interrupted:
        lines.append(translate(language, "arena.interrupted"))
    return lines


def about_records(standings: Standings, folder: Path, language: str) -> list[str]:
    """Where the records are, and a command that reviews a loss of the first bot."""
    count, place = _games(standings), printable(str(folder))
    lines = [translate(language, "arena.records_kept", count=count, folder=place)]
    if loss := standings.first_losses.get(0):
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        command = printable(join(["elements", "review", str(loss)]))
        bot = printable(standings.names[0])
        lines.append(translate(language, "arena.see_a_loss", bot=bot, command=command))
    return lines


def _times(
    names: Names, means: Iterable[float], slowests: Iterable[float], language: str
) -> list[str]:
    return [
        translate(
            language,
            "arena.time",
            bot=name,
            mean=decimal(f"{1000 * mean:.2f}", language),
            slowest=decimal(f"{1000 * slowest:.2f}", language),
        )
        for name, mean, slowest in zip(names, means, slowests, strict=True)
        if slowest
    ]


def _games(standings: Standings) -> int:
    return sum(result.played for result in standings.results.values()) // 2


def _figures(estimate: Estimate | None) -> dict[str, float | None]:
    return asdict(estimate) if estimate else dict.fromkeys(("mean", "low", "high"))


def _forfeit_json(forfeit: Forfeit, language: str) -> dict[str, object]:
    return {"bot": forfeit.bot, "reason": forfeit.reason.text(language), "request": forfeit.request}


def _pairing_json(pairing: tuple[int, int], result: Result) -> dict[str, object]:
    return {
        "bots": pairing,
        "played": result.played,
        "wins": result.wins,
        **_figures(result.estimate),
        "as_starter": result.as_starter._asdict(),
        "as_second": result.as_second._asdict(),
    }
