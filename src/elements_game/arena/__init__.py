"""Measure bots against each other, on paired deals with seats swapped."""

from elements_game.arena.contest import measure, round_robin
from elements_game.arena.exploiting import Exploitation, exploit
from elements_game.arena.interval import Estimate
from elements_game.arena.pairs import Forfeit
from elements_game.arena.results import Endings, Result, Standings
from elements_game.bots.faults import BotError

__all__ = [
    "BotError",
    "Endings",
    "Estimate",
    "Exploitation",
    "Forfeit",
    "Result",
    "Standings",
    "exploit",
    "measure",
    "round_robin",
]
