"""These have moved."""

from elements_game.server.live.names import CLUB_TOPIC as CLUB_TOPIC
from elements_game.server.live.names import club_topic as club_topic
from elements_game.server.live.names import player_topic as player_topic
from elements_game.server.live.names import topic_of as topic_of
from elements_game.table.match import ID_PATTERN as ID_PATTERN
from elements_game.table.match import OnlineMatch as OnlineMatch
from elements_game.table.match import Rematch as Rematch
from elements_game.table.match import Terms as Terms
from elements_game.table.match import new_id as new_id
