"""What clubs add to the server."""

from elements_game.server.bots.feature import Bots
from elements_game.server.clubs.exports import Exports
from elements_game.server.clubs.feeds import ClubFeeds
from elements_game.server.clubs.fixtures import Fixtures
from elements_game.server.clubs.leagues import LeagueService
from elements_game.server.clubs.meetings import begin_for_league, count_for_league
from elements_game.server.clubs.membership import Membership
from elements_game.server.clubs.routes import (
    club_routes,
    export_routes,
    invitation_routes,
    league_routes,
)
from elements_game.server.clubs.rulings import Rulings
from elements_game.server.clubs.service import ClubService
from elements_game.server.clubs.views import ClubViews, own_clubs
from elements_game.server.features import Chore, Feature, Host
from elements_game.server.matches.feature import Matches
from elements_game.server.players.feature import Players


class Clubs(Feature):
    def __init__(self, host: Host) -> None:
        settings, database, rates, clock = host.settings, host.database, host.rates, host.clock
        matches, bots = host.find(Matches).service, host.find(Bots).roster.names
        self.service = ClubService(database, matches, settings, clock)
        self.leagues = LeagueService(database, bots, settings.claim_seconds, clock)
        rulings, players = Rulings(database, clock), host.find(Players)
        self.fixtures = Fixtures(database, matches, rulings, bots)
        players.views.clubs_of = own_clubs
        views = ClubViews(database, matches, players.anchors, bots, clock)
        feeds = ClubFeeds(database, views, host.topics, clock)

        self.routers = (
            club_routes(self.service, views, feeds, host.streams, rates),
            league_routes(self.leagues, self.fixtures, rulings, views, rates),
            invitation_routes(views, rates),
            export_routes(Exports(database, views, matches), views, rates),
        )
        self.starters = (begin_for_league,)
        self.finishers = (count_for_league,)
        self.observers = (self.fixtures.notice,)
        self.of_players = {"clubs": Membership(clock)}
        self.chores = (Chore(self.fixtures.pair_bots, settings.sweep_seconds),)
