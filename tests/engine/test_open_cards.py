from random import Random

from elements_game import Move, Round
from elements_game.engine.game.open_cards import winning_moves
from elements_game.engine.game.position import pack, position_after


def card_moves(round_):
    return [move for move in round_.legal_moves() if move < Move.KNOCK]


def mover_wins(round_):
    if Move.KNOCK in round_.legal_moves() and round_.play("K").outcome.winner == round_.turn:
        return True
    return any(not mover_wins(round_.play(move)) for move in card_moves(round_))


def test_open_card_results_agree_with_the_readable_rules():
    rng, counts = Random(2), set()
    for _ in range(60):
        round_ = Round.deal(rng)
        while len(round_.hand(0) + round_.hand(1)) > 4 and card_moves(round_):
            round_ = round_.play(rng.choice(card_moves(round_)))
        hands = pack(round_.dealt[round_.turn]), pack(round_.dealt[round_.turn.other])
        expected = [move for move in card_moves(round_) if not mover_wins(round_.play(move))]
        found = winning_moves(position_after(round_.moves), *hands, 8)
        assert found == sum(1 << move for move in expected)
        counts.add(len(expected))
    assert counts >= {0, 1, 2}
