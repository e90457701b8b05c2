"""The coach. It is given views, so it knows only what the player knows."""

from dataclasses import replace
from functools import cache, lru_cache

from elements_game.coach.advice import DIGITS, Advice, HandAdvice, advice_from, hand_advice_from
from elements_game.coach.lines import likely_line
from elements_game.coach.positions import CARD_MOVES, opening
from elements_game.coach.review import GradedMove, RoundReview
from elements_game.engine.nets.weights import shipped
from elements_game.engine.search.judge import Judge, prepare
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.table import KNOCK_POINTS
from elements_game.rules.view import View


class Coach:
    """Judges as `sage` plays. The same view always gets the same answer."""

    def __init__(self, effort: float = 1.0) -> None:
        self._judge = Judge(effort=effort)

    def advise(self, view: View, language: str = "en") -> Advice:
        """Raises an ElementsError unless the view's seat is to move."""
        return advice_from(view, self._judge.judge(view), language)

    def policy(self, view: View) -> dict[Move, float]:
        """The mix alone, which is quicker to get than the advice."""
        return self._judge.policy(view)

    def all_hands(self, view: View) -> tuple[HandAdvice, ...]:
        """Every hand that the mover can have been dealt, likeliest first, from one search.

        The view's own hand plays no part. `positions.public_position` makes a view without one.
        """
        hands = sorted(self._judge.dealt_hands(view).items(), key=lambda each: -each[1])
        return tuple(
            hand_advice_from(dealt, chance, self._judge.judge(replace(view, dealt=dealt)))
            for dealt, chance in hands
        )

    def line(self, view: View, move: Move) -> Round:
        """How the round is likely to go on after the move. Raises an ElementsError if illegal."""
        return likely_line(self._judge, view, move)

    def review(self, last: View, number: int, language: str = "en") -> RoundReview:
        """Grade the seat's moves in round `number`, given its view as `seat_view` makes it."""
        view = opening(last)
        before_deal, chance = self._judge.deal_chances(view)
        luck, chances, graded = chance - before_deal, [], []
        for index, move in enumerate(last.moves):
            if view.turn == view.seat:
                advice = self.advise(view, language)
                choice = advice.choice(move)
                graded.append(GradedMove(index, str(move), choice.grade, choice.loss, advice))
                chances.append(advice.chance)
                chance = choice.chance
            else:
                chances.append(chance)
            if move in CARD_MOVES:
                view = view.after(move)
        if outcome := last.outcome:
            ahead, knocked = shipped().prospects(view), outcome.points == KNOCK_POINTS
            won = ahead.win_two if knocked else ahead.win_one
            lost = ahead.lose_two if knocked else ahead.lose_one
            chance = won if outcome.winner == view.seat else lost
        elif view.turn == view.seat:
            chance = self.advise(view).chance
        rounded = tuple(round(value, DIGITS) for value in (*chances, chance))
        return RoundReview(number, int(view.seat), round(luck, DIGITS), rounded, tuple(graded))


def shared_coach(effort: int = 1) -> Coach:
    """This process's coach, compiled. It keeps its searches, so a round's next hint is quick."""
    return _usual_coach() if effort == 1 else _deeper_coach(effort)


@cache
def _usual_coach() -> Coach:
    prepare()
    return Coach()


@lru_cache(maxsize=1)  # Each takes memory in proportion to its effort.
def _deeper_coach(effort: int) -> Coach:
    _usual_coach()
    return Coach(effort)
