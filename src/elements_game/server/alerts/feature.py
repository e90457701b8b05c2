"""What alerts add to the server."""

from elements_game.server.alerts.repository import StoredAlerts
from elements_game.server.alerts.routes import alert_routes
from elements_game.server.alerts.service import Alerts, make_sender
from elements_game.server.features import Feature, Host
from elements_game.server.matches.feature import Matches


class Alerting(Feature):
    """`service` is None where the host has not switched alerts on."""

    def __init__(self, host: Host) -> None:
        self.service: Alerts | None = None
        if sender := make_sender(host.settings):
            matches = host.find(Matches).service
            self.service = Alerts(sender, host.database, matches, host.settings, host.clock)
            self.observers = (self.service.notice,)
        self.routers = (alert_routes(self.service, host.rates.lookups),)
        self.of_players = {"alerts": StoredAlerts()}

    async def stop(self) -> None:
        if self.service:
            await self.service.close()
