"""Importing this registers the OpenSpiel game `python_elements`."""

import pyspiel

from elements_game.adapters.openspiel.game import GAME_TYPE, ElementsGame, ElementsState
from elements_game.adapters.openspiel.observer import Observer
from elements_game.adapters.openspiel.policy import BotPolicy, state_from

__all__ = ["BotPolicy", "ElementsGame", "ElementsState", "Observer", "state_from"]

pyspiel.register_game(GAME_TYPE, ElementsGame)
