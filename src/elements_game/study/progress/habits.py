"""Whether a player folds, and knocks, more or less often than the coach would in their place."""

from collections.abc import Collection, Mapping, Sequence
from math import sqrt

from elements_game.study.progress.model import HABITS, Case
from elements_game.study.progress.schemas import Example, Habit, HabitKind, Habits

# The usual two-sided 5%.
_LEAST_Z = 1.96
# Most shares are 0 or 1, and have no variance. Without this, one slip would be a habit.
_LEAST_VARIANCE = 2


def habits_of(matches: Mapping[str, Sequence[Case]], kept: Collection[str], waiting: int) -> Habits:
    """`matches` has the cases by match. An example comes from one that is `kept`."""
    return {"waiting": waiting, "habits": [_habit(kind, matches, kept) for kind in HABITS]}


def _habit(kind: HabitKind, matches: Mapping[str, Sequence[Case]], kept: Collection[str]) -> Habit:
    found = [(case, id_) for id_, cases in matches.items() for case in cases if case.kind == kind]
    cases = [case for case, _ in found]
    z = _z_score(cases)
    habit: Habit = {
        "kind": kind,
        "cases": len(cases),
        "made": sum(case.made for case in cases),
        "expected": round(sum((case.share for case in cases), 0.0), 2),
        "verdict": None,
        "example": None,
    }
    if abs(z) >= _LEAST_Z:
        habit["verdict"] = "more" if z > 0 else "less"
        shown = [(case, id_) for case, id_ in found if id_ in kept and z * case.residual > 0]
        habit["example"] = _clearest(shown)
    return habit


def _z_score(cases: Sequence[Case]) -> float:
    """How many standard deviations the player's count lies above the coach's.

    The variance is that of the coach's own mixes, or more if the player strays both ways: what
    they stray against the habit, they may as well stray with it by chance.
    """
    excess = sum(case.residual for case in cases)
    mixing = sum(case.share * (1 - case.share) for case in cases)
    straying = 2 * sum(case.residual**2 for case in cases if case.residual * excess < 0)
    return excess / sqrt(max(mixing, straying) + _LEAST_VARIANCE)


def _clearest(found: Sequence[tuple[Case, str]]) -> Example | None:
    if not found:
        return None
    case, match_id = max(found, key=lambda each: abs(each[0].residual))
    return {"match_id": match_id, "round": case.round, "moves": case.moves}
