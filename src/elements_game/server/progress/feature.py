"""What progress adds to the server."""

from elements_game.server.features import Chore, Feature, Host
from elements_game.server.matches.feature import Matches
from elements_game.server.progress.backlog import add_finished
from elements_game.server.progress.repository import StoredProgress
from elements_game.server.progress.reviewer import Reviewer
from elements_game.server.progress.routes import progress_routes
from elements_game.server.progress.service import ProgressService


class Progress(Feature):
    def __init__(self, host: Host) -> None:
        backlog, pause = host.settings.review_backlog, host.settings.sweep_seconds
        service = ProgressService(host.database, host.clock, reviewing=backlog > 0)
        self.routers = (progress_routes(service, host.rates.lookups),)
        self.of_players = {"progress": StoredProgress()}
        if backlog:
            store = host.find(Matches).repository
            reviewer = Reviewer(store, host.pool, host.clock, host.lease_seconds, backlog)
            self.finishers = (add_finished,)
            self.chores = Chore(reviewer.work, pause), Chore(reviewer.tend, pause)
