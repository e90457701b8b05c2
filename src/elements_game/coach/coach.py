"""The coach. It is given views, so it knows only what the player knows."""

from functools import cache

from elements_game.coach.advice import DIGITS, Advice, advice_from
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


@cache
def shared_coach() -> Coach:
    """This process's coach, compiled. It keeps its searches, so a round's next hint is quick."""
    prepare()
    return Coach()
