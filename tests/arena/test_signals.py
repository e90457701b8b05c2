import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")

# It starts a child, says so with a file, and then neither answers nor minds the end of its input.
STUCK = """
import os, subprocess, sys, time
subprocess.Popen([sys.executable, "-SIc", "import time; time.sleep(300)"])
open(f"{os.getpid()}.started", "w").close()
time.sleep(300)
"""
LIBRARY = "from elements_game.arena import measure; measure('cmd:stuck.py', 'random', timeout=99)"


def arena(jobs):
    options = "--jobs", str(jobs), "--timeout", "99", "--json"
    return ["-m", "elements_game", "arena", "cmd:stuck.py", "random", *options]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def heed_signals():
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.parametrize(
    ("arguments", "jobs", "name", "to_group"),
    [
        (arena(1), 1, "SIGTERM", False),
        (arena(1), 1, "SIGHUP", False),
        (arena(2), 2, "SIGTERM", False),
        (arena(2), 2, "SIGTERM", True),
        (arena(2), 2, "SIGHUP", True),
        (arena(2), 2, "SIGINT", True),
        (arena(2), 2, "SIGKILL", False),
        (["-c", LIBRARY], 1, "SIGTERM", False),
    ],
)
def test_no_engine_or_worker_outlives_the_arena(tmp_path, arguments, jobs, name, to_group):
    (tmp_path / "stuck.py").write_text(STUCK)
    number, pipe, family = getattr(signal, name), subprocess.PIPE, []
    run = subprocess.Popen(
        [sys.executable, *arguments],
        cwd=tmp_path,
        stdout=pipe,
        stderr=pipe,
        start_new_session=True,
        preexec_fn=heed_signals,
    )
    try:
        wait_for(lambda: len(list(tmp_path.glob("*.started"))) == jobs)
        family = psutil.Process(run.pid).children(recursive=True)
        assert len(family) >= 2 * jobs
        (os.killpg if to_group else os.kill)(run.pid, number)
        out, err = run.communicate(timeout=120)
        wait_for(lambda: not any(map(is_alive, family)))
    finally:
        run.kill()
        for process in filter(is_alive, family):
            process.kill()
    assert b"Traceback" not in err
    assert run.returncode == (130 if name == "SIGINT" else -number)
    if "--json" in arguments and name != "SIGKILL":
        assert json.loads(out)["interrupted"]


def test_a_signal_that_is_ignored_stays_so():
    from elements_game.arena import measure

    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        result = measure(
            "random", "random", rounds=4, progress=lambda _: signal.raise_signal(signal.SIGHUP)
        )
        assert (result.played, result.interrupted) == (4, False)
    finally:
        signal.signal(signal.SIGHUP, before)
