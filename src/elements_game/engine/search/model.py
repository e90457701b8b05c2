"""The modelled opponent: policy networks, with the critic for what follows the leaves."""

from typing import NamedTuple

from elements_game.engine.game.position import FOLD, KNOCK, read_position
from elements_game.engine.game.tree import Tree, deals_of, mover_stakes
from elements_game.engine.jit.chances import best_of, normalised, softmax, without_rare
from elements_game.engine.jit.compiled import float32, inline, kernel
from elements_game.engine.jit.vectors import ROW, full, lane_sum, load, row, set_row, where
from elements_game.engine.nets.belief_network import hand_inputs
from elements_game.engine.nets.deal_features import FEATURE_SCALE
from elements_game.engine.nets.features import OTHER, TABLE
from elements_game.engine.nets.network import RAREST_PLAYED, considered_moves, embed, outputs
from elements_game.engine.search.leaves import Evaluator
from elements_game.engine.solver.mirror import Solution

_LEAST_MODEL_REACH = 1e-12  # Keeps products of chances clear of the slow, denormal floats.


class Model(NamedTuple):
    """The mean of so many policy networks: that of `adept`, and then its rivals.

    Their logits are multiplied by `sharpness`, and moves rarer than `rarest` are left out.
    """

    networks: int
    sharpness: float
    rarest: float


ADEPT = Model(networks=1, sharpness=1.0, rarest=RAREST_PLAYED)


@kernel
def follow_model(
    tree: Tree, solution: Solution, evaluator: Evaluator, model: Model, first: int
) -> None:
    """Follow the modelled opponent into the nodes from `first` on, and value them by the critic."""
    for index in range(first, tree.used[0].nodes):
        node = tree.nodes[index]
        parent = tree.nodes[node.parent]
        for slot in range(node.slots[1], node.slots[1] + node.hands[1] * (index > 0)):
            above = tree.slots[slot].above
            reach = solution.hands[parent.slots[1] + above].model_reach
            reach *= (
                solution.prior[parent.choices + above, node.move] if parent.seat else float32(1)
            )
            solution.hands[slot].model_reach = reach * (reach > _LEAST_MODEL_REACH)
        if node.seat:
            _set_prior(tree, solution, evaluator, model, index)
            _meet_moving_model(tree, solution, evaluator, index)
        else:
            _meet_waiting_model(tree, solution, evaluator, index)


@inline
def _set_prior(
    tree: Tree, solution: Solution, evaluator: Evaluator, model: Model, index: int
) -> None:
    node, nets, (fields, units, _) = tree.nodes[index], evaluator.nets, evaluator.scratch
    position, stakes = read_position(node.position), mover_stakes(tree, 1)
    hand_inputs(tree, index, nets.counting, fields, evaluator.inputs)
    for place in range(node.hands[1]):
        hand, choice = tree.slots[node.slots[1] + place].hand, node.choices + place
        moves = considered_moves(nets.counting, position, hand, stakes) & tree.choices[choice].legal
        prior = full(0.0)
        for network in range(model.networks):
            weights = nets.models[network]
            logits = outputs(weights, embed(weights, evaluator.inputs[place], TABLE, OTHER), units)
            prior += softmax(logits * model.sharpness, moves or tree.choices[choice].legal)
        set_row(solution.prior, choice, without_rare(normalised(prior), model.rarest))


@inline
def _meet_moving_model(tree: Tree, solution: Solution, evaluator: Evaluator, index: int) -> None:
    node = tree.nodes[index]
    own = solution.hands[node.slots[0] :][: node.hands[0]]
    for place in range(node.hands[1]):
        choice, reach = node.choices + place, solution.hands[node.slots[1] + place].model_reach
        prior = row(solution.prior, choice) * (-1 / FEATURE_SCALE)
        for deal in deals_of(tree, choice):
            hand, chance = own[tree.deals[deal].other], tree.deals[deal].weight * reach
            values = load(evaluator.features[deal], 0, ROW) * prior
            hand.model_mass += chance
            hand.model_value += chance * lane_sum(values)
            hand.model_terminal += chance * lane_sum(where(1 << KNOCK | 1 << FOLD, values, 0.0))
    for hand in own:
        if hand.model_mass > 0:
            hand.model_value /= hand.model_mass
            hand.model_terminal /= hand.model_mass


@inline
def _meet_waiting_model(tree: Tree, solution: Solution, evaluator: Evaluator, index: int) -> None:
    node = tree.nodes[index]
    for place in range(node.hands[0]):
        choice, hand = node.choices + place, solution.hands[node.slots[0] + place]
        values = full(0.0)
        for deal in deals_of(tree, choice):
            pair = tree.deals[deal]
            chance = pair.weight * solution.hands[node.slots[1] + pair.other].model_reach
            values += load(evaluator.features[deal], 0, ROW) * chance
            hand.model_mass += chance
        if hand.model_mass > 0:
            values *= float32(1 / FEATURE_SCALE) / hand.model_mass
            hand.model_value = best_of(values, tree.choices[choice].legal)
            hand.model_terminal = best_of(values, 1 << KNOCK)
            set_row(solution.last_q, choice, values)
