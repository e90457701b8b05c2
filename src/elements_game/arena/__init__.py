"""Measure one bot against another, on paired deals with seats swapped."""

from elements_game.arena.contest import Result, measure
from elements_game.arena.interval import Estimate
from elements_game.arena.pairs import Forfeit
from elements_game.bots.outside import BotError

__all__ = ["BotError", "Estimate", "Forfeit", "Result", "measure"]
