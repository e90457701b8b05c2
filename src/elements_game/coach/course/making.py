"""Make drills: positions in which the choice matters, and two searches agree on the answers."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import inf
from random import Random
from statistics import median, mode

from elements_game.bots.guide import by_the_guide
from elements_game.bots.novice import NoviceBot
from elements_game.coach.advice import Advice
from elements_game.coach.coach import Coach
from elements_game.coach.course.drills import EASY, HARD, MEDIUM, Drill
from elements_game.coach.course.lessons import rule_shown, shipped_lessons
from elements_game.coach.course.questions import DrillKind, Question
from elements_game.coach.course.turns import Turn, by_rule, turns
from elements_game.coach.positions import CARD_MOVES
from elements_game.coach.themes import Theme
from elements_game.rules.moves import Move

_MOVES_MADE = range(3, 17)  # Earlier most moves are alike, and later little is hidden.
_LATEST_READING = 10
_VIEWS_A_RULE, _DRILLS_A_TURN, _ALIKE_A_TURN = 10, 8, 2
_WORTH_A_SEARCH = 3  # Questions at one turn.
_MOST_OF_KIND = {DrillKind.DECIDE: 0.4, DrillKind.CARD: 0.6, DrillKind.READ: 0.17}
_MOST_OF_SORT = 0.1
_USUAL_LOSS = 0.3  # In points of the round.
_CLEAR_BAND, _EVEN_BAND = 0.7, 0.45


class _Wanted:
    """What a set still has room for, so that no kind, theme or difficulty crowds out the rest."""

    def __init__(self, count: int, for_lessons: bool) -> None:
        self._count = count
        self._kinds: Counter[DrillKind] = Counter()
        self._sorts: Counter[object] = Counter()
        self._lessons = Counter(
            (drill.question.kind, rule_shown(drill.question, drill.right))
            for lesson in (shipped_lessons().values() if for_lessons else ())
            for drill in (lesson.example, *lesson.tries)
        )

    def __bool__(self) -> bool:
        return self._kinds.total() < self._count or bool(+self._lessons)

    def has_room(self, kind: DrillKind) -> bool:
        made = self._kinds
        return made.total() < self._count and made[kind] < _MOST_OF_KIND[kind] * self._count

    def lesson_needs(self, question: Question, right: tuple[str, ...]) -> bool:
        return self._lessons[question.kind, rule_shown(question, right)] > 0

    def pick(self, drills: list[Drill]) -> Drill | None:
        """Take one that a lesson needs, or else one of the rarest sort."""
        needed = [drill for drill in drills if self.lesson_needs(drill.question, drill.right)]
        fitting = needed or [
            drill
            for drill in drills
            if self.has_room(drill.question.kind)
            and self._sorts[_sort(drill)] < _MOST_OF_SORT * self._count
        ]
        if drill := min(fitting, key=lambda drill: self._sorts[_sort(drill)], default=None):
            self._kinds[drill.question.kind] += 1
            self._sorts[_sort(drill)] += 1
            self._lessons[drill.question.kind, rule_shown(drill.question, drill.right)] -= 1
        return drill


def make_drills(
    count: int, rng: Random, coach: Coach, deeper: Coach, for_lessons: bool = False
) -> Iterator[Drill]:
    """Different drills, as they are found. `for_lessons` goes on until each lesson has its own."""
    wanted, policy = _Wanted(count, for_lessons), cache(coach.policy)
    seen: set[tuple[Move, ...]] = set()
    while wanted:
        for turn in islice(turns(policy, rng), _MOVES_MADE.start, _MOVES_MADE.stop):
            if (moves := next(iter(turn)).moves) in seen:
                continue
            seen.add(moves)
            asked = _questions(turn, wanted, rng, coach)
            deep = cache(deeper.advise)
            found = (confirmed(one, advice, deep(one.view)) for one, advice in asked.items())
            yield from _varied([drill for drill in found if drill], wanted)
            if not wanted:
                return


def confirmed(question: Question, advice: Advice, deep: Advice) -> Drill | None:
    """The drill, if the choice matters by both searches, and they have the same right answers."""
    right = question.right_by(deep)
    agreed = set(right) == set(question.right_by(advice))
    if not (agreed and _matters(question, advice) and _matters(question, deep)):
        return None
    theme = None if question.kind is DrillKind.READ else _theme(advice)
    return Drill(question, right, theme, _difficulty(question, right, deep))


def _questions(turn: Turn, wanted: _Wanted, rng: Random, coach: Coach) -> dict[Question, Advice]:
    """What there is to ask, or nothing if that is too little for the cost of a deep search."""
    asked, needed = {}, False
    for part in by_rule(turn).values():
        # The likelier hands are drawn more often.
        for view in sorted(part, key=lambda view: rng.expovariate(turn[view]))[:_VIEWS_A_RULE]:
            advice = coach.advise(view)
            for question in (Question(kind, view) for kind in DrillKind):
                if _matters(question, advice):
                    for_lesson = wanted.lesson_needs(question, question.right_by(advice))
                    needed |= for_lesson
                    if for_lesson or wanted.has_room(question.kind):
                        asked[question] = advice
    return asked if needed or len(asked) >= _WORTH_A_SEARCH else {}


def _varied(drills: list[Drill], wanted: _Wanted) -> Iterator[Drill]:
    """Some of one turn's drills: each with another hand, and few with the same answers."""
    answers: Counter[frozenset[str]] = Counter()
    while answers.total() < _DRILLS_A_TURN and (drill := wanted.pick(drills)):
        yield drill
        answers[frozenset(drill.right)] += 1
        drills = [
            other
            for other in drills
            if other.question.view != drill.question.view
            and answers[frozenset(other.right)] < _ALIKE_A_TURN
            and not (other.question.kind is drill.question.kind is DrillKind.READ)
        ]


def _matters(question: Question, advice: Advice) -> bool:
    """Whether enough answers are wrong, and a wrong one usually costs much."""
    if question.kind is DrillKind.READ:
        return len(question.view.moves) <= _LATEST_READING and any(
            band.counted <= _EVEN_BAND and band.likelihood(advice) >= _CLEAR_BAND
            for band in question.bands
        )
    legal, right = question.view.legal_moves(), question.right_by(advice)
    losses: dict[str, float] = {}
    for move in legal:
        answer = question.answer_of(move)
        losses[answer] = min(losses.get(answer, inf), advice.choice(move).points_lost)
    if question.kind is DrillKind.DECIDE:
        wrong = [loss for answer, loss in losses.items() if answer not in right]
        # A fold is seldom far ahead of playing on, so it need only be clearly ahead of something.
        if str(Move.FOLD) in right:
            return max(wrong, default=0) >= _USUAL_LOSS
        return len(wrong) == 2 and min(wrong) >= _USUAL_LOSS
    cards = {str(move) for move in legal if move in CARD_MOVES}
    if not cards >= set(right) or len(cards) < max(3, 2 * len(right)):
        return False
    return median(losses[card] for card in cards - set(right)) >= _USUAL_LOSS


def _theme(advice: Advice) -> Theme | None:
    """The idea of the best move, or else the one that most other moves miss."""
    themes = [choice.theme for choice in advice.choices if choice.theme]
    return advice.theme or (mode(themes) if themes else None)


def _difficulty(question: Question, right: tuple[str, ...], deep: Advice) -> int:
    """Easy is what both `novice` and the guide get right, and hard what neither does."""
    if question.kind is DrillKind.READ:
        likelihood = max(band.likelihood(deep) for band in question.bands)
        return EASY if likelihood >= 0.9 else MEDIUM if likelihood >= 0.8 else HARD
    players = NoviceBot().policy(question.view), [by_the_guide(question.view)[1]]
    return HARD - sum(all(question.answer_of(m) in right for m in moves) for moves in players)


def _sort(drill: Drill) -> tuple[object, ...]:
    return drill.question.kind, drill.theme, drill.difficulty
