"""Real Chromium against a real server on loopback. Tests wait for a state, never for a time."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest

from elements_game.coach.coach import Coach
from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings
from elements_game.server.study.service import StudyService

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 60_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # A name for loopback that the browser does not trust, like an address in a home network.
    "--host-resolver-rules=MAP table.test 127.0.0.1",
]
DESKTOP = {"viewport": {"width": 1120, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Playwright is quicker than any hand, so the page is told that presses lie far apart. In a
# hurry they all come in one instant, however slow the machine.
PACE = """Object.defineProperty(Event.prototype, "timeStamp", {
    get: () => (sessionStorage.hurried ? -performance.timeOrigin : Infinity),
})"""


class Dealer(Random):
    """Deals `hands` in every round, or by its seed for None. Seat 0 starts."""

    hands = "123566 245666"

    def sample(self, population, k):
        if self.hands is None:
            return super().sample(population, k)
        return [int(card) for card in self.hands.replace(" ", "")]

    def choice(self, options):
        return options[0]


class Site:
    """A running server, with a clock that a test can put forward."""

    def __init__(self, stack, http, settings):
        self.dealer, self.http, self.ahead = Dealer(1), http, 0
        self.settings, running = settings, stack.enter_context(ExitStack())
        self.stop = running.close
        self.url = running.enter_context(
            serve_in_thread(settings, rng=self.dealer, clock=lambda: time.time() + self.ahead)
        )

    def post(self, path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{self.url}api/{path}"
        return self.http.post(url, data=body, headers=headers, fail_on_status_code=True).json()

    def invitation(self):
        """A match that waits for its second player."""
        host = self.post("matches", opponent="friend", name="North")
        return Hosted(self, host["id"], (host["token"], None))

    def match(self, moves="", *, names=("North", "South"), **asked):
        """A match between two friends, played this far."""
        first = self.post("matches", opponent="friend", name=names[0], **asked)
        second = self.post(f"matches/{first['id']}/join", name=names[1])
        match = Hosted(self, first["id"], (first["token"], second["token"]))
        match.play(moves)
        return match


class Hosted:
    """A match as the API sees it."""

    def __init__(self, site, match_id, tokens):
        self.site, self.id, self.tokens = site, match_id, tokens

    def link(self, seat=None, root=None):
        """The link to watch, or a seat's private link."""
        url = f"{root or self.site.url}m/{self.id}"
        return url if seat is None else f"{url}#seat={self.tokens[seat]}"

    def view(self):
        return self.site.http.get(f"{self.site.url}api/matches/{self.id}").json()

    def post(self, seat, route):
        return self.site.post(f"matches/{self.id}/{route}", self.tokens[seat])

    def remove(self, seat):
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        url = f"{self.site.url}api/matches/{self.id}"
        self.site.http.delete(url, headers=headers, fail_on_status_code=True)

    def rematch(self, seat):
        """The rematch that this seat has asked for."""
        return Hosted(self.site, self.post(seat, "rematch")["id"], self.tokens)

    def play(self, moves):
        for move in moves.split():
            view = self.view()
            token = self.tokens[view["turn"]]
            self.site.post(f"matches/{self.id}/moves", token, move=move, version=view["version"])


class Visitor:
    """One browser with its own storage. A console error or a foreign request fails the test."""

    def __init__(self, context, expect, need):
        self.context, self._expect, self._need = context, expect, need
        self.problems, self.requests = [], []
        self.expects_failed_requests = False
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._on_console)
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        context.on("request", lambda request: self.requests.append(request.url))
        self.page = context.new_page()

    def _on_console(self, message):
        excused = self.expects_failed_requests and "Failed to load resource" in message.text
        if message.type == "error" and not excused:
            self.problems.append(message.text)

    def open(self, url):
        self.page.goto(url)
        return self

    def keeps(self, seat, *matches):
        """Have the browser hold this seat in the matches, as if it had played them."""
        stored = {
            f"elements.match.{match.id}": json.dumps({"version": 1, "tokens": [match.tokens[seat]]})
            for match in matches
        }
        self.open(f"{matches[0].site.url}rules")
        self.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def sees(self, selector, text=None):
        """Wait until the element is visible, and holds the text."""
        self._expect(self.page.locator(selector)).to_be_visible()
        if text is not None:
            self._expect(self.page.locator(selector)).to_contain_text(text)

    def wait_for_turn(self):
        self.page.locator(".table[aria-busy=false] button[aria-disabled=false]").first.wait_for()

    def press(self, key):
        """Make a move by its key, as soon as the table offers moves."""
        self.wait_for_turn()
        self.page.keyboard.press(key)

    @contextmanager
    def in_a_hurry(self):
        self.page.evaluate("sessionStorage.hurried = 1")
        yield
        self.page.evaluate("delete sessionStorage.hurried")

    def cards(self, row):
        """The faces in a row such as `.near .hand`, with `?` for a back."""
        faces = self.page.locator(f"{row} .card").evaluate_all(
            "cards => cards.map(card => card.querySelector('use').getAttribute('href'))"
        )
        return "".join(face.removeprefix("#card-").replace("back", "?") for face in faces)

    def check_access(self):
        """Assert that axe-core finds nothing on the page as it stands, in either theme."""
        if not AXE.exists():
            self._need.missing("axe-core (npm install)")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        # axe cannot judge contrast on a gradient, so it gets the table's least helpful colour.
        for theme, ground in (("dark", "--lamp"), ("light", "--felt")):
            self.page.emulate_media(color_scheme=theme)
            violations = self.page.evaluate(
                """async ground => {
                    document.body.style.background = `var(${ground})`;
                    const found = await axe.run({ resultTypes: ["violations"], preload: false });
                    return found.violations.flatMap(({ id, nodes }) =>
                        nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
                }""",
                ground,
            )
            assert violations == [], theme


# Playwright holds an event loop while it runs, so it must end before other folders' tests begin.
@pytest.fixture(scope="module")
def playwright(need):
    api = need.module("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE_MS)
    with api.sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def expect(playwright, need):
    return need.module("playwright.sync_api").expect


@pytest.fixture(scope="module")
def browser(playwright, need):
    # The shell comes first, since it draws no browser around the page, and is much quicker.
    program = need.program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    with playwright.chromium.launch(executable_path=program, args=FLAGS) as running:
        yield running


@pytest.fixture(scope="module", autouse=True)
def quick_coach():
    """The real coach, thinking little and in this process, which spares each test a worker."""
    coach = Coach(effort=0.03)

    async def run(_, job, *__):
        return await asyncio.wrap_future(thread.submit(job))

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(1) as thread:
        patch.setattr("elements_game.coach.coach.shared_coach", lambda: coach)
        patch.setattr(StudyService, "_run", run)
        yield


@pytest.fixture
def serve(playwright, tmp_path):
    """Starts a server with these settings, on a new database."""
    numbers, http = count(), playwright.request.new_context()
    with ExitStack() as stack:
        stack.callback(http.dispose)

        def start(**settings):
            database = f"sqlite:///{tmp_path}/{next(numbers)}.db"
            usual = {"database": database, "port": 0, "review_backlog": 0}
            return Site(stack, http, Settings(**usual | settings))

        yield start


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def visit(browser, expect, need, serve):
    """Opens a browser: at a quick pace and with reduced motion, unless told otherwise."""
    visitors = []

    def start(url=None, *, phone=False, settings=None, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        # A service worker would hide requests from `route`.
        options.setdefault("service_workers", "block")
        context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
        stored = json.dumps({"version": 1, "quick": True, "sound": False, **(settings or {})})
        context.add_init_script(
            f"if (location.host) localStorage['elements.settings'] ??= {json.dumps(stored)}"
        )
        context.add_init_script(PACE)
        visitors.append(Visitor(context, expect, need))
        return visitors[-1].open(url) if url else visitors[-1]

    yield start
    for visitor in visitors:
        visitor.context.close()
    for visitor in visitors:
        assert visitor.problems == []
        assert len({urlsplit(url).netloc for url in visitor.requests} - {""}) <= 1
