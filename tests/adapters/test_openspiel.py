import copy
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest

from elements_game import DealError, ElementsError, IllegalMoveError, Move, View, parse_moves
from elements_game.adapters import observe

SMALL = "python_elements(deck=123466,hand_size=2)"
TINY_MATCH = "python_elements(deck=126,hand_size=1,target=2)"
GAMES = ["python_elements", "python_elements(target=1)", "python_elements(target=3)", SMALL]


@pytest.fixture
def pyspiel(need):
    return need.module("pyspiel")


@pytest.fixture(autouse=True)
def adapter(need, pyspiel):
    return need.module("elements_game.adapters.openspiel")


def played(game, *rounds):
    """The state after rounds that are written as `123666 245566 P6 F`."""
    state = game.new_initial_state()
    for text in rounds:
        words = text.split()
        for hand in words[:2]:
            state.apply_action(game.hands.index(tuple(map(int, hand))))
        for move in parse_moves(" ".join(words[2:])):
            state.apply_action(move)
    return state


def knowledge(state, player):
    return (
        state.information_state_string(player),
        state.information_state_tensor(player),
        state.observation_string(player),
        state.observation_tensor(player),
    )


def walk(state):
    yield state
    for action in state.legal_actions():
        yield from walk(state.child(action))


@pytest.mark.parametrize("name", [*GAMES, "python_elements(copies=11112,hand_size=3)"])
def test_openspiels_own_test_passes(pyspiel, name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=8, serialize=True, verbose=False)


def test_the_default_is_one_round_for_points(pyspiel):
    game = pyspiel.load_game("python_elements")
    assert len(game.new_initial_state().chance_outcomes()) == 192
    assert played(game, "123666 245566 F").returns() == [-1, 1]
    assert played(game, "123666 245566 6 6 6 6 K").returns() == [-2, 2]
    assert played(game, "123666 245566 6").information_state_string() == "p1 hand:245566 moves:P6"


def test_a_match_goes_on_with_the_scorer_and_pays_at_the_end(pyspiel):
    game = pyspiel.load_game("python_elements(target=2)")
    state = played(game, "123666 245566 F", "123666 245566")
    assert (state.current_player(), state.returns(), state.view(1).score) == (1, [0, 0], (0, 1))
    assert played(game, "123666 245566 F", "123666 245566 6 F").returns() == [-1, 1]


def test_chance_deals_by_the_decks_odds(pyspiel):
    game = pyspiel.load_game(SMALL)
    root, deals = game.new_initial_state(), game.deck.deals()
    found = {
        (game.hands[first], game.hands[second]): p * q
        for first, p in root.chance_outcomes()
        for second, q in root.child(first).chance_outcomes()
    }
    assert found == pytest.approx({deal: ways / 90 for deal, ways in deals.items()})


def test_a_card_dealt_twice_and_an_illegal_move_are_refused(pyspiel):
    game = pyspiel.load_game("python_elements")
    with pytest.raises(DealError):
        played(game, "112233 144556")
    with pytest.raises(DealError):
        game.new_initial_state().apply_action(-2)
    state = played(game, "123666 245566")
    for action in (Move.P4, Move.KNOCK, 10, -2):
        with pytest.raises(IllegalMoveError):
            state.apply_action(action)
    assert len(state.history()) == 2
    with pytest.raises(IllegalMoveError):
        played(game, "123666 245566 F F")


@pytest.mark.parametrize(
    "params",
    [{"deck": 127}, {"deck": 1234}, {"target": 31}, {"copies": -1}, {"deck": 12, "copies": 11}],
    ids=str,
)
def test_bad_parameters_are_refused(pyspiel, params):
    with pytest.raises(ElementsError):
        pyspiel.load_game("python_elements", params)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_games_and_states_unpickle_with_their_parameters(pyspiel, name, clone):
    game = pyspiel.load_game(name)
    twin = clone(game)
    assert (twin.deck, twin.target, str(twin)) == (game.deck, game.target, str(game))
    state = twin.new_initial_state()
    for _ in range(3):
        state.apply_action(state.legal_actions()[0])
        again = clone(state)
        assert (again.history(), knowledge(again, 0)) == (state.history(), knowledge(state, 0))
        state = again


def test_hidden_cards_change_no_string_tensor_or_policy(pyspiel, adapter):
    game = pyspiel.load_game("python_elements(target=6)")
    one = played(game, "123666 245566 6 F", "123666 245566 1 6 3")
    other = played(game, "113346 245566 6 F", "113346 245566 1 6 3")
    assert knowledge(one, 1) == knowledge(other, 1)
    assert all(a != b for a, b in zip(knowledge(one, 0), knowledge(other, 0), strict=True))
    assert adapter.BotPolicy(game, "novice")(one) == adapter.BotPolicy(game, "novice")(other)


def test_strings_and_tensors_have_perfect_recall(pyspiel):
    """They match one to one with what a player has seen, kept here step by step."""
    game, rng, found = pyspiel.load_game(TINY_MATCH), Random(0), set()
    for _ in range(250):
        state, seen, deals = game.new_initial_state(), ((), ()), 0
        while not state.is_terminal():
            action, chance = rng.choice(state.legal_actions()), state.is_chance_node()
            state.apply_action(action)
            shown = not chance and action == Move.KNOCK
            shown = shown and state._story.rounds[-1].outcome.hands
            seen = tuple(
                log if chance and deals % 2 != player else (*log, (action, shown))
                for player, log in enumerate(seen)
            )
            deals += chance
            for player in (0, 1):
                tensor = bytes(map(int, state.information_state_tensor(player)))
                found.add(((player, seen[player]), state.information_state_string(player), tensor))
    assert [len(set(column)) for column in zip(*found, strict=True)] == [len(found)] * 3


def test_a_small_deck_has_the_known_number_of_information_sets(pyspiel):
    states = walk(pyspiel.load_game(SMALL).new_initial_state())
    found = {state.information_state_string() for state in states if state.is_player_node()}
    assert len(found) == 10_141


@pytest.mark.parametrize("recall", [False, True])
def test_factored_observations_show_only_what_is_asked(pyspiel, recall):
    game = pyspiel.load_game("python_elements(target=6)")
    state = played(game, "123666 245566 6 F", "113346 245566 1")

    def seen(public, private, player):
        kind = pyspiel.IIGObservationType(public, recall, getattr(pyspiel.PrivateInfoType, private))
        observer = game.make_py_observer(kind)
        observer.set_from(state, player)
        return observer.string_from(state, player).split(" | ")[-1], observer.tensor.tolist()

    assert seen(True, "NONE", 0) == seen(True, "NONE", 1)
    assert seen(True, "NONE", 0)[0] == "score:1,0 starter:0 moves:P1"
    assert seen(False, "SINGLE_PLAYER", 1)[0].endswith("hand:245566")
    text, tensor = seen(False, "ALL_PLAYERS", 0)
    assert (text, sum(tensor)) == ("hand:113346,245566", 12 * (1 + recall))


@pytest.mark.parametrize("name", GAMES[:3])
def test_resampling_keeps_what_the_player_knows(pyspiel, name):
    game, rng, changed = pyspiel.load_game(name), Random(0), 0
    for _ in range(4):
        state = game.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()
            state.apply_action(rng.choice(actions))
            for player in (0, 1):
                other = state.resample_from_infostate(player, rng.random)
                assert knowledge(other, player) == knowledge(state, player)
                assert len(other.history()) == len(state.history())
                changed += str(other) != str(state)
    assert changed > 10


def test_resampling_follows_the_odds_and_ignores_the_true_hand(pyspiel):
    game = pyspiel.load_game("python_elements(deck=1123466,hand_size=2)")
    points = [(index + 0.5) / 70 for index in range(70)]
    for true_hand in ("16", "66"):
        state = played(game, f"{true_hand} 34 6")
        hands = Counter(str(state.resample_from_infostate(1, lambda p=p: p))[:2] for p in points)
        assert hands == {"16": 40, "26": 20, "66": 10}


def test_a_bot_with_only_choose_is_a_fixed_policy(pyspiel, adapter):
    class Dice:
        def choose(self, view, rng):
            return rng.choice(view.legal_moves())

    game = pyspiel.load_game("python_elements")
    state, policy = played(game, "123666 245566"), adapter.BotPolicy(game, Dice())
    assert list(policy(state)) == state.legal_actions()
    assert sorted(policy(state).values()) == [0, 0, 0, 0, 0, 1]
    assert all(policy(state) == policy(state) for _ in range(5))


def test_our_bot_plays_against_ismcts(pyspiel, adapter, need):
    algorithms = "open_spiel.python.algorithms"
    game, rng = pyspiel.load_game("python_elements(target=2)"), np.random.RandomState(0)
    rollouts = need.module(f"{algorithms}.mcts").RandomRolloutEvaluator(1, rng)
    bots = [
        need.module("open_spiel.python.bots.policy").PolicyBot(
            0, rng, adapter.BotPolicy(game, "novice")
        ),
        need.module(f"{algorithms}.ismcts").ISMCTSBot(game, rollouts, 2.0, 15, random_state=rng),
    ]
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    assert sorted(state.returns()) == [-1, 1]


@pytest.mark.parametrize("moves", ["", "P4", "P6 P4 D X"])
def test_a_view_becomes_a_state(adapter, moves):
    view = View.from_moves([1, 2, 3, 6, 6, 6], moves, target=6, score=(3, 4))
    state = adapter.state_from(view, Random(0))
    seen = state.view(state.current_player())
    assert (seen.dealt, seen.moves, seen.legal_moves()) == (
        view.dealt,
        view.moves,
        view.legal_moves(),
    )


@pytest.mark.parametrize("opening_fold", [False, True])
def test_openspiels_q_learners_run(pyspiel, need, opening_fold):
    """Their usual loop without the opening fold, and the manual's loop with it."""
    name = "python_elements" if opening_fold else "python_elements(opening_fold=false)"
    env = need.module("open_spiel.python.rl_environment").Environment(pyspiel.load_game(name))
    learner = need.module("open_spiel.python.algorithms.tabular_qlearner").QLearner
    agents, alone = [learner(player, num_actions=10) for player in (0, 1)], 0
    env.seed(0)
    np.random.seed(0)
    for _ in range(100):
        step, moved = env.reset(), set()
        while not step.last():
            agent = agents[step.observations["current_player"]]
            moved.add(agent)
            step = env.step([agent.step(step).action])
        for agent in moved if opening_fold else agents:
            agent.step(step)
        alone += len(moved) == 1
    assert bool(alone) == opening_fold
    assert all(agent.loss is not None for agent in agents)


def test_only_the_opening_fold_is_left_out(pyspiel, adapter):
    class Folder:
        def choose(self, view, rng):
            return np.int64(9)

    game = pyspiel.load_game("python_elements(opening_fold=false)")
    pyspiel.random_sim_test(game, num_sims=4, serialize=True, verbose=False)
    state = pickle.loads(pickle.dumps(played(game, "123666 245566")))
    with pytest.raises(IllegalMoveError, match="opening_fold"):
        state.apply_action(9)
    for bot in "random", Folder():
        assert adapter.BotPolicy(game, bot)(state) == pytest.approx(
            dict.fromkeys([0, 1, 2, 5, 7], 0.2)
        )
    assert adapter.BotPolicy(game, Folder())(state.child(5))[9] == 1


@pytest.mark.parametrize("name", GAMES)
def test_observe_gives_the_observation_tensor(pyspiel, adapter, name):
    game, rng = pyspiel.load_game(name), Random(0)
    for _ in range(5):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_player_node():
                view = state.view(state.current_player())
                assert observe(view).tolist() == state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))


def test_a_view_from_either_seat_gives_an_agent_the_tensor_that_it_knows(pyspiel, adapter):
    state = played(pyspiel.load_game("python_elements"), "123666 245566 6")
    view = View.from_moves([2, 4, 5, 5, 6, 6], "6", target=6)
    tensor = adapter.state_from(view, Random(0)).information_state_tensor()
    assert tensor == state.information_state_tensor()
