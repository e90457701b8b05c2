"""Solve a tiny deck with OpenSpiel's CFR+, and see how exploitable `novice` is on it."""

import pyspiel
from open_spiel.python.algorithms.exploitability import exploitability

from elements_game.adapters.openspiel import BotPolicy

game = pyspiel.load_game("python_elements(deck=12346,hand_size=1)")
solver = pyspiel.CFRPlusSolver(game)
for _ in range(30):
    solver.evaluate_and_update_policy()

print(f"CFR+: {pyspiel.exploitability(game, solver.average_policy()):.3f}")
print(f"novice: {exploitability(game, BotPolicy(game, 'novice')):.3f}")
