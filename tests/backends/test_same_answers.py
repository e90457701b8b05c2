"""The server and the browser's back end answer the same seeded requests alike."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import pytest
from fastapi.testclient import TestClient

from elements_game.server.app import create_app
from elements_game.server.settings import Settings
from elements_game.server.workers.pool import EnginePool


class Served:
    """A server, asked as its page would. It has the methods of a `Tab`."""

    def __init__(self, http, clock):
        self.http, self.clock = http, clock

    def ask(self, method, path, body=None, seat=None, language="en"):
        headers = {"Elements-Page": "1", "Elements-Seat": str(seat), "Accept-Language": language}
        if body is not None and not isinstance(body, bytes):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        answer = self.http.request(method, f"api/{path}", content=body, headers=headers)
        is_json = answer.content and "json" in answer.headers.get("Content-Type", "")
        return answer.status_code, answer.json() if is_json else answer.text or None

    def settle(self, match=None, reviews=False):
        def is_busy():
            if reviews:
                return self.ask("GET", "me/progress")[1]["waiting"]
            view = self.ask("GET", f"matches/{match}")[1]
            return view["bot_preparing"] or (view["turn"] == 1 and view["bots"][1])

        deadline = time.monotonic() + 300
        while is_busy():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.2 if reviews else 0.005)


@pytest.fixture
def serve(tmp_path, visit):
    with ExitStack() as stack:

        def start(**more):
            database, clock = f"sqlite:///{tmp_path / 'matches.db'}", visit.Clock()
            settings = Settings(database=database, lookups_per_minute=10_000, **more)
            app = create_app(settings, rng=Random(visit.SEED), clock=clock)
            return Served(stack.enter_context(TestClient(app, base_url="http://127.0.0.1")), clock)

        yield start


def assert_same(served, local):
    for from_server, from_browser in zip(served, local, strict=True):
        assert from_browser == from_server


def test_matches_history_and_refusals_are_the_same(visit, serve):
    served = visit.without_engine(serve(review_backlog=0))
    assert_same(served, visit.without_engine(visit.Tab()))
    assert {status for _, status, _ in served} == {200, 201, 204, 401, 403, 404, 409, 413, 422}


@pytest.mark.slow
def test_hints_reviews_and_progress_are_the_same(visit, serve, quick_coach, monkeypatch):
    """One coach answers both, so not a digit may differ."""

    async def run(_, job, **__):
        return await asyncio.wrap_future(thread.submit(job))

    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(EnginePool, "run", run)
        served = visit.with_engine(serve(sweep_seconds=0.2))
    assert_same(served, visit.with_engine(visit.Tab()))
