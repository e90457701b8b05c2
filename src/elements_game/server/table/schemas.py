"""These have moved."""

from elements_game.table.schemas import Status as Status
