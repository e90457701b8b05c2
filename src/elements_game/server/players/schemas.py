"""These have moved."""

from elements_game.ratings.schemas import Prompt as Prompt
