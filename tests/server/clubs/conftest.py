"""Each test with `site` runs on SQLite, and on PostgreSQL with two processes that take turns."""

import itertools
from contextlib import ExitStack

import httpx
import pytest

from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings


class Site:
    def __init__(self, database, clients):
        self.database, self.clients, self._turns = database, clients, itertools.cycle(clients)

    def request(self, method, route, **more):
        return next(self._turns).request(method, f"api/{route}", **more)

    def player(self, name):
        return Person(self, name)

    def club(self, *names):
        """A club, then its members, of whom the first organises it."""
        people = [self.player(name) for name in names]
        club = f"clubs/{people[0].do('POST', 'clubs', name='Tea House')['id']}"
        for person in people[1:]:
            person.do("POST", f"{club}/join")
        return club, *people


class Person:
    def __init__(self, site, name):
        made = site.request("POST", "players", json={"name": name}).raise_for_status().json()
        self.site, self.id = site, made["id"]
        self.headers = {"Authorization": f"Bearer {made['token']}"}

    def ask(self, method, route, **body):
        return self.site.request(method, route, headers=self.headers, json=body or None)

    def do(self, method, route, **body):
        answer = self.ask(method, route, **body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def get(self, route):
        return self.do("GET", route)

    def refusal(self, method, route, **body):
        answer = self.ask(method, route, **body)
        return answer.status_code, answer.json()["key"]

    def start(self, club, **terms):
        return f"leagues/{self.do('POST', f'{club}/leagues', **{'target': 2} | terms)['id']}"

    def request(self, league, opponent):
        """Ask for a league match, against a person or an id."""
        opponent = getattr(opponent, "id", opponent)
        return f"matches/{self.do('POST', f'{league}/play', opponent=opponent)['id']}"

    def meet(self, league, other):
        match = self.request(league, other)
        assert other.request(league, self) == match
        return match

    def win(self, match, loser):
        """Play it to the end: the loser folds every round."""
        while (view := self.get(match))["status"] == "playing":
            mover, move = (self, view["legal"][0]) if view["legal"] else (loser, "F")
            mover.do("POST", f"{match}/moves", move=move, version=view["version"])

    def table(self, league):
        """The standings, as names with their wins."""
        view = self.get(league)
        return [
            (view["people"][line["player"]]["name"], line["wins"]) for line in view["standings"]
        ]


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory, served):
    folder = tmp_path_factory.mktemp("clubs")
    with ExitStack() as stack:
        if request.param == "sqlite":
            database = f"sqlite:///{folder}/clubs.db"
            urls = [
                stack.enter_context(
                    serve_in_thread(Settings(database=database, port=0, review_backlog=0))
                )
            ]
        else:
            database = request.getfixturevalue("postgresql").new_database("clubs")
            arguments = "serve", "--port", 0, "--database", database
            processes = [served(arguments, folder / f"{name}.log", {}) for name in "ab"]
            for process in processes:
                stack.callback(process.stop)
            urls = [process.url for process in processes]
        options = {"timeout": 30, "trust_env": False, "verify": False}
        yield Site(
            database, [stack.enter_context(httpx.Client(base_url=url, **options)) for url in urls]
        )


@pytest.fixture
def make_site(make_api, any_database):
    """A site in this process, for tests that need its clock or settings."""

    def make(**settings):
        api = make_api(**{"database": any_database} | settings)
        site = Site(any_database, [api.http])
        site.api = api
        return site

    return make


@pytest.fixture
def site_with_streams(make_live_api, any_database):
    """The same on a real socket."""
    api = make_live_api(database=any_database)
    site = Site(any_database, [api.http])
    site.api = api
    return site
