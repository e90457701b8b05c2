"""A match, every page and every dialog in Firefox and WebKit, as on a phone and on a desktop.

With ELEMENTS_SCREENSHOTS set to a folder, a picture of each scene is saved there.
"""

import re
from itertools import combinations

import pytest
from jinja2 import FunctionLoader

from elements_game.server.http import pages
from elements_game.server.site.pages import router

from . import webdrivers
from .conftest import PACE

TEMPLATES = pages.WEB / "templates"
NORTH_WINS = "P6 P6 P5 P2 K"
AT_REST = ".table[aria-busy=false]"
YOUR_TURN = f"{AT_REST} [data-move=F][aria-disabled=false]"

# Selenium's driver for WebKit calls a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module", autouse=True)
def _watched_pages():
    """The server puts watch.js at the start of every page."""

    def watched(name):
        source = (TEMPLATES / name).read_text(encoding="utf-8")
        return source.replace("<head>", '<head><script src="{{ static }}watch.js"></script>')

    script = (webdrivers.INJECTED / "watch.js").read_text(encoding="utf-8") + PACE
    templates = pages._templates.overlay(loader=FunctionLoader(watched))
    pages.stamp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "_templates", templates)
        patch.setitem(pages.static_files(), "watch.js", script.encode())
        yield


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request, need, tmp_path_factory):
    with getattr(webdrivers, request.param)(need, tmp_path_factory.mktemp("browser")) as window:
        yield window


@pytest.fixture(scope="module")
def site_settings():
    # With no ping to push it on, a move that the browser holds back in the stream never shows.
    return {"ping_seconds": 600, "review_backlog": 10, "sweep_seconds": 0.5}


@pytest.fixture
def you(window, site):
    """The window, as on a first visit. A script error fails the test."""
    window.open(f"{site.url}rules").resize("phone")
    window.driver.delete_all_cookies()
    window.run("localStorage.clear(); delete sessionStorage.moving")
    yield window
    problems = window.problems()
    window.open("about:blank")
    assert problems == []


def test_a_whole_match_against_a_bot(you, site):
    site.dealer.hands = None
    you.open(site.url).click("#start .primary:enabled")
    you.sees(YOUR_TURN)
    match, verdicts = you.driver.current_url.rpartition("/")[2], 0
    while you.sees(f"#ending, {AT_REST} .next, {YOUR_TURN}") != you.find("#ending"):
        if you.find(".next"):
            verdicts += 1
            you.click(".next")
        elif you.find(knock := "[data-move=K][aria-disabled=false]"):
            you.click(knock)
        elif you.find(card := ".near .hand [data-move]:last-child"):
            you.click(card)
        else:
            you.click(YOUR_TURN)
            you.click("#confirm [value=yes]")
            you.sees(".next")
    view = site.get(f"matches/{match}")
    assert len(view["rounds"]) == verdicts and max(view["score"]) >= 6
    you.sees("#ending h2", ("You win", "Novice wins")[view["winner"]])


def test_a_friends_moves_arrive_by_the_stream_with_motion_and_sound(you, site):
    match = site.invitation()
    you.run("sessionStorage.moving = 1")
    you.open(match.link()).sees("#join input").send_keys("Jörg")
    you.click("#join .primary")
    you.sees(".say", "North is to move")
    # From here on the page can make moves, but not ask how the match stands.
    you.run(
        """const send = fetch;
        window.fetch = (url, how) =>
            how?.method === "POST" ? send(url, how) : new Promise(() => {})"""
    )
    for theirs, own in (("P6", "P6"), ("P5", "P2")):
        match.play(theirs)
        you.sees(".say", f"North plays a {theirs[1]}. Your turn.")
        you.click(f"{AT_REST} [data-move={own}]")
        you.sees(".say", "North is to move")
    match.play("K")
    you.sees(f"{AT_REST} .verdict", "North scores 2 points because your 21 is over the limit of 19")
    assert match.view()["names"] == ["North", "Jörg"]


class Tour:
    """Gathers the faults of every scene, and which pages and dialogs have been seen."""

    def __init__(self, you, site):
        self.you, self.site = you, site
        self.faults, self.paths, self.dialogs = [], set(), set()

    def scene(self, name, ready, path=None):
        if path is not None:
            self.you.open(self.site.url + path)
        self.you.sees(ready)
        self.faults += self.you.check(name)
        self.paths.add(self.you.run("return location.pathname"))

    def dialog(self, name, opener, ready=""):
        self.you.click(opener)
        self.scene(f"dialog-{name}", f"#{name}[open] {ready}")
        self.dialogs.add(name)
        self.you.click(f"#{name} :is([data-closes], [value=no])")


def at_the_table(tour, you, site, player):
    names = ("Nordwind vom hohen Berge", "Südwind")
    invitation = site.post("matches", opponent="friend")
    tour.scene("join", "#join", f"m/{invitation['id']}")
    you.open(site.invitation().link(0))
    tour.scene("invite", "#invite .link-box.ready")

    match = site.match("P6 P6 D P5 X D P3 X P5 P4 P2 P6", names=names, target=2)
    you.open(match.link(0)).resize("sideways")
    tour.scene("table", YOUR_TURN)
    tour.dialog("confirm", YOUR_TURN)
    you.resize("phone")
    you.click(".bar .panel-button")
    tour.scene("moves", ".log")
    assert (you.size, you.find(":popover-open")) == ("desktop", None)
    tour.dialog("share", "#share-watch", ".link-box.ready")
    you.click(f"{AT_REST} [data-move=K]")
    tour.scene("showdown", f"{AT_REST} .next")
    you.click(".next")
    match.rematch(1)
    you.sees("#decline")
    tour.scene("result", "#report .caps")
    you.click("#ending a.study")
    you.sees(".review .graph:has(progress[hidden])")
    you.click("#forward")
    tour.scene("review", f".review:has({AT_REST}) #comment .comment")

    seats = site.post("matches", opponent="device")
    tour.scene("cover", "#cover", f"m/{seats['id']}#seat={seats['token']},{seats['other_token']}")
    you.resize("desktop")
    you.click("#cover button:not([aria-disabled])")
    you.sees(YOUR_TURN)
    tour.dialog("who-resigns", "#resign")
    tour.dialog("rules", ".bar a[href$=rules]", ".guide")

    seat = site.post("matches", opponent="novice", starter=0)
    you.open(f"{site.url}m/{seat['id']}#seat={seat['token']}")
    you.resize("phone")
    you.click("#hint-button[aria-disabled=false]")
    tour.scene("hint", "#said .comment")
    you.sees("#panel #advice")


def at_home(tour, you, site, player):
    other = site.post("players", name="Südwind")
    for moves in (NORTH_WINS, "P6 P6 P6 X P5 K", NORTH_WINS, "P6"):
        site.match(moves, players=(player, other), target=2)
    tour.scene("home", "#past li", "")
    for name in ("friend", "device", "clubs", "settings"):
        tour.dialog(name, f"[data-opens={name}]")
    tour.dialog("lobby", "#anyone", ".about p")
    you.click("#lobby-light")
    you.click("#lobby .stop")
    you.sees("#lobby-light[hidden] ~ #me")
    you.sees("body").send_keys("?")
    tour.dialog("help", "#help h2")

    tour.scene("profile", "#progress .bars *", "me")
    tour.dialog("rename", "[data-opens=rename]")
    tour.dialog("carry", "#show-link", ".link-box.ready")
    tour.dialog("paste", "#paste-link")
    tour.scene("rules", "h1", "rules")
    tour.scene("notice", "h1", "notice")
    tour.scene("arrival", "#arrival", f"me#player={other['token']}")
    tour.dialog("leaving", "#arrival .here button", ".link-box.ready")


def in_a_club(tour, you, site, player):
    members = [player, *(site.post("players", name=name) for name in ("Südwind", "Ost", "West"))]
    club = site.post("clubs", player["token"], name="Teehaus am Fluss")["id"]
    for member in members[1:]:
        site.post(f"clubs/{club}/join", member["token"])
    tour.scene("club", "#welcome .link-box.ready", f"c/{club}")
    tour.dialog("new-league", "#welcome .new-league")
    league = site.post(f"clubs/{club}/leagues", player["token"])["id"]
    for winner, loser in list(combinations(members, 2))[2:]:
        result = {"winner": winner["id"], "loser": loser["id"], "points": [6, 3]}
        site.post(f"leagues/{league}/results", player["token"], **result)
    you.sees("#results li:nth-child(4)")
    tour.scene("league", ".standings td")
    tour.dialog("invite", "#open-invite", ".link-box.ready")
    tour.dialog("person", f".standings [data-person='{members[1]['id']}']")
    tour.dialog("result", "#open-result")
    tour.dialog("downloads", "[data-opens=downloads]")
    tour.dialog("manage", "#open-manage")
    tour.scene("big-screen", ".standings td", f"c/{club}?tv")


def at_study(tour, you, site, player):
    for name, ready, path in (
        ("tutorial", f"{AT_REST}[data-suggest=P2]", "tutorial#play_on"),
        ("learn", "#daily .dots i", "learn"),
        ("lesson", f"main[data-drill] {AT_REST}", "lesson#race-2"),
        ("strategy", "#five li", "strategy"),
        ("analysis-form", "#setup", "analysis"),
        ("analysis", "#comment .comment", "analysis#hand=123566&moves=P6+P6+P2+P4"),
        ("review-form", "#upload", "review"),
        ("range", "#range .picture:not([inert])", "analysis#hand=?&moves=P6+P6+P2+P4"),
        ("missing", "h1", "no/such/page"),
    ):
        tour.scene(name, ready, path)
    tour.scene("drill", f"main[data-drill] {AT_REST}", "drills#kind=decide")
    tour.dialog("choose", "[data-opens=choose]")
    # WebKit may keep sizes from before a phone was turned.
    you.resize("sideways")
    tour.scene("puzzle", f"main:has(#clues .chip) {AT_REST}", "puzzles#125666-X6D145D")


def test_every_page_and_dialog_is_laid_out_well(you, site):
    # German has the longer words.
    you.driver.add_cookie({"name": "elements_language", "value": "de"})
    tour, player = Tour(you, site), site.post("players", name="Nordwind")
    you.open(f"{site.url}me#player={player['token']}").click(".switch-player")
    you.sees("#start")
    for part in (at_home, in_a_club, at_the_table, at_study):
        part(tour, you, site, player)
    you.until(lambda: you.run("return !!navigator.serviceWorker.controller"), "the worker")
    site.stop()
    tour.scene("offline", "main.notice button", "rules")
    assert not tour.faults, "\n".join(tour.faults)

    routes = [route for route in router.routes if not route.path.startswith("/static/")]
    assert [r.path for r in routes if not any(map(r.path_regex.match, tour.paths))] == []
    served = (path for path in TEMPLATES.rglob("*.html") if path.parent.name != "site")
    sources = "".join(path.read_text(encoding="utf-8") for path in served)
    assert tour.dialogs == set(re.findall(r'(?:sheet\(|<dialog [^>]*?\bid=)"([\w-]+)"', sources))


BREAKAGES = {
    "the page is": "main { min-width: 30rem }",
    "is off screen": ".bar .button { position: relative; top: -3rem }",
    "overlaps": ".bar button { margin-left: -1rem }",
    "too narrow for its text": "main .button { width: 2rem; white-space: nowrap }",
}


def test_the_checks_notice_what_is_broken(you):
    def faults_with(rule, opener=None):
        you.run(
            """const sheet = new CSSStyleSheet();
            sheet.replaceSync(arguments[0]);
            document.adoptedStyleSheets = [sheet]""",
            rule,
        )
        if opener:
            you.click(opener)
        return " ".join(you.layout_faults())

    for fault, rule in BREAKAGES.items():
        assert fault in faults_with(rule)
    assert faults_with("") == ""
    you.resize("desktop")
    # In WebKit it is enough to undo the rule that keeps a dialog from stretching.
    stretch = "align-content: normal" if you.name == "webkit" else "min-height: 95vh"
    faults = faults_with(f".sheet[open] {{ {stretch} }}", "[data-opens=settings]")
    assert "is taller than its content" in faults
    assert "is cut off" in faults_with(".sheet fieldset { width: 30rem }")

    you.run("document.querySelector('#settings [name=sound]').remove()")
    you.click("#settings [name=counter]")
    assert "#settings [name=sound]" in "".join(you.until(you.problems, "a script error"))
