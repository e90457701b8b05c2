"""These have moved."""

import unicodedata as unicodedata

from elements_game.table.occupants import Bot as Bot
from elements_game.table.occupants import Person as Person
from elements_game.table.occupants import hash_token as hash_token
from elements_game.table.occupants import tidy_name as tidy_name
