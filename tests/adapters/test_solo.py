from collections import Counter

import numpy as np
import pytest

from elements_game import Deck, ElementsError, IllegalMoveError, Move, View
from elements_game.adapters.solo import SoloBatch
from elements_game.arena import BotError
from elements_game.bots import make_bot
from elements_game.engine import OBSERVATION_FIELDS, RoundBatch, opponents
from elements_game.engine.game.batch import hidden_state


def view_of(row, **settings):
    hand = np.repeat(range(1, 7), row[OBSERVATION_FIELDS["dealt"]]).tolist()
    moves = [Move(code - 1) for code in row[OBSERVATION_FIELDS["moves"]].tolist() if code]
    return View.from_moves(hand, moves, **settings)


def any_action(rng, step, ending=1.0):
    return (
        rng.random(step.action_mask.shape) * step.action_mask * ([1] * 8 + [ending] * 2)
    ).argmax(1)


class Lowest:
    def __init__(self):
        self.views = []

    def choose(self, view, rng):
        self.views.append(view)
        return np.int64(view.legal_moves()[0])


class Folder:
    def choose(self, view, rng):
        return Move.FOLD


@pytest.mark.parametrize("single", [False, True])
@pytest.mark.parametrize("name", ["novice", "adept"])
def test_a_batched_bot_has_the_policy_of_the_bot_itself(name, single):
    rng, batch, bot = (
        np.random.default_rng(0),
        RoundBatch(40, seed=0, single=single),
        make_bot(name),
    )
    step, rows, differ = batch.reset(), np.arange(1, 40), 0
    for _ in range(30):
        batched = getattr(opponents, f"{name}_chances")(hidden_state(batch), rows)
        for row, chances in zip(step.observation[rows], batched, strict=True):
            policy = bot.policy(view_of(row, target=1 if single else None))
            differ += chances != pytest.approx([policy.get(move, 0) for move in Move], abs=1e-5)
        step = batch.step(any_action(rng, step, ending=0.3))
    # Rounding decides about a move that lies exactly on the margin of `novice`.
    assert differ <= (2 if name == "novice" else 0)


@pytest.mark.parametrize("name", ["random", "novice", "adept"])
def test_the_opponent_replies_by_its_policy_and_either_side_starts(name):
    rng, batch, bot = np.random.default_rng(0), SoloBatch(200, name, seed=1), make_bot(name)
    step, starters, made, expected = batch.reset(), Counter(), Counter(), Counter()
    for _ in range(4):
        for row, mask in zip(step.observation, step.action_mask, strict=True):
            view = view_of(row)
            assert tuple(np.flatnonzero(mask)) == view.legal_moves()
            starters[view.table.starter] += 1
        step = batch.step(any_action(rng, step, ending=0.3))
        for index, row in enumerate(step.observation):
            if moves := view_of(row).moves:
                hands, seat = hidden_state(batch._batch).hands[index], (len(moves) - 1) % 2
                hand = np.repeat(range(1, 7), list(int(hands[seat]).to_bytes(6, "little")))
                policy = bot.policy(View.from_moves(hand.tolist(), moves[:-1]))
                assert policy.get(moves[-1])
                # The round goes on, so the reply was neither a knock nor a fold.
                going_on = {move: p for move, p in policy.items() if move < Move.KNOCK}
                expected.update({move: p / sum(going_on.values()) for move, p in going_on.items()})
                made[moves[-1]] += 1
    assert all(abs(made[move] - count) < 4 * count**0.5 + 1 for move, count in expected.items())
    assert min(starters.values()) > 280


def test_the_agent_gets_its_own_points_in_either_seat():
    batch = SoloBatch(50, Lowest(), seed=0)
    assert not batch.reset().done.any()
    step = batch.step([Move.FOLD] * 50)
    assert step.done.all()
    assert step.reward.tolist() == [-1] * 50


def test_a_reply_pays_in_the_same_step_and_an_opening_fold_pays_nothing():
    batch = SoloBatch(50, Folder(), seed=0)
    step = batch.reset()
    assert not step.reward.any()
    assert not step.observation[:, OBSERVATION_FIELDS["moves"]].any()
    step = batch.step(step.action_mask.argmax(1))
    assert (step.done.all(), step.reward.tolist()) == (True, [1] * 50)


@pytest.mark.parametrize("name", ["random", "novice"])
def test_a_seed_gives_the_same_run_again_also_on_a_small_deck(name):
    def run(batch, seed):
        step, seen = batch.reset(seed), []
        for _ in range(10):
            step = batch.step(step.action_mask.argmax(1))
            seen.append([part.tolist() for part in step])
        return seen

    batch = SoloBatch(8, name, deck=Deck([1, 2, 3, 4, 6, 6], 2), single=True)
    assert run(batch, 1) == run(batch, 1) != run(batch, 2)


def test_an_own_opponent_is_told_of_the_single_round():
    bot = Lowest()
    SoloBatch(20, bot, seed=0, single=True).reset()
    assert {view.target for view in bot.views} == {1}


@pytest.mark.parametrize("action", [-1, Move.KNOCK])
def test_a_bad_step_changes_nothing(action):
    one, other = SoloBatch(4, seed=0), SoloBatch(4, seed=0)
    actions = one.reset().action_mask.argmax(1)
    other.reset()
    with pytest.raises(IllegalMoveError):
        one.step([*actions[:3], action])
    assert (one.step(actions).observation == other.step(actions).observation).all()


def test_the_agent_never_moves_for_an_opponent_that_failed():
    class Crashing:
        def choose(self, view, rng):
            return 1 / 0

    batch = SoloBatch(20, Crashing(), seed=0)
    with pytest.raises(BotError, match="ZeroDivisionError"):
        batch.reset()
    with pytest.raises(IllegalMoveError, match="reset"):
        batch.step([Move.FOLD] * 20)


def test_an_unknown_opponent_is_refused():
    with pytest.raises(ElementsError, match="novice"):
        SoloBatch(4, "nobody")
