"""What decided a match, in one or two sentences.

A seat's chance of winning moves for three reasons: its deals, its slips, and all the rest, which is
how its moves met the hidden hands. The story names the one that pushed furthest, but does not
let bad luck excuse slips that explain much of a loss.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from elements_game.locales import translate

if TYPE_CHECKING:
    from elements_game.coach.review import RoundReview

# A match that stopped early gets a cause only if the chance had moved this far.
_ONE_SIDED = 0.2
_MUCH = 0.4


def story(rounds: Sequence["RoundReview"], language: str) -> str:
    """`rounds` are one seat's, and at least one."""
    say = partial(translate, language)
    final, swing = rounds[-1].chances[-1], sum(round_.swing for round_ in rounds)
    stopped = 0 < final < 1
    lost = swing < 0 if stopped else final == 0
    cause, count = _cause(rounds, swing, lost)
    moves = [move for round_ in rounds for move in round_.moves]
    mistakes = sum(move.grade.is_mistake for move in moves)
    why = say(f"story.cause.{cause}", count=count, all=len(moves))
    if stopped:
        early = say("story.stopped", chance=percent(language, final))
        return f"{early} {why}" if abs(swing) >= _ONE_SIDED else early
    if cause == "slips":
        return why
    play = "clean" if not mistakes else "faulty" if lost else "lucky"
    return f"{why} {say(f'story.play.{play}', count=mistakes)}"


def percent(language: str, chance: float) -> str:
    return translate(language, "coach.percent", number=round(100 * chance))


def _cause(rounds: Sequence["RoundReview"], swing: float, lost: bool) -> tuple[str, int]:
    """Its name, and the number of hands or moves that show it."""
    slips = [move for round_ in rounds for move in round_.moves if not move.grade.is_fine]
    luck, cost = sum(round_.luck for round_ in rounds), sum(move.loss for move in slips)
    rest, lucky = swing - luck + cost, sum(round_.luck > 0 for round_ in rounds)
    if not lost:
        return ("good_deals", lucky) if luck > max(rest, 0) else ("right_hand", 0)
    if slips and cost >= max(-luck, min(-rest, -swing * _MUCH)):
        return "slips", len(slips)
    if luck < min(rest, 0):
        return "bad_deals", len(rounds) - lucky
    beaten = [move for round_ in rounds if round_.swing < 0 for move in round_.moves]
    knocks = sum(move.move == "K" and move.grade.is_fine for move in beaten)
    return "knocks" if knocks else "wrong_hand", knocks
