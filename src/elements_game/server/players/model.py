"""These have moved."""

from elements_game.ratings.model import Anchors as Anchors
from elements_game.ratings.model import Player as Player
