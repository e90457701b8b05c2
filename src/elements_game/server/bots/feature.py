"""What bots add to the server."""

from elements_game.server.bots.roster import Roster
from elements_game.server.bots.turns import BotTurns
from elements_game.server.features import Feature, Host
from elements_game.server.matches.feature import Matches
from elements_game.table.match import OnlineMatch


class Bots(Feature):
    def __init__(self, host: Host) -> None:
        matches = host.find(Matches)
        self.roster = Roster(host.settings, host.pool, host.rng, ready=host.topics.ring_all)
        self._turns = BotTurns(matches.service, matches.repository, self.roster, host.clock)
        matches.views.is_preparing = self.roster.is_preparing

        self.admissions = (self._admit,)
        self.observers = (self._turns.notice,)
        self.sweeps = (self._turns.sweep,)

    async def warm_up(self) -> None:
        await self.roster.warm_up()

    def wind_down(self) -> None:
        self._turns.close()

    def close(self) -> None:
        self.roster.close()

    def _admit(self, match: OnlineMatch) -> None:
        for bot in match.bots:
            self.roster.admit(bot)
