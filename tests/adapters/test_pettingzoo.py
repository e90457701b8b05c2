import copy
import pickle
from functools import partial

import numpy as np
import pytest

from elements_game import Deck, ElementsError, IllegalMoveError, Move
from elements_game.adapters import observe

HANDS = [1, 2, 3, 6, 6, 6], [2, 4, 5, 5, 6, 6]
SETTINGS = [{}, {"target": 1}, {"target": 6}, {"deck": Deck([1, 2, 3, 4, 6, 6], 2)}]


@pytest.fixture
def env(need):
    need.module("pettingzoo")
    return need.module("elements_game.adapters.pettingzoo").env


def dealt(env, hands=HANDS, **settings):
    game = env(**settings)
    game.reset(seed=0, options={"hands": hands, "starter": 0})
    return game


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("settings", SETTINGS, ids=["round", "single", "match", "small"])
def test_pettingzoos_own_tests_pass(env, need, settings):
    suite = need.module("pettingzoo.test")
    suite.api_test(env(**settings), num_cycles=200)
    suite.seed_test(partial(env, **settings), num_cycles=100)
    suite.render_test(partial(env, **settings))


def test_only_the_mover_has_a_mask(env):
    game = dealt(env)
    assert game.observe("player_0")["action_mask"].tolist() == [1, 1, 1, 0, 0, 1, 0, 1, 0, 1]
    assert not game.observe("player_1")["action_mask"].any()
    game.step(Move.FOLD)
    assert not any(game.observe(agent)["action_mask"].any() for agent in game.agents)


def test_a_round_pays_its_points_and_a_match_pays_at_the_end(env):
    game = dealt(env)
    for move in (Move.P6, Move.P6, Move.P6, Move.P6, Move.KNOCK):
        game.step(move)
    assert game.rewards == {"player_0": -2, "player_1": 2}
    game = dealt(env, target=2)
    game.step(Move.FOLD)
    assert (game.agent_selection, game.last()[1:3]) == ("player_1", (0, False))
    game.step(game.view("player_1").legal_moves()[0])
    game.step(Move.FOLD)
    assert game.rewards == {"player_0": -1, "player_1": 1}
    assert all(game.terminations.values())


def test_a_seeded_reset_keeps_the_settings_and_repeats_the_deals(env):
    game = env(target=3, deck=Deck([1, 2, 3, 4, 5, 6, 6], 2))

    def deals(seed):
        game.reset(seed=seed)
        views = []
        while not game.terminations["player_0"]:
            views.append(game.view("player_0"))
            game.step(Move.FOLD)
        return views

    first = deals(7), deals(None)
    assert (deals(np.int64(7)), deals(None)) == first
    assert first[0] != first[1]
    assert {(view.target, len(view.dealt)) for view in first[0]} == {(3, 2)}


def test_hidden_cards_change_no_observation_and_no_picture(env):
    seen = []
    for hidden in HANDS[0], [3, 3, 4, 6, 6, 6]:
        game = dealt(env, (hidden, HANDS[1]), render_mode="ansi")
        for move in (Move.P6, Move.DRAW, Move.FOLD):
            game.step(move)
        seen.append((game.observe("player_1")["observation"].tolist(), game.render()))
    assert seen[0] == seen[1]
    assert seen[0][1].splitlines() == [
        "player_0  hand ? ? ? ? ?  drawn -",
        "pile      -  limit 0",
        "player_1  hand 2 4 5 5 6 6  drawn 6  total 34",
        "moves     P6 D F",
        "player_1 scores 1",
    ]


@pytest.mark.parametrize("action", [Move.KNOCK, 10, -1, None, 1.0, "P1"], ids=repr)
def test_a_bad_action_raises_and_changes_nothing(env, action):
    game = dealt(env)
    before = game.view("player_0")
    with pytest.raises(IllegalMoveError):
        game.step(action)
    assert (game.view("player_0"), game.agent_selection) == (before, "player_0")


def test_bad_settings_impossible_hands_and_an_early_step_are_refused(env):
    for mistake in (
        lambda: env(target=0),
        lambda: env(render_mode="rgb_array"),
        lambda: env().step(0),
        lambda: env().last(),
        lambda: dealt(env, ([1, 1, 2, 2, 3, 3], [1, 4, 4, 5, 5, 6])),
    ):
        with pytest.raises(ElementsError):
            mistake()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_plays_on_like_the_original(env, clone):
    game = dealt(env, target=6)
    twin = clone(game)
    for each in game, twin:
        each.step(Move.FOLD)
    assert np.array_equal(game.last()[0]["observation"], twin.last()[0]["observation"])


@pytest.mark.parametrize("target", [None, 3])
def test_observe_gives_the_vector_from_a_view(env, target):
    table = env(target=target)
    table.reset(seed=1)
    for agent in table.agent_iter():
        seen, _, terminated, *_ = table.last()
        view, vector = table.view(agent), seen["observation"].tolist()
        assert observe(view).tolist() == vector
        assert observe(view, score=False).tolist() == vector[:588]
        table.step(None if terminated else seen["action_mask"].argmax())
