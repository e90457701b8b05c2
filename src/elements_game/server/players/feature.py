"""What players add to the server."""

from functools import partial

from elements_game.ratings.model import anchors_beside
from elements_game.server.features import Chore, Feature, Host
from elements_game.server.http.credentials import PlayerCookie
from elements_game.server.matches.access import Access
from elements_game.server.matches.feature import Matches
from elements_game.server.players.routes import history_routes, identity_routes, stake_routes
from elements_game.server.players.scoring import count_result
from elements_game.server.players.service import PlayerService
from elements_game.server.players.views import PlayerViews

_SWEEPS_BETWEEN_EXPIRIES = 300


class Players(Feature):
    def __init__(self, host: Host) -> None:
        settings, matches = host.settings, host.find(Matches)
        idle_seconds = settings.idle_player_days * 86_400
        self.service = PlayerService(matches.repository, matches.service, host.clock, idle_seconds)
        self.anchors = anchors_beside(settings.bots)
        cookie = PlayerCookie(host.database.site_id)
        self.access = Access(matches.service, cookie, self.service.identify)
        self.views = PlayerViews(
            host.database, self.service, matches.service, matches.views, self.anchors, host.clock
        )

        self.routers = (
            identity_routes(self.service, self.views, cookie, host.rates),
            history_routes(self.service, self.views, host.streams, host.rates),
            stake_routes(self.views),
        )
        self.finishers = (partial(count_result, self.anchors),)
        self.chores = (
            Chore(self.service.remove_idle, _SWEEPS_BETWEEN_EXPIRIES * settings.sweep_seconds),
        )
