"""The turns of rounds that the coach plays against itself, with every hand that gets to them.

One search serves all hands at a line of moves, so a turn costs little more than one position.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from random import Random

from elements_game.bots.guide import by_the_guide
from elements_game.coach.positions import CARD_MOVES
from elements_game.rules.cards import STANDARD_DECK, Cards
from elements_game.rules.moves import Move
from elements_game.rules.seat import Seat
from elements_game.rules.table import Table, advance
from elements_game.rules.view import DEFAULT_TARGET, View

# The mover's possible views, each with the chance that a round comes to it.
Turn = dict[View, float]
Policy = Callable[[View], Mapping[Move, float]]

_RAREST_HAND = 0.0005  # Of a turn's hands. Rarer ones get there only by an odd bluff.
_RAREST_TURN = 0.05  # Of the rounds that have not ended before it.


def turns(policy: Policy, rng: Random) -> Iterator[Turn]:
    """One line of card moves at 0:0, drawn by its chance. Knocks and folds thin its hands out."""
    ways = STANDARD_DECK.deals()
    all_ways = sum(ways.values())
    deals = {deal: count / all_ways for deal, count in ways.items()}
    moves: tuple[Move, ...] = ()
    while True:
        turn = _turn(deals, moves)
        yield turn
        mixes = {view.dealt: policy(view) for view in turn}
        flows = [
            sum(chance * mixes[view.dealt].get(move, 0) for view, chance in turn.items())
            for move in CARD_MOVES
        ]
        if sum(flows) < _RAREST_TURN:
            return
        move = rng.choices(CARD_MOVES, flows)[0]
        # The move stands for all that were not drawn, so it takes their chance too.
        scale = sum(flows) / flows[move]
        deals = {
            (other, own): chance * mixes[own][move] * scale
            for (own, other), chance in deals.items()
            if move in mixes.get(own, ())
        }
        moves += (move,)


def by_rule(turn: Turn) -> dict[str, Turn]:
    """A turn's views, by the rule of thumb that decides them."""
    parts: defaultdict[str, Turn] = defaultdict(dict)
    for view, chance in turn.items():
        parts[by_the_guide(view)[0]][view] = chance
    return parts


def _turn(deals: Mapping[tuple[Cards, Cards], float], moves: tuple[Move, ...]) -> Turn:
    hands: defaultdict[Cards, float] = defaultdict(float)
    for (own, _), chance in deals.items():
        hands[own] += chance
    table = reduce(advance, moves, Table(starter=Seat(len(moves) % 2)))
    least = _RAREST_HAND * sum(hands.values())
    return {
        View(table, Seat.A, hand, target=DEFAULT_TARGET): chance
        for hand, chance in hands.items()
        if chance >= least
    }
