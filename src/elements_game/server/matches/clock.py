"""These have moved."""

from elements_game.table.clock import Moment as Moment
