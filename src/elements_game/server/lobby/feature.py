"""What Play anyone adds to the server."""

from elements_game.server.features import Chore, Feature, Host
from elements_game.server.http.limits import Rate
from elements_game.server.lobby.repository import StoredRequests
from elements_game.server.lobby.routes import lobby_routes
from elements_game.server.lobby.service import LobbyService
from elements_game.server.matches.feature import Matches


class Lobby(Feature):
    """Switched off, it still clears away the requests that were left."""

    def __init__(self, host: Host) -> None:
        settings, matches = host.settings, host.find(Matches)
        self.service = LobbyService(matches.repository, matches.service, matches.uptime.now)
        rate = Rate(settings.lobby_requests_per_minute, 60, "server.too_many_requests", host.clock)

        self.routers = (lobby_routes(self.service, settings.lobby, rate, host.rates.new_matches),)
        self.attendants = (self.service.notice,)
        self.of_players = {"lobby": StoredRequests()}
        self.chores = (Chore(self.service.sweep, settings.sweep_seconds),)
