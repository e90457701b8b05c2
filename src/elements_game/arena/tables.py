"""The cross-table and the table of endings, as lines of plain text."""

from collections.abc import Sequence

from rich.cells import cell_len

from elements_game.arena.interval import Estimate
from elements_game.arena.results import Endings, Standings
from elements_game.locales import translate
from elements_game.rules.errors import printable

_GAP = "  "


def cross_table(standings: Standings, language: str) -> list[str]:
    """The rated bots, best first, with their results against each other, and how to read them."""
    for_points, ranking = standings.target is None, list(standings.ratings)
    places = [str(place) for place in range(1, len(ranking) + 1)]
    head = [translate(language, f"arena.{key}") for key in ("bot", "rating", "interval")]
    rows, marks = [["", *head, *(f"{place} " for place in places)]], []
    for place, (bot, rating) in zip(places, standings.ratings.items(), strict=True):
        mean, low, high = (
            _signed(value, 2 if for_points else 0, language)
            for value in (rating.mean, rating.low, rating.high)
        )
        cells = [
            _cell(None if other == bot else standings.results[bot, other].estimate, for_points)
            for other in ranking
        ]
        marks += [cell[-1] for cell in cells]
        interval = translate(language, "arena.from_to", low=low, high=high)
        name = printable(standings.names[bot])
        rows.append([place, name, mean, interval, *(decimal(cell, language) for cell in cells)])
    notes = ["cells_rounds", "rating_rounds"] if for_points else ["cells_matches", "rating_matches"]
    notes += ["too_close"] * ("~" in marks)
    return [*_aligned(rows, {1}), "", *(translate(language, f"arena.{note}") for note in notes)]


def endings_table(standings: Standings, bots: Sequence[int], language: str) -> list[str]:
    """How these bots' rounds ended, by seat. Opponents that are not rated are left out."""

    def text(key: str) -> str:
        return translate(language, f"arena.{key}")

    upper, lower = zip(*(text(kind).split("\n") for kind in Endings._fields), strict=True)
    rows = [["", "", *upper], [text("bot"), text("seat"), *lower]]
    opponents = standings.ratings or range(len(standings.names))
    for bot in bots:
        results = [standings.results[bot, other] for other in opponents if other != bot]
        for name, seat, endings in (
            (printable(standings.names[bot]), "starter", [each.as_starter for each in results]),
            ("", "second", [each.as_second for each in results]),
        ):
            rows.append([name, text(seat), *(str(sum(n)) for n in zip(*endings, strict=True))])
    widths = [width + len(_GAP) for width in _widths(rows)]
    won, lost = (
        f" {text(key)} ".center(sum(group) - len(_GAP), "-")
        for key, group in (("won", widths[2:5]), ("lost", widths[5:]))
    )
    return [" " * sum(widths[:2]) + won + _GAP + lost, *_aligned(rows, {0, 1})]


def is_close(estimate: Estimate, for_points: bool) -> bool:
    """Whether the interval includes an even result."""
    return estimate.low <= (0 if for_points else 0.5) <= estimate.high


def decimal(number: str, language: str) -> str:
    return number.replace(".", ",") if language == "de" else number


def _signed(value: float, digits: int, language: str) -> str:
    return decimal(f"{value:+z.{digits}f}", language)


def _cell(estimate: Estimate | None, for_points: bool) -> str:
    if estimate is None:
        return "- "
    figure = f"{estimate.mean:+z.2f}" if for_points else f"{100 * estimate.mean:.1f}"
    return figure + ("~" if is_close(estimate, for_points) else " ")


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def _aligned(rows: list[list[str]], left: set[int]) -> list[str]:
    widths = _widths(rows)

    def padded(column: int, cell: str) -> str:
        room = " " * (widths[column] - cell_len(cell))
        return cell + room if column in left else room + cell

    return [_GAP.join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
