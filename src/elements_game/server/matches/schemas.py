"""These have moved."""

from elements_game.table.requests import MoveSeconds as MoveSeconds
