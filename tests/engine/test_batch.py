from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from elements_game import STANDARD_DECK, Deck, ElementsError, IllegalMoveError, Match, Move, Round
from elements_game.engine import OBSERVATION_FIELDS, RoundBatch, observe, random_rounds
from elements_game.engine.game.batch import hidden_state
from elements_game.engine.game.position import pack, unpack


def hands_of(batch):
    return [tuple(map(unpack, pair)) for pair in hidden_state(batch).hands.tolist()]


def expected_observation(view):
    def counts(cards):
        return [cards.count(value) for value in range(1, 7)]

    def padded(values, length):
        return [*values, *[0] * length][:length]

    table, other = view.table, view.seat.other
    return {
        "dealt": counts(view.dealt),
        "hand": counts(view.hand),
        "opponent_shed": counts(table.shed[other]),
        "total": [view.total],
        "limit": [view.limit],
        "drawn": [sum(table.drawn[view.seat])],
        "opponent_drawn": [sum(table.drawn[other])],
        "pile": padded(view.pile[::-1], 12),
        "moves": padded([move + 1 for move in view.moves], 24),
    }


@pytest.mark.parametrize("deck", [STANDARD_DECK, Deck([1, 1, 2, 3, 3, 6, 6], 3)])
@pytest.mark.parametrize("single", [False, True])
@pytest.mark.parametrize("ending", [1.0, 0.001], ids=["short", "long"])
def test_compiled_rules_equal_the_readable_ones(deck, single, ending):
    rng, batch = np.random.default_rng(1), RoundBatch(24, seed=2, single=single, deck=deck)
    step = batch.reset()
    rounds = [Round.from_hands(*hands, single=single, deck=deck) for hands in hands_of(batch)]
    ended = 0
    for _ in range(80):
        for round_, seen, mask, seat in zip(rounds, *step[:3], strict=True):
            assert seat == round_.turn
            assert tuple(np.flatnonzero(mask)) == round_.legal_moves()
            fields = {name: seen[place].tolist() for name, place in OBSERVATION_FIELDS.items()}
            assert fields == expected_observation(round_.view(seat))
        actions = (rng.random((24, 10)) * step.action_mask * ([1] * 8 + [ending] * 2)).argmax(1)
        step = batch.step(actions)
        for index, hands in enumerate(hands_of(batch)):
            rounds[index] = rounds[index].play(Move(actions[index]))
            outcome, rewards = rounds[index].outcome, [0, 0]
            assert step.done[index] == bool(outcome)
            if outcome:
                rewards[outcome.winner], rewards[outcome.winner.other] = (
                    outcome.points,
                    -outcome.points,
                )
                rounds[index] = Round.from_hands(*hands, single=single, deck=deck)
                ended += 1
            assert step.rewards[index].tolist() == rewards
    assert ended > 24


@given(
    deck=st.sampled_from([STANDARD_DECK, Deck([1, 1, 2, 3, 3, 6, 6], 3)]),
    target=st.sampled_from([1, 6]),
    starter=st.integers(0, 1),
    rng=st.randoms(use_true_random=True),
)
def test_observe_gives_the_row_of_the_batch(deck, target, starter, rng):
    batch = RoundBatch(1, single=target == 1, deck=deck)
    step = batch.reset(seed=rng.getrandbits(32))
    hands = hands_of(batch)[0]
    match = Match(target, deck=deck).deal_hands(hands[starter], hands[1 - starter], starter)
    while not step.done[0]:
        row = observe(match.view(match.turn))
        assert (row.dtype, row.tolist()) == (step.observation.dtype, step.observation[0].tolist())
        legal = match.legal_moves()
        move = rng.choices(legal, [1 if move < Move.KNOCK else 0.05 for move in legal])[0]
        match, step = match.play(move), batch.step([move])


def test_observe_takes_the_longest_round_to_its_end_but_no_large_deck():
    round_ = Round.from_hands([1, 1, 2, 2, 3, 3], [6] * 6)
    for move in ("1 6 1 6 2 6 2 6 3 6 3 6" + " D" * 12).split():
        round_ = round_.play(move)
    row = observe(round_.view(1))
    assert row[OBSERVATION_FIELDS["moves"]].all()
    assert (observe(round_.play("F").view(1)) == row).all()
    with pytest.raises(ElementsError, match="at most 16"):
        observe(Round.from_hands([6] * 7, [6] * 7, deck=Deck([6] * 20, 7)).view(0))


def test_deals_are_as_likely_as_the_deck_makes_them():
    deck, size = Deck([1, 2, 2, 6, 6, 6], 2), 60_000
    seen, ways = Counter(hands_of(RoundBatch(size, seed=0, deck=deck))), deck.deals()
    assert set(seen) == set(ways)
    for deal, count in ways.items():
        assert seen[deal] / size == pytest.approx(count / sum(ways.values()), abs=0.006)


def test_a_seed_gives_the_same_deals_again():
    batch = RoundBatch(50)
    first, later = batch.reset(seed=7).observation, batch.reset().observation
    assert (first == RoundBatch(50).reset(seed=7).observation).all()
    assert (first != later).any()


def test_the_opponents_hand_changes_no_observation():
    steps = []
    for other in ([2, 4, 5, 5, 6, 6], [1, 2, 3, 4, 4, 6]):
        batch = RoundBatch(1)
        hidden_state(batch).hands[0] = pack([1, 2, 3, 6, 6, 6]), pack(other)
        batch.step([Move.P6])
        steps.append([part.tolist() for part in batch.step([Move.DISCARD])])
    assert steps[0] == steps[1]


@pytest.mark.parametrize("actions", [[9, 6], [9, 10], [9, -1], [9], [9.0, 9.0], "ab"])
def test_a_bad_step_changes_nothing(actions):
    batch = RoundBatch(2, seed=0)
    before = hands_of(batch)
    with pytest.raises(IllegalMoveError):
        batch.step(actions)
    assert hands_of(batch) == before


def test_an_empty_batch_and_a_large_deck_are_refused():
    with pytest.raises(ElementsError, match="at least one"):
        RoundBatch(0)
    with pytest.raises(ElementsError, match="at most 16"):
        RoundBatch(1, deck=Deck([6] * 20, 7))


def test_random_rounds_end_like_those_of_a_batch_on_any_number_of_threads():
    points = random_rounds(150_000, seed=3)
    assert (points == random_rounds(150_000, seed=3, threads=2)).all()
    rng, batch = np.random.default_rng(0), RoundBatch(20_000, seed=0)
    step, first = batch.reset(), np.zeros(20_000)
    for _ in range(25):
        step = batch.step((rng.random(step.action_mask.shape) * step.action_mask).argmax(1))
        first = np.where(first == 0, step.rewards[:, 0], first)
    for result in (-2, -1, 1, 2):
        assert np.mean(points == result) == pytest.approx(np.mean(first == result), abs=0.012)
