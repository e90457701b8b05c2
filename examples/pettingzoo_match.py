"""A match in PettingZoo: a random agent against `novice`."""

from random import Random

from elements_game.adapters.pettingzoo import env
from elements_game.bots import make_bot

game, novice, rng = env(target=6, render_mode="ansi"), make_bot("novice"), Random(1)
game.reset(seed=1)
game.action_space("player_0").seed(1)
for agent in game.agent_iter():
    observation, reward, terminated, truncated, _ = game.last()
    if terminated or truncated:
        print(game.render(), f"{agent} gets {reward:+.0f}", sep="\n", end="\n\n")
        game.step(None)
    elif agent == "player_0":
        game.step(game.action_space(agent).sample(observation["action_mask"]))
    else:
        game.step(novice.choose(game.view(agent), rng))
