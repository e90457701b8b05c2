"""Servers of three kinds for tests, a small client, and a real PostgreSQL on loopback."""

import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

import httpx
import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from elements_game.server.app import create_app
from elements_game.server.db.database import Database, parse_url
from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings

OWN_BOTS = Path(__file__).with_name("fixtures") / "own_bots.py"
# Reviews in the background would load the engine after every player's match.
QUICK = {"sweep_seconds": 0.05, "review_backlog": 0}


def _wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def wait_for():
    """Returns the first true value of a function, or fails."""
    return _wait_for


@pytest.fixture(scope="session")
def free_port():
    return _free_port


class Clock:
    """Stands still until a test moves `now`."""

    now = 1_800_000_000.0

    def __call__(self):
        return self.now


class Stacked(Random):
    """Deals the given pairs of hands, such as "123666 245566", in a circle."""

    def __init__(self, deals):
        super().__init__(1)
        self._deals = itertools.cycle(deals)

    def sample(self, population, k):
        return [int(card) for card in next(self._deals).replace(" ", "")]


class Player:
    """One seat of one match, or without a token a watcher."""

    def __init__(self, http, match_id, token=None):
        self.http, self.id, self.token = http, match_id, token
        self.path = f"api/matches/{match_id}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def with_token(self, token):
        return Player(self.http, self.id, token)

    def at(self, match_id):
        return Player(self.http, match_id, self.token)

    def through(self, api):
        return Player(api.http, self.id, self.token)

    def get(self, route=""):
        return self.http.get(self.path + route, headers=self.headers)

    def post(self, route, **body):
        return self.http.post(self.path + route, headers=self.headers, json=body)

    def delete(self):
        return self.http.delete(self.path, headers=self.headers)

    def view(self):
        return self.get().raise_for_status().json()

    def try_move(self, move):
        return self.post("/moves", move=move, version=self.view()["version"])

    def move(self, move):
        return self.try_move(move).raise_for_status().json()

    def await_turn(self):
        """The view, once the seat is to move or the match is over."""
        return _wait_for(lambda: ((view := self.view())["legal"] or view["ending"]) and view)

    @contextmanager
    def stream(self):
        with self.http.stream("GET", self.path + "/events", headers=self.headers) as answer:
            yield Events(answer.raise_for_status())


class Events:
    """An open stream, as pairs of an event's name and its data."""

    def __init__(self, answer):
        self.answer, self._lines = answer, answer.iter_lines()

    def __iter__(self):
        return self

    def __next__(self):
        name, data, _ = next(self._lines), next(self._lines), next(self._lines)
        return name.removeprefix("event: "), json.loads(data.removeprefix("data: "))

    def view(self, wanted=lambda view: True):
        """The next view that is as wanted."""
        deadline = time.monotonic() + 30
        for name, data in self:
            assert time.monotonic() < deadline, "waited in vain"
            if name == "view" and wanted(data):
                return data
        raise AssertionError("the stream ended")


class Api:
    def __init__(self, http):
        self.http = http

    @property
    def wiring(self):
        return self.http.app.state.wiring

    def run(self, function, *arguments, **more):
        """Await a function on the app's own loop."""
        return self.http.portal.call(lambda: function(*arguments, **more))

    def stop(self):
        self.stopping.close()

    def seat(self, match_id, token):
        return Player(self.http, match_id, token)

    @contextmanager
    def follow(self, path, token):
        with self.http.stream("GET", path, headers={"Authorization": f"Bearer {token}"}) as answer:
            yield Events(answer.raise_for_status())

    def create(self, opponent="friend", **more):
        answer = self.http.post("api/matches", json={"opponent": opponent, "starter": 0} | more)
        seating = answer.raise_for_status().json()
        return Player(self.http, seating["id"], seating["token"])

    def friends(self, **more):
        """North, who starts, and South."""
        north = self.create(name="North", **more)
        joined = north.with_token(None).post("/join", name="South").raise_for_status()
        return north, north.with_token(joined.json()["token"])


@pytest.fixture(autouse=True)
def _never_behind(monkeypatch):
    """A server refuses new matches on a busy machine, and no test should depend on that."""
    monkeypatch.setattr("elements_game.server.matches.capacity._LATE_SECONDS", float("inf"))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def sqlite_file(tmp_path):
    return tmp_path / "matches.db"


@pytest.fixture
def database(sqlite_file):
    return f"sqlite:///{sqlite_file}"


@pytest.fixture(params=["sqlite", "postgresql"])
def any_database(request):
    return request.getfixturevalue("database" if request.param == "sqlite" else "postgresql_url")


@pytest.fixture(scope="session")
def sql():
    """Runs a statement in a database, and gives its rows as tuples."""

    def run(url, statement):
        with sa.create_engine(parse_url(url), poolclass=sa.NullPool).begin() as connection:
            result = connection.exec_driver_sql(statement)
            return [tuple(row) for row in result] if result.returns_rows else None

    return run


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "matches.db"
    Database(parse_url(f"sqlite:///{file}")).close()
    return file


@pytest.fixture
def settings_for(database, sqlite_file, _empty_database):
    """A new SQLite file starts as a copy, which spares each test the migrations."""

    def make(settings):
        if settings.setdefault("database", database) == database and not sqlite_file.exists():
            shutil.copy(_empty_database, sqlite_file)
        return Settings(**QUICK | settings)

    return make


@pytest.fixture
def make_api(settings_for, clock, closing):
    """The app in this process, with a clock that stands still and known deals."""

    def make(deals=("123666 245566",), client="127.0.0.1", **settings):
        app = create_app(settings_for(settings), rng=Stacked(deals) if deals else None, clock=clock)
        http = TestClient(app, base_url="http://127.0.0.1", client=(client, 50_000))
        api = Api(http)
        api.stopping = closing.enter_context(ExitStack())
        api.stopping.enter_context(http)
        return api

    return make


@pytest.fixture
def api(make_api):
    return make_api()


@pytest.fixture
def connect(closing):
    """A client for a server's address."""
    return lambda url: Api(
        closing.enter_context(httpx.Client(base_url=url, timeout=30, trust_env=False, verify=False))
    )


@pytest.fixture
def make_live_api(settings_for, clock, closing, connect):
    """The same on a real socket, which streams need."""

    def make(deals=("123666 245566",), **settings):
        settings = settings_for({"port": 0} | settings)
        serving = serve_in_thread(settings, rng=Stacked(deals), clock=clock)
        return connect(closing.enter_context(serving))

    return make


class Served(subprocess.Popen):
    """`elements` in a process of its own, with all its output in `log`."""

    def __init__(self, arguments, log, environment):
        self.log = log
        with log.open("w") as output:
            command = [sys.executable, "-m", "elements_game", *map(str, arguments)]
            super().__init__(command, stdout=output, stderr=output, env=os.environ | environment)

    @property
    def url(self):
        def announced():
            text = self.log.read_text()
            assert self.poll() is None, text
            return text.partition("Elements is at ")[2].partition(" (")[0]

        return _wait_for(announced, 60)

    def stop(self, how=None):
        self.send_signal(how) if how else self.kill()
        return self.wait(30)


@pytest.fixture(scope="session")
def served():
    return Served


@pytest.fixture
def start_process(tmp_path, closing):
    numbers = itertools.count()

    def start(*arguments, **environment):
        process = Served(arguments, tmp_path / f"server-{next(numbers)}.log", environment)
        closing.callback(process.stop)
        return process

    return start


@pytest.fixture
def own_bot(tmp_path, monkeypatch):
    """The spec of a bot in fixtures/own_bots.py. Those keep their notes in `tmp_path`."""
    monkeypatch.setenv("OWN_BOTS_FOLDER", str(tmp_path))
    return lambda name: f"{OWN_BOTS}:{name}"


class PostgreSQL:
    def __init__(self, programs, folder):
        self._programs, self._folder, self.port = programs, folder, _free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--auth=trust", "--username=elements", "--no-sync", "--encoding=UTF8")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", f"{self._folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def empty_database(self):
        url = f"postgresql://elements@127.0.0.1:{self.port}/postgres"
        self._run("psql", url, "-c", "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        return url

    def new_database(self, name):
        """One that other tests leave alone."""
        server = f"postgresql://elements@127.0.0.1:{self.port}"
        fresh = (
            "-c",
            f"DROP DATABASE IF EXISTS {name} WITH (FORCE)",
            "-c",
            f"CREATE DATABASE {name}",
        )
        self._run("psql", f"{server}/postgres", *fresh)
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, *arguments],
            env={"PGDATA": f"{self._folder}/data", "LC_ALL": "C"},
            user=self._user,
            cwd=self._folder,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def postgresql(need):
    need.module("psycopg")
    programs = Path(need.program("initdb")).resolve().parent
    # Not under pytest's own folder, which another user may not enter.
    with tempfile.TemporaryDirectory(prefix="elements-pg-") as folder:
        server = PostgreSQL(programs, folder)
        server.start()
        yield server
        server.stop()


@pytest.fixture
def postgresql_url(postgresql):
    return postgresql.empty_database()
