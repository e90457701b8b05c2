"""What is known of each deal of a node, whatever the players believe. All is the mover's payoff."""

from elements_game.engine.game.open_cards import winning_moves
from elements_game.engine.game.position import (
    CARD_MOVES,
    FOLD,
    KNOCK,
    MOVES,
    added_to_limit,
    card_count,
    card_moves,
    knock_wins,
    other_total,
    read_position,
    taken_from_total,
    total,
)
from elements_game.engine.game.stakes import with_endings
from elements_game.engine.game.tree import Tree, deals_of, mover_stakes
from elements_game.engine.jit.chances import best_of
from elements_game.engine.jit.compiled import Array, float32, kernel
from elements_game.engine.jit.vectors import full, load_whole, positive_bits, store, where
from elements_game.engine.nets import features
from elements_game.engine.nets.features import FIELDS, HAND, OTHER, PAIR, TABLE
from elements_game.engine.nets.network import WIDE, Networks, Scratch, embed, outputs
from elements_game.rules.cards import STANDARD_DECK

# A deal's row begins with the critic's value of each move. These are where its other parts begin.
BEST = MOVES  # The best of those values.
CLOSE_TOTALS = 11  # Whether their total is at least mine plus each of _CLOSE.
THEIR_KNOCK = 16  # The result of their knock after each card move, or 0 if they may not.
OPEN_CARDS = 24  # The result of each card move if both hands lay open, or 0 if that is not known.
FAR_TOTALS = 32  # As for the close totals, with _FAR.
DEAL_FEATURES = 40
FEATURE_SCALE = 126  # Features are bytes. An even scale keeps a fold for points exact.

_CLOSE, _FAR = (-2, -1, 0, 1, 2), (-6, -5, -4, -3, 3, 4, 5, 6)
# With more cards in the two hands, the open-card results would cost more than all the rest.
_MOST_OPEN = 4
_DEALT = 2 * STANDARD_DECK.hand_size
_HALF = FEATURE_SCALE // 2


@kernel
def describe_deals(tree: Tree, index: int, nets: Networks, work: Scratch, rows: Array) -> None:
    """Write a row of features for each of the node's deals."""
    node, (fields, units, other_units) = tree.nodes[index], work
    position, stakes = read_position(node.position), mover_stakes(tree, node.seat)
    others = tree.slots[node.slots[1 - node.seat] :]
    held = _DEALT - card_count(position.shed) - card_count(position.other_shed)
    features.table_fields(fields, position, stakes)
    table_units = embed(nets.critic, fields, TABLE, HAND)
    for other in range(node.hands[1 - node.seat]):
        features.other_fields(fields, nets.counting, position, others[other].hand)
        store(other_units[other], 0, table_units + embed(nets.critic, fields, OTHER, PAIR))

    for place in range(node.hands[node.seat]):
        hand, choice = tree.slots[node.slots[node.seat] + place].hand, node.choices + place
        moves, legal = card_moves(position, hand - position.shed), tree.choices[choice].legal
        features.hand_fields(fields, nets.counting, position, hand)
        own_units, mine = embed(nets.critic, fields, HAND, OTHER), total(position, hand)
        moves &= legal
        for deal in deals_of(tree, choice):
            other, out = tree.deals[deal].other, rows[deal]
            theirs, values = other_total(position, others[other].hand), full(0.0)
            if moves:
                features.pair_fields(fields, mine, theirs)
                first = own_units + load_whole(other_units[other], 0, WIDE)
                first += embed(nets.critic, fields, PAIR, FIELDS)
                values = outputs(nets.critic, first, units)
            values = with_endings(values, float32(tree.deals[deal].knock), stakes)
            values = where(1 << BEST, full(best_of(values, legal)), values)
            values = where(moves | legal & 1 << KNOCK | 1 << FOLD | 1 << BEST, values, 0.0)
            values *= float(FEATURE_SCALE)
            store(out, 0, values + where(positive_bits(values), full(0.5), -0.5))

            solved = moves if held <= _MOST_OPEN else 0
            most = CARD_MOVES if solved else 0
            winning = winning_moves(position, hand, others[other].hand, most)
            for move in range(CARD_MOVES):
                limit = position.limit + added_to_limit(position, move)
                beaten = knock_wins(theirs, mine - taken_from_total(position, move), limit)
                knocks = moves >> move & 1 & (theirs <= limit)
                out[THEIR_KNOCK + move] = knocks * (1 - 2 * beaten) * FEATURE_SCALE
                result = 2 * (winning >> move & 1) - 1
                out[OPEN_CARDS + move] = (solved >> move & 1) * result * FEATURE_SCALE
            for lane, lead in enumerate(_CLOSE):
                out[CLOSE_TOTALS + lane] = (theirs - mine >= lead) * FEATURE_SCALE - _HALF
            for lane, lead in enumerate(_FAR):
                out[FAR_TOTALS + lane] = (theirs - mine >= lead) * FEATURE_SCALE - _HALF
