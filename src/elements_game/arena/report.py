"""A contest's result in words, and as JSON."""

from dataclasses import asdict

from elements_game.arena.contest import Result
from elements_game.locales import translate

Names = tuple[str, str]


def as_json(result: Result, names: Names, seed: int, language: str) -> dict[str, object]:
    """The result for other programs. It holds no times, so seeded runs print the same."""
    figures = asdict(result.estimate) if result.estimate else dict.fromkeys(("mean", "low", "high"))
    forfeit = result.forfeit and {
        "bot": result.forfeit.bot,
        "reason": result.forfeit.reason.text(language),
        "request": result.forfeit.request,
    }
    return {
        "bots": names,
        "measure": "points_per_round" if result.target is None else "match_share",
        "played": result.played,
        "target": result.target,
        "seed": seed,
        "wins": result.wins,
        **figures,
        "forfeit": forfeit,
        "interrupted": result.interrupted,
    }


def summary(result: Result, names: Names, seed: int, language: str) -> list[str]:
    """The figures and what they mean, a line each. There are none if no pair was finished."""
    if result.estimate is None:
        return []
    for_points = result.target is None
    figures = {
        name: _decimal(f"{value:+.3f}" if for_points else f"{100 * value:.1f}", language)
        for name, value in asdict(result.estimate).items()
    }
    level = 0 if for_points else 0.5
    verdict = "level" if result.estimate.low <= level <= result.estimate.high else "stronger"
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


def remarks(result: Result, names: Names, language: str) -> list[str]:
    """Each bot's time for a move, and why the contest ended early if it did."""
    lines = [
        translate(
            language,
            "arena.time",
            bot=name,
            mean=_decimal(f"{1000 * mean:.2f}", language),
            slowest=_decimal(f"{1000 * slowest:.2f}", language),
        )
        for name, mean, slowest in zip(
            names, result.mean_seconds, result.slowest_seconds, strict=True
        )
        if slowest
    ]
    if forfeit := result.forfeit:
        slots = {"bot": names[forfeit.bot], "winner": names[1 - forfeit.bot]}
        slots |= {"reason": forfeit.reason.text(language), "request": forfeit.request}
        lines.append(translate(language, "arena.forfeit", **slots))
    if result.interrupted:
        lines.append(translate(language, "arena.interrupted"))
    return lines


def _decimal(number: str, language: str) -> str:
    return number.replace(".", ",") if language == "de" else number
