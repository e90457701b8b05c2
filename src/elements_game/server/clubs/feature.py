"""What clubs add to the server."""

from elements_game.server.bots.feature import Bots
from elements_game.server.clubs.exports import Exports
from elements_game.server.clubs.feeds import ClubFeeds
from elements_game.server.clubs.leagues import LeagueService
from elements_game.server.clubs.meetings import count_for_league
from elements_game.server.clubs.membership import Membership
from elements_game.server.clubs.routes import (
    club_routes,
    export_routes,
    invitation_routes,
    league_routes,
)
from elements_game.server.clubs.service import ClubService
from elements_game.server.clubs.views import ClubViews
from elements_game.server.features import Chore, Feature, Host
from elements_game.server.matches.feature import Matches
from elements_game.server.players.feature import Players


class Clubs(Feature):
    def __init__(self, host: Host) -> None:
        settings, database, rates, clock = host.settings, host.database, host.rates, host.clock
        matches, bots = host.find(Matches).service, host.find(Bots).roster.names
        self.service = ClubService(database, matches, settings, clock)
        self.leagues = LeagueService(database, matches, bots, settings.claim_seconds, clock)
        views = ClubViews(database, matches, host.find(Players).anchors, clock)
        feeds = ClubFeeds(database, views, host.topics, clock)

        self.routers = (
            club_routes(self.service, views, feeds, host.streams, rates),
            league_routes(self.leagues, views, rates),
            invitation_routes(views, rates),
            export_routes(Exports(database, views, matches), views, rates),
        )
        self.finishers = (count_for_league,)
        self.observers = (self.leagues.notice,)
        self.of_players = {"clubs": Membership(clock)}
        self.chores = (Chore(self.leagues.pair_bots, settings.sweep_seconds),)
