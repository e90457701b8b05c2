"""The static site in Chromium, beside the native engine: download, screens, moves and memory.

Usage: python benchmarks/browser.py [--moves 60] [--reloads 12] [--screens 7] [--rest 30]

A time is given by the clock, and as CPU time of the thread that worked most, which other
programs disturb less.
"""

import argparse
import gzip
import mimetypes
import shutil
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import NamedTuple

import psutil
from playwright.sync_api import sync_playwright

from elements_game.bots import make_bot
from elements_game.publishing.folder import write_site
from elements_game.publishing.packages import PYODIDE
from elements_game.records.record import read_record

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "locale": "en-GB"}
SLOWER = 4  # A cheap phone. Chromium's throttle does not reach workers.
BOT = 1  # Its seat.

ASK = """async ([method, path, body]) => {
    const asked = { method, path, body, token: null, seat: null, language: "en" };
    return JSON.parse(await elements.ask({ ...asked, without_player: false }));
}"""
USABLE = """async () => {
    const move = ".table[aria-busy=false] [data-move=F][aria-disabled=false], .table .next";
    const find = () => document.querySelector("iframe:not([inert])")?.contentDocument
        ?.querySelectorAll(move) ?? [];
    while (![...find()].some((each) => each.checkVisibility())) {
        await new Promise((resolve) => setTimeout(resolve, 5));
    }
}"""
GO = "url => dispatchEvent(new CustomEvent('go', { detail: { url } }))"
BARE = """(url) => new Promise((resolve) => {
    const code = `await (await import("${url}")).loadPyodide(); postMessage(null)`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = () => resolve(worker.terminate());
})"""
HEAP = """async () => {
    const { pyodide } = await import(new URL("python.js", location.href));
    return pyodide._module.HEAPU8.length;
}"""


class Host(ThreadingHTTPServer):
    """Counts what it sends, gzipped. The `held` paths wait until it is `released`."""

    def __init__(self, files, held=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.files, self.held, self.sent = files, held, 0
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = self.path.partition("?")[0][1:] or "index.html"
        if path not in self.server.files:
            return self.send_error(404)
        if path in self.server.held:
            self.server.released.wait()
        content = compressed(self.server.files[path])
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.server.sent += len(content)
        with suppress(ConnectionError):
            self.wfile.write(content)
        return None

    def log_message(self, *_):
        pass


@cache
def compressed(content):
    return gzip.compress(content, 6)


class Time(NamedTuple):
    clock: float
    cpu: float

    def __str__(self):
        return f"{self.clock:.2f} s (CPU {self.cpu:.2f} s)"


def summed_up(how, times):
    return Time(*map(how, zip(*times, strict=True)))


class Tab:
    """One tab of the site, and a stopwatch that takes a lap whenever the site stores a move."""

    def __init__(self, browser, url):
        self.url, self.rng, self._laps = url, Random(0), []
        self._tools = browser.new_browser_cdp_session()
        self.page = browser.new_context(**PHONE).new_page()
        self.page.set_default_timeout(300_000)
        self.page.expose_function("lap", self.lap)
        self.page.add_init_script("addEventListener('stored', () => lap())")
        self.page.goto(url)
        processes = self._tools.send("SystemInfo.getProcessInfo")["processInfo"]
        [self.process] = [psutil.Process(p["id"]) for p in processes if p["type"] == "renderer"]

    def lap(self):
        threads = {each.id: each.user_time + each.system_time for each in self.process.threads()}
        self._laps.append((perf_counter(), threads))

    @contextmanager
    def timing(self):
        """Gives a list, which afterwards holds the time up to each lap."""
        times, self._laps = [], []
        self.lap()
        yield times
        for (start, before), (end, after) in pairwise(self._laps):
            times.append(Time(end - start, max(after[t] - before.get(t, 0) for t in after)))

    def time(self, action):
        with self.timing() as times:
            action()
            self.lap()
        return summed_up(sum, times)

    def ask(self, method, path, **body):
        answer = self.page.evaluate(ASK, [method, path, body or None])
        assert answer["status"] < 300, answer
        return answer["body"]

    def open_match(self, match_id):
        self.page.evaluate(GO, f"{self.url}?m/{match_id}")
        self.page.evaluate(USABLE)

    def new_match(self, bot):
        match_id = self.ask("POST", "matches", opponent=bot, starter=0)["id"]
        self.open_match(match_id)
        return self.ask("GET", f"matches/{match_id}")

    def move(self, view):
        """Make a move that keeps the round going. Gives the next view, and each answer's time."""
        path, legal = f"matches/{view['id']}", view["legal"]
        move = self.rng.choice([each for each in legal if each not in "KF"] or legal)
        with self.timing() as times:
            before = view["version"]
            view = self.ask("POST", f"{path}/moves", move=move, version=before)
            while view["turn"] == BOT or len(self._laps) <= view["version"] - before:
                self.page.wait_for_timeout(100)
                view = self.ask("GET", path)
        # The wait for the first answer begins with the player's own move.
        return view, [summed_up(sum, times[:2]), *times[2:]] if times[1:] else []


def download(tab, host):
    tab.move(tab.new_match("novice"))
    first = host.sent
    host.released.set()
    tab.page.wait_for_function("() => elements.status.offline")
    print(f"Download: {first / 1e6:.1f} MB up to a move of novice, {host.sent / 1e6:.1f} MB in all")


def screens(tab, count, running):
    """A round that is not yet running is dealt first, card by card."""
    view, times = tab.new_match("novice"), []
    while running and len(view["moves"]) < 2:
        view, _ = tab.move(
            view if view["legal"] and not view["rounds"] else tab.new_match("novice")
        )
    for _ in range(count):
        tab.page.evaluate(GO, tab.url)
        tab.page.frame_locator("iframe:not([inert])").locator("#unfinished a").first.wait_for()
        tab.page.wait_for_timeout(500)
        times.append(tab.time(lambda: tab.open_match(view["id"])))
    return summed_up(median, times)


def bare_start(browser, count):
    host = Host({"index.html": b"<p>", **PYODIDE.files()})
    tab = Tab(browser, host.url)
    tab.page.evaluate(BARE, f"{host.url}pyodide.mjs")
    times = [
        tab.time(lambda: tab.page.evaluate(BARE, f"{host.url}pyodide.mjs")) for _ in range(count)
    ]
    tab.page.context.close()
    return summed_up(median, times)


def moves(tab, count):
    """Play `sage`, and after each match have the native engine make the same searches."""
    bot, times, native = make_bot("sage"), [], []
    bot.prepare()
    while len(times) < count:
        view = tab.new_match("sage")
        while view["legal"] and len(times) < count:
            view, answers = tab.move(view)
            times += answers
        if view["legal"]:
            tab.ask("POST", f"matches/{view['id']}/resign")
        match = read_record(tab.ask("GET", f"matches/{view['id']}/record")).match
        for before, _ in match.history():
            if before.turn == BOT:
                clock, cpu = perf_counter(), process_time()
                bot.policy(before.view(BOT))
                native.append(Time(perf_counter() - clock, process_time() - cpu))
    assert len(native) == len(times)
    here, there = summed_up(sum, times), summed_up(sum, native)
    print(f"A move of sage, median of {len(times)}: {summed_up(median, times)}")
    print(f"  Natively: {summed_up(median, native)}")
    print(f"  In sum {here.clock / there.clock:.1f} times native (CPU {here.cpu / there.cpu:.1f})")
    slowest(times)


def memory(tab, rest):
    """Python's memory never shrinks. The browser gives back what it needed for compiling."""
    tab.move(tab.new_match("master"))
    tab.ask("POST", "study/advice", hand="123666", moves="X P6 P3")
    heap, busy = tab.page.workers[0].evaluate(HEAP), tab.process.memory_full_info().uss
    tab.page.wait_for_timeout(1000 * rest)
    idle = tab.process.memory_full_info().uss
    print(f"Python's memory after sage, master and the coach: {heap / 1e6:.0f} MB")
    print(f"  The tab's whole process: {busy / 1e6:.0f} MB; {idle / 1e6:.0f} MB after {rest} s")
    tab.ask("POST", "study/advice", hand="123666", effort=8)
    print(f"  Python's after thinking longer: {tab.page.workers[0].evaluate(HEAP) / 1e6:.0f} MB")


def reloads(tab, count):
    def reload():
        tab.page.reload()
        tab.page.evaluate(USABLE)

    times, starts, view = [], [], {"legal": ()}
    while len(times) < count:
        view = view if view["legal"] else tab.new_match("sage")
        starts.append(tab.time(reload))
        view, answers = tab.move(view)
        times += answers[:1]
    print(f"From a reload to the table, median: {summed_up(median, starts)}")
    print(f"A move of sage at once after that, median of {len(times)}: {summed_up(median, times)}")
    slowest(times)


def slowest(times):
    worst = summed_up(max, times)
    print(f"  The slowest: {worst}; times {SLOWER}: {Time(*(SLOWER * each for each in worst))}")


def built_site():
    with TemporaryDirectory() as name:
        folder = Path(name)
        later = [file["path"] for file in write_site(folder)["python"]["engine"]]
        paths = (path for path in folder.rglob("*") if path.is_file())
        return Host({p.relative_to(folder).as_posix(): p.read_bytes() for p in paths}, later)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=60)
    parser.add_argument("--reloads", type=int, default=12)
    parser.add_argument("--screens", type=int, default=7)
    parser.add_argument("--rest", type=int, default=30, help="seconds")
    options = parser.parse_args()
    host = built_site()
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as it:
        print(f"Chromium {it.version}")
        bare = bare_start(it, options.screens)
        tab = Tab(it, host.url)
        download(tab, host)
        print(f"Bare Pyodide's start: {bare}")
        for name, running in ("a running round", True), ("the end of a new deal", False):
            change = screens(tab, options.screens, running)
            print(f"  From the home page to {name}: {change}, or {change.clock / bare.clock:.0%}")
        moves(tab, options.moves)
        memory(tab, options.rest)
        reloads(tab, options.reloads)


if __name__ == "__main__":
    main()
