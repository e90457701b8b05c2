"""The likely line: how a round goes on after a move, if both make their most frequent moves."""

from collections import Counter
from typing import TYPE_CHECKING

from elements_game.coach.outlook import by_total
from elements_game.coach.positions import with_hand, without_hand
from elements_game.rules.cards import Cards, without
from elements_game.rules.moves import Move
from elements_game.rules.round import Round
from elements_game.rules.table import knock_wins
from elements_game.rules.view import View

if TYPE_CHECKING:
    from elements_game.engine.search.judge import Judge


def likely_line(judge: "Judge", view: View, move: Move) -> Round:
    """The finished round. The opponent's hand is a likely one after a knock, and else unknown.

    Raises an ElementsError unless the move is the view's to make.
    """
    if error := view.why_illegal(move):
        raise error
    likely = judge.judge(view).opponent_hands
    while move is not Move.KNOCK:
        before, view = view, view.after(move)
        if view.outcome:
            return without_hand(view)
        if view.turn == view.seat:
            policy = judge.policy(view)
            move = max(policy, key=policy.__getitem__)
        else:
            move, likely = _answer(judge.replies(before, move), likely)
    return with_hand(view, _typical(view, likely)).play(Move.KNOCK)


def _answer(
    mixes: dict[Cards, dict[Move, float]], likely: dict[Cards, float]
) -> tuple[Move, dict[Cards, float]]:
    """Their most frequent move over all likely hands, and what those that make it then hold."""
    shares: Counter[Move] = Counter()
    for hand, chance in likely.items():
        shares.update({move: chance * share for move, share in mixes[hand].items()})
    move = max(shares, key=shares.__getitem__)
    shed = (move.card,) if move.card else ()
    making = (hand for hand in likely if move in mixes[hand])
    return move, {without(hand, shed): likely[hand] * mixes[hand][move] for hand in making}


def _typical(view: View, likely: dict[Cards, float]) -> Cards:
    """The likeliest hand among those that give the knock its likelier result."""
    drawn = sum(view.table.drawn[view.seat.other])

    def succeeds(theirs: int) -> bool:
        own = view.turn == view.seat
        return knock_wins(*((view.total, theirs) if own else (theirs, view.total)), view.limit)

    totals = by_total(likely, drawn)
    mostly = 2 * sum(totals[total] for total in totals if succeeds(total)) >= sum(totals.values())
    return max(likely, key=lambda hand: (succeeds(sum(hand) + drawn) == mostly, likely[hand]))
