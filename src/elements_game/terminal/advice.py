"""The coach's advice as lines of text."""

from functools import partial
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from elements_game.coach.advice import Advice
from elements_game.coach.grading import Grade
from elements_game.coach.reasons import Reason
from elements_game.locales import translate
from elements_game.terminal.console import print_rows
from elements_game.terminal.narrator import Narrator

if TYPE_CHECKING:
    from elements_game.coach.coach import Coach

_STYLES = {Grade.INACCURACY: "yellow", Grade.MISTAKE: "red", Grade.BLUNDER: "bold red"}
_FULL_BAR = 30
_LEAST_LIKELY = 0.03


def ready_coach(language: str) -> "Coach":
    """The coach, with a note on a terminal for as long as it compiles."""
    with Console(stderr=True).status(Text(translate(language, "coach.preparing"))):
        from elements_game.coach.coach import shared_coach

        return shared_coach()


def percent(language: str, chance: float, sign: str = "") -> str:
    """A chance in whole per cent. `sign` is "+" to show a gain as one."""
    number = round(chance * 100)
    return translate(language, "coach.percent", number=f"{number:{sign}}" if number else 0)


def grade_text(language: str, grade: Grade) -> Text:
    return Text(translate(language, f"coach.grade.{grade}"), _STYLES.get(grade, ""))


def reason_text(language: str, reason: Reason) -> str:
    """The sentence, and whether it is proved."""
    basis = translate(language, "coach.proved" if reason.proved else "coach.estimated")
    return f"{reason.text} ({basis})"


def print_advice(narrator: Narrator, advice: Advice) -> None:
    """The move and its reason, then every move's chance, then the opponent's likely totals."""
    console, language = narrator.console, narrator.language
    text, best = partial(translate, language), advice.choices[0]
    console.print(text("coach.advice", move=best.name), style="bold")
    console.print(reason_text(language, best.reason))
    console.print(f"\n{text('coach.chances')}:")
    rows: list[tuple[str, str | Text]] = []
    for choice in advice.choices:
        line = Text(f"{percent(language, choice.chance):>5}  ") + grade_text(language, choice.grade)
        if 0 < choice.share < 1:
            line.append(f", {text('coach.mixed', share=percent(language, choice.share))}")
        if choice.wins_in:
            line.append(f", {text('coach.wins_in', count=choice.wins_in)}")
        rows.append((choice.name, line))
    print_rows(console, rows)
    console.print(f"\n{text('coach.totals')}:")
    rows = []
    for likely in advice.opponent_totals:
        if likely.chance >= _LEAST_LIKELY:
            bar = "#" * round(likely.chance * _FULL_BAR)
            rows.append((f"{likely.total:>2}", f"{percent(language, likely.chance):>5} {bar}"))
    print_rows(console, rows)
