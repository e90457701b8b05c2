"""The pool of worker processes."""

import asyncio
import multiprocessing
import operator
import os
import time
from contextlib import closing
from functools import partial

import pytest

from elements_game import Move, NotationError
from elements_game.server.errors import EngineError
from elements_game.server.workers.pool import EnginePool, Priority
from elements_game.table.refusals import UnavailableError

MOVE, HINT, REVIEW, IDLE = Priority
FOR_EVER = partial(time.sleep, 600)


def with_pool(test, workers=2):
    async def run():
        with closing(EnginePool(workers, dict.fromkeys(Priority, 2))) as pool:
            await test(partial(pool.run, seconds=30, priority=MOVE))

    asyncio.run(run())


def test_a_worker_starts_with_its_first_job_at_a_lower_priority_and_ends_with_the_pool():
    before = set(multiprocessing.active_children())

    async def test(run):
        assert set(multiprocessing.active_children()) == before
        assert await run(partial(os.nice, 0)) > os.nice(0) or os.nice(0) == 19
        assert await run(os.getpid) == await run(os.getpid) != os.getpid()
        assert len(set(multiprocessing.active_children()) - before) == 1

    with_pool(test)
    assert set(multiprocessing.active_children()) == before


def test_study_never_holds_up_a_move_and_has_its_own_limit():
    async def test(run):
        studies = [asyncio.create_task(run(FOR_EVER, priority=REVIEW)) for _ in range(3)]
        await asyncio.sleep(0)
        with pytest.raises(UnavailableError, match="busy"):
            await run(os.getpid, priority=REVIEW)
        assert await run(partial(operator.add, 1, 2)) == 3
        assert not any(study.done() for study in studies)
        studies[-1].cancel()
        await asyncio.sleep(0)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(run(os.getpid, priority=REVIEW), 0.01)

    with_pool(test)


def test_a_waiting_move_goes_before_a_hint_and_that_before_a_review():
    async def test(run):
        asked = REVIEW, REVIEW, HINT, MOVE
        jobs = [run(time.monotonic_ns, priority=priority) for priority in asked]
        running, review, hint, move = await asyncio.gather(*jobs)
        assert running < move < hint < review

    with_pool(test, workers=1)


def test_idle_work_starts_only_when_nothing_else_runs_and_leaves_a_worker_to_moves(tmp_path):
    os.mkfifo(gate := tmp_path / "gate")

    async def test(run):
        held = asyncio.create_task(run(gate.read_text))
        idle = asyncio.create_task(run(os.getpid, priority=IDLE))
        await asyncio.sleep(0)
        # Had the free worker taken the idle job, it would have finished that before this.
        await run(os.getpid)
        assert not idle.done()
        await asyncio.to_thread(gate.write_text, "open")
        assert (await held, await idle > 0) == ("open", True)
        endless = asyncio.create_task(run(FOR_EVER, priority=IDLE))
        await asyncio.sleep(0)
        assert await run(partial(operator.add, 1, 2)) == 3
        endless.cancel()

    with_pool(test)


def test_the_pool_outlives_any_job(monkeypatch):
    async def test(run):
        with pytest.raises(NotationError, match='"nonsense" is not a move'):
            await run(partial(Move.parse, "nonsense"))
        for job in (partial(operator.truediv, 1, 0), partial(os._exit, 1), FOR_EVER, lambda: 0):
            with pytest.raises(EngineError):
                await run(job, seconds=0.2)
        assert await run(partial(abs, -1), setup=os.getpid) == 1
        # A setup is held to a limit of its own, and not to its job's.
        monkeypatch.setattr("elements_game.server.workers.pool.SETUP_SECONDS", 0.05)
        with pytest.raises(EngineError):
            await run(os.getpid, setup=FOR_EVER, seconds=3600)

    with_pool(test)


def test_a_full_leagues_summaries_all_wait_their_turn(api):
    async def ask_at_once():
        run = partial(api.wiring.pool.run, partial(abs, -1), priority=REVIEW, seconds=30)
        return await asyncio.gather(*(run() for _ in range(32)))

    assert api.run(ask_at_once) == [1] * 32
