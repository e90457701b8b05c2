"""Who wins a round in which both hands lie open and nobody folds."""

from elements_game.engine.game.position import (
    DRAW,
    Position,
    after,
    card_moves,
    knock_wins,
    other_total,
    total,
)
from elements_game.engine.jit.compiled import kernel
from elements_game.engine.jit.vectors import highest_bit


@kernel
def winning_moves(position: Position, hand: int, other_hand: int, most: int) -> int:
    """The set of the mover's card moves that win, up to the first `most` that are found.

    The work triples with each card that is still held, and is about a microsecond for three.
    """
    moves, winning = card_moves(position, hand - position.shed), 0
    while moves and most:
        # High cards decide soonest, and a draw latest.
        plays = moves & ~(1 << DRAW)
        move = highest_bit(plays) if plays else DRAW
        moves ^= 1 << move
        then = after(position, move)
        theirs = total(then, other_hand)
        if theirs <= then.limit and knock_wins(theirs, other_total(then, hand), then.limit):
            continue
        if not winning_moves(then, other_hand, hand, min(most, 1)):
            winning |= 1 << move
            most -= 1
    return winning
