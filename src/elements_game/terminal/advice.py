"""The coach's advice as lines of text."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from elements_game.coach.advice import Choice, LikelyTotal
from elements_game.coach.grading import Grade
from elements_game.coach.reasons import move_name
from elements_game.locales import translate
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.view import View
from elements_game.study.schemas import HandRange
from elements_game.terminal.compiling import compiling_bar
from elements_game.terminal.console import print_heading, print_rows
from elements_game.terminal.narrator import Narrator

if TYPE_CHECKING:
    from elements_game.coach.coach import Coach

_STYLES = {Grade.INACCURACY: "yellow", Grade.MISTAKE: "red", Grade.BLUNDER: "bold red"}
_FULL_BAR = 30
_SHORT_LINE = 4
_LEAST_LIKELY = 0.03


def ready_coach(language: str, effort: int = 1) -> "Coach":
    """The coach, with a note and a bar on a terminal for as long as it compiles."""
    with compiling_bar(Console(stderr=True), Text(translate(language, "coach.preparing"))):
        from elements_game.coach.coach import shared_coach

        return shared_coach(effort)


def percent(language: str, chance: float, sign: str = "", digits: int = 0) -> str:
    """A chance in per cent. `sign` is "+" to show a gain as one."""
    number = round(chance * 100, digits)
    written = f"{number:{sign}.{digits}f}" if number else "0"
    written = written.replace(".", translate(language, "coach.decimal_mark"))
    return translate(language, "coach.percent", number=written)


def grade_text(language: str, grade: Grade) -> Text:
    return Text(translate(language, f"coach.grade.{grade}"), _STYLES.get(grade, ""))


def reason_text(language: str, choice: Choice) -> str:
    """The theme, the reason, and whether it is proved."""
    basis = translate(language, "coach.proved" if choice.reason.proved else "coach.estimated")
    theme = f"{choice.theme.label(language)}: " if choice.theme else ""
    return f"{theme}{choice.reason.text} ({basis})"


def print_advice(narrator: Narrator, coach: "Coach", view: View, whole_line: bool = False) -> None:
    """The move with its reason and its likely line, then every move's chance, then both ranges."""
    console, language = narrator.console, narrator.language
    advice = coach.advise(view, language)
    text, best = partial(translate, language), advice.choices[0]
    console.print(text("coach.advice", move=best.name), style="bold")
    console.print(reason_text(language, best))
    _print_line(narrator, view, coach.line(view, Move.parse(best.move)), whole_line)
    console.print(f"\n{text('coach.chances')}:")
    rows: list[tuple[str, str | Text]] = []
    for choice in advice.choices:
        chance = "~" * choice.unsure + percent(language, choice.chance, digits=1)
        line = Text(f"{chance:>7}  ") + grade_text(language, choice.grade)
        if 0 < choice.share < 1:
            line.append(f", {text('coach.mixed', share=percent(language, choice.share))}")
        if choice.wins_in:
            line.append(f", {text('coach.wins_in', count=choice.wins_in)}")
        rows.append((choice.name, line))
    print_rows(console, rows)
    if any(choice.unsure for choice in advice.choices):
        console.print(text("coach.unsure"))
    _print_totals(narrator, "coach.totals", advice.opponent_totals)
    _print_totals(narrator, "coach.own_totals", advice.own_totals)


def print_range(console: Console, language: str, found: HandRange) -> None:
    """Every hand with its chance and its mix, by total."""
    names = {each["move"]: each["name"] for each in found["moves"]}
    text = partial(translate, language)
    console.print(text("coach.range"))
    rising = sorted(found["hands"], key=itemgetter("total"))
    for total, hands in groupby(rising, itemgetter("total")):
        rows = []
        for hand in hands:
            mix = sorted(hand["mix"].items(), key=itemgetter(1), reverse=True)
            said = ", ".join(f"{names[move]} {percent(language, share)}" for move, share in mix)
            chance = percent(language, hand["chance"], digits=1)
            line = f"{chance:>6} {'~' if hand['unsure'] else ' '} {said}"
            rows.append(("".join(map(str, hand["dealt"])), line))
        print_heading(console, f"{text('page.total')} {total}")
        print_rows(console, rows)
    if any(hand["unsure"] for hand in rising):
        console.print(f"\n{text('coach.unsure')}")


def _print_line(narrator: Narrator, view: View, line: Round, whole: bool) -> None:
    if len(line.moves) == len(view.moves) + 1:
        return
    language, rows = narrator.language, []
    narrator.console.print(f"\n{translate(language, 'coach.line')}:")
    moves = line.moves[len(view.moves) :]
    for move in moves if whole else moves[:_SHORT_LINE]:
        mover = "coach.you" if view.turn == view.seat else "coach.opponent"
        rows.append((translate(language, mover), move_name(view, move, language)))
        view = view if move is Move.KNOCK else view.after(move)
    print_rows(narrator.console, rows)
    if len(rows) < len(moves):
        narrator.console.print(translate(language, "coach.line_goes_on"))
    elif outcome := line.outcome:
        key = "coach.line_won" if outcome.winner == view.seat else "coach.line_lost"
        narrator.console.print(translate(language, key, count=outcome.points))


def _print_totals(narrator: Narrator, title: str, totals: Iterable[LikelyTotal]) -> None:
    language, rows = narrator.language, []
    heading = translate(language, "coach.with_chances", title=translate(language, title))
    narrator.console.print(f"\n{heading}:")
    for likely in totals:
        if likely.chance >= _LEAST_LIKELY:
            bar = "#" * round(likely.chance * _FULL_BAR)
            rows.append((f"{likely.total:>2}", f"{percent(language, likely.chance):>5} {bar}"))
    print_rows(narrator.console, rows)
