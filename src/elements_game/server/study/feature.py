"""What studying adds to the server."""

from elements_game.server.features import Feature, Host
from elements_game.server.matches.feature import Matches
from elements_game.server.study.repository import KeptReviews
from elements_game.server.study.routes import study_routes
from elements_game.server.study.service import StudyService


class Study(Feature):
    def __init__(self, host: Host) -> None:
        self._service = StudyService(host.pool, KeptReviews(host.database))
        matches = host.find(Matches).service
        self.routers = (study_routes(self._service, matches, host.rates.lookups),)

    async def warm_up(self) -> None:
        await self._service.warm_up()
