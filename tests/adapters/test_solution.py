import pytest


@pytest.mark.needs_module("pyspiel")
@pytest.mark.parametrize(
    ("deck", "iterations"),
    [(12366, 10), pytest.param(123466, 60, marks=pytest.mark.deep)],
)
def test_openspiel_finds_the_same_exploitability(deck, iterations):
    from open_spiel.python.algorithms.exploitability import exploitability

    from elements_game.adapters.openspiel import BotPolicy, ElementsGame
    from elements_game.engine import Solver

    game = ElementsGame({"deck": deck, "hand_size": 2})
    solver = Solver(game.deck)
    solver.iterate(iterations)
    theirs = exploitability(game, BotPolicy(game, solver))
    assert theirs > 1e-4
    assert solver.exploitability() == pytest.approx(theirs, abs=1e-6, rel=0)
