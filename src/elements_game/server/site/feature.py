"""What the site adds to the server."""

from elements_game.server.bots.feature import Bots
from elements_game.server.features import Feature, Host
from elements_game.server.site.routes import site_routes


class Site(Feature):
    def __init__(self, host: Host) -> None:
        bots, lookups = host.find(Bots).roster.names, host.rates.lookups
        self.routers = (site_routes(host.settings, host.database, lookups, bots, host.warm_up),)
