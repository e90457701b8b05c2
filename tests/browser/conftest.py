"""Real browsers against a real server on loopback. Tests wait for a state, never for a time."""

import asyncio
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from uuid import uuid4

import httpx
import pytest
from filelock import FileLock

from elements_game.coach.coach import Coach
from elements_game.publishing.folder import write_site
from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings
from elements_game.server.study.service import StudyService
from elements_game.server.workers.pool import EnginePool

from .static_site import SUB_PATH, Framed, Host

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# A theme changes only colours, so the other rules run once.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
PATIENCE_MS = 60_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    # No test looks at pixels, and no page lives long enough to repay an optimising compiler.
    "--force-gpu-mem-available-mb=1",
    "--js-flags=--max-opt=1 --liftoff-only --single-threaded-gc --min-semi-space-size=32",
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

    def __init__(self, folder, **settings):
        usual = {"database": f"sqlite:///{folder}/{uuid4()}.db", "port": 0, "review_backlog": 0}
        self.settings, self.dealer = Settings(**usual | settings), Dealer(1)
        self._running, self._ahead, self.reusable = ExitStack(), 0, True
        self.url = self._running.enter_context(
            serve_in_thread(self.settings, rng=self.dealer, clock=lambda: time.time() + self.ahead)
        )
        # It speaks plain HTTP, so it need not load certificates.
        client = httpx.Client(verify=False, trust_env=False, timeout=PATIENCE_MS / 1000)
        self.http = self._running.enter_context(client)

    @property
    def ahead(self):
        return self._ahead

    @ahead.setter
    def ahead(self, seconds):
        self._ahead, self.reusable = seconds, False

    def stop(self):
        self.reusable = False
        self._running.close()

    def ask(self, method, path, token=None, body=None):
        headers = {"Connection": "close"} | ({"Authorization": f"Bearer {token}"} if token else {})
        answer = self.http.request(method, f"{self.url}api/{path}", json=body, headers=headers)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def get(self, path, token=None):
        return self.ask("GET", path, token)

    def post(self, path, token=None, **body):
        return self.ask("POST", path, token, body)

    def invitation(self):
        """A match that waits for its second player."""
        host = self.post("matches", opponent="friend", name="North")
        return Hosted(self, host["id"], (host["token"], None))

    def match(self, moves="", *, names=("North", "South"), players=(), **asked):
        """A match between two friends, played this far."""
        host, guest = players or ({"name": name} for name in names)
        first = self.post(
            "matches", host.get("token"), opponent="friend", name=host["name"], **asked
        )
        second = self.post(f"matches/{first['id']}/join", guest.get("token"), name=guest["name"])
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
        return self.site.get(f"matches/{self.id}")

    def post(self, seat, route):
        return self.site.post(f"matches/{self.id}/{route}", self.tokens[seat])

    def remove(self, seat):
        self.site.ask("DELETE", f"matches/{self.id}", self.tokens[seat])

    def rematch(self, seat):
        """The rematch that this seat has asked for."""
        return Hosted(self.site, self.post(seat, "rematch")["id"], self.tokens)

    def play(self, moves):
        for move in moves.split():
            view = self.view()
            token = self.tokens[view["turn"]]
            self.site.post(f"matches/{self.id}/moves", token, move=move, version=view["version"])


class Visitor:
    """One browser with its own storage. A console error fails the test.

    The server's security policy turns every request to another host into such an error.
    """

    def __init__(self, context, expect, need, recorded):
        self.context, self._expect, self._need = context, expect, need
        self.problems = []
        self.expects_failed_requests = False
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", self._on_console)
        context.on("weberror", lambda error: self.problems.append(str(error.error)))
        if recorded:
            self.requests = []
            context.on("request", lambda request: self.requests.append(request.url))
        self.page = context.new_page()

    def _on_console(self, message):
        excused = self.expects_failed_requests and "Failed to load resource" in message.text
        if message.type == "error" and not excused:
            self.problems.append(message.text)

    def open(self, url):
        if SUB_PATH in url and not isinstance(self.page, Framed):
            self.page = Framed(self.page)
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
        if text is None:
            self._expect(self.page.locator(selector)).to_be_visible()
        else:
            self._expect(self.page.locator(selector).filter(visible=True)).to_contain_text(text)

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
        for theme, ground, rules in (("dark", "--lamp", {}), ("light", "--felt", COLOUR_RULES)):
            self.page.emulate_media(color_scheme=theme)
            violations = self.page.evaluate(
                """async ([ground, rules]) => {
                    document.body.style.background = `var(${ground})`;
                    const options = { resultTypes: ["violations"], preload: false, ...rules };
                    const found = await axe.run(options);
                    return found.violations.flatMap(({ id, nodes }) =>
                        nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
                }""",
                [ground, rules],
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
    expect = need.module("playwright.sync_api").expect
    return lambda actual: expect(actual.tab if isinstance(actual, Framed) else actual)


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

    async def run(_, job, *__, **___):
        return await asyncio.wrap_future(thread.submit(job))

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(1) as thread:
        patch.setattr("elements_game.coach.coach.shared_coach", lambda effort=1: coach)
        patch.setattr(StudyService, "_run", run)
        patch.setattr(EnginePool, "run", run)
        yield


@pytest.fixture
def serve(tmp_path):
    """Starts a server with these settings, on a new database."""
    with ExitStack() as stack:

        def start(**settings):
            site = Site(tmp_path, **settings)
            stack.callback(site.stop)
            return site

        yield start


@pytest.fixture(scope="module")
def site_settings():
    """Those of `site`. A module may give its own."""
    return {}


@pytest.fixture(scope="module")
def _sites(quick_coach):
    sites = []
    yield sites
    for site in sites:
        site.stop()


@pytest.fixture(scope="session")
def built_site(need, tmp_path_factory):
    """The folder of a site without a server. One of a run's processes builds it for all."""
    need.program("npm")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "built-site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            write_site(folder)
    return folder


@pytest.fixture
def host(built_site):
    """That site on a file host."""
    host = Host(built_site)
    yield host
    host.stop()


def pytest_configure(config):
    about = "runs against the server, and again on the site without one"
    config.addinivalue_line("markers", f"both_back_ends: {about}")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_back_ends"):
        metafunc.parametrize("site", ["server", "browser"], indirect=True)


@pytest.fixture
def site(request, _sites, site_settings, tmp_path):
    """The server of the test before, unless that one stopped it or changed its clock."""
    if getattr(request, "param", None) == "browser":
        host = request.getfixturevalue("host")
        host.deal_with(Dealer())
        yield host
        return
    if not (_sites and _sites[-1].reusable):
        _sites.append(Site(tmp_path, **site_settings))
    site = _sites[-1]
    site.dealer.hands = Dealer.hands
    site.dealer.seed(1)
    yield site
    if not site.reusable:
        site.stop()


@pytest.fixture
def visit(request, browser, expect, need, serve):
    """Opens a browser: at a quick pace and with reduced motion, unless told otherwise.

    One that is `recorded` lists its `requests`.
    """
    visitors = []
    on_site = "site" in request.fixturenames and isinstance(request.getfixturevalue("site"), Host)

    def start(url=None, *, phone=False, settings=None, recorded=False, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        # A service worker would hide requests from `route`.
        options.setdefault("service_workers", "block")
        context = browser.new_context(**(PHONE if phone else DESKTOP) | options)
        stored = json.dumps({"version": 1, "quick": True, "sound": False, **(settings or {})})
        context.add_init_script(
            f"if (location.host) localStorage['elements.settings'] ??= {json.dumps(stored)}"
        )
        context.add_init_script(PACE)
        visitors.append(Visitor(context, expect, need, recorded))
        if on_site:
            visitors[-1].page = Framed(visitors[-1].page)
        return visitors[-1].open(url) if url else visitors[-1]

    yield start
    for visitor in visitors:
        visitor.context.close()
    for visitor in visitors:
        assert visitor.problems == []
