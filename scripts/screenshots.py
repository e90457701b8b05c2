"""Make the pictures in docs/images from a real match with set deals, and the study pages.

python scripts/screenshots.py               the README's and the manual's pictures
python scripts/screenshots.py --all FOLDER  every scene, at both sizes and in both themes
"""

import argparse
import shutil
import tempfile
from itertools import combinations, permutations, product
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings

SIZES = {"phone": (360, 640), "desktop": (1440, 900)}
STUDY = ("tutorial", "hint", "puzzle", "analysis", "range", "learn", "lesson", "drill")
TELEVISION = {"width": 1600, "height": 900}
# A link to this computer alone gets no QR code.
SHOWN_URL = "http://club.example/"
PUBLISHED = {
    ("phone", "light"): {"home", "round", "showdown", "end", "progress", *STUDY},
    ("desktop", "dark"): {"round", "showdown", "review", "profile"},
}
RECORD = """
player a: North
player b: South
hand a: 123566
hand b: 245666
moves: P6 P6 P5 P2 K
hand a: 122346
hand b: 134666
moves: P6 P4 P1 X P4 D P3 P3 F
hand a: 234556
hand b: 123666
moves: P6 P5 X P3 P2 P4 D P2 P1 K
hand a: 125666
hand b: 244566
moves: P6 P6 P4 X P5 P2 P2 K
"""
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class SetDeal(Random):
    """North starts, and every round has the same hands."""

    def sample(self, population, k):
        return [1, 2, 3, 5, 6, 6, 2, 4, 5, 6, 6, 6]


DEALER = SetDeal()


def play_match(page: Page, url: str, shoot) -> None:
    """Play North against South, and call `shoot` with each scene's name."""
    page.set_default_timeout(90_000)
    stranger = page.request.post(f"{url}api/players", data={}).json()
    as_stranger = {"Authorization": f"Bearer {stranger['token']}"}
    wait = page.request.post(f"{url}api/lobby", data={}, headers=as_stranger).json()
    page.goto(url)
    page.locator("#anyone:enabled .lit").wait_for()
    shoot("home")
    page.request.delete(f"{url}api/matches/{wait['id']}", headers=as_stranger)

    asked = {"opponent": "friend", "name": "North", "starter": 0}
    north = page.request.post(f"{url}api/matches", data=asked).json()
    api = f"{url}api/matches/{north['id']}"
    south = page.request.post(f"{api}/join", data={"name": "South"}).json()

    def play(moves: str) -> None:
        for move in moves.split():
            view = page.request.get(api).json()
            page.request.post(
                f"{api}/moves",
                data={"move": move, "version": view["version"]},
                headers={"Authorization": f"Bearer {(north, south)[view['turn']]['token']}"},
                fail_on_status_code=True,
            )

    play("P6 P6 P5 P2 K  P5 X F  P6 P6 P2 D X P3 P4")
    page.goto(f"{url}m/{north['id']}#seat={north['token']}")
    page.locator("[data-move=K][aria-disabled=false]").wait_for()
    shoot("round")
    play("K")
    page.get_by_role("button", name="Next round").blur()
    shoot("showdown")
    play("P6 P6 P6 X P5 K  P6 P6 P2 P5 X K  P6 P6 P6 P1 X K")
    page.get_by_role("button", name="See the result").click()
    page.get_by_role("button", name="Rematch").wait_for()
    page.locator("#report h3").first.wait_for()
    shoot("end")


def study(page: Page, url: str, shoot) -> None:
    """Visit each study page."""
    page.goto(f"{url}tutorial#play_on")
    page.locator("[data-suggest=P2]").wait_for()
    shoot("tutorial")

    page.goto(f"{url}puzzles#125666-X6D145D")
    page.locator("#clues .chip").first.wait_for()
    shoot("puzzle")

    for scene, address in (
        ("learn", "learn"),
        ("lesson", "lesson#race-2"),
        ("drill", "drills#kind=decide"),
    ):
        page.goto(url + address)
        page.locator("main[data-drill], #daily .dots i").first.wait_for()
        shoot(scene)

    page.goto(f"{url}analysis#hand=123566&moves=P6+P6+P2+P4")
    page.locator("#comment .comment").wait_for()
    shoot("analysis")
    page.goto(f"{url}analysis#hand=?&moves=P6")
    page.locator("#range .picture:not([inert])").wait_for()
    shoot("range")

    # The bot's moves follow from the seed.
    DEALER.seed(0)
    seat = page.request.post(f"{url}api/matches", data={"opponent": "novice", "starter": 0}).json()
    page.request.post(
        f"{url}api/matches/{seat['id']}/moves",
        data={"move": "P6", "version": 0},
        headers={"Authorization": f"Bearer {seat['token']}"},
    )
    page.goto(f"{url}m/{seat['id']}#seat={seat['token']}")
    page.locator("#hint-button[aria-disabled=false]").click()
    page.locator(".comment").wait_for()
    shoot("hint")

    page.goto(f"{url}review")
    page.locator("textarea").fill(RECORD)
    page.get_by_role("button", name="Review this text").click()
    page.locator(".comment").wait_for()
    page.locator(".graph progress").wait_for(state="hidden")
    page.get_by_role("button", name="Show both hands").click()
    for _ in range(6):
        page.get_by_role("button", name="Next mistake").click(delay=500)
    shoot("review")


def keep_history(page: Page, url: str, shoot) -> None:
    """Give the browser a player with some matches behind them, and two that wait."""
    rng = Random(4)

    def post(path: str, token: str, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {"Elements-Page": "1"}
        answer = page.request.post(f"{url}api/{path}", data=body, headers=headers)
        return answer.json()

    own, *others = (post("players", "", name=name) for name in ("North", "South", "East", "West"))

    def begin(other, **terms):
        api = f"matches/{post('matches', own['token'], opponent='friend', **terms)['id']}"
        post(f"{api}/join", other["token"])
        return api, page.request.get(f"{url}api/{api}").json()

    for _ in range(14):
        api, view = begin(other := rng.choice(others))
        while view["turn"] is not None:
            folds = view["moves"] or rng.random() < (0.45, 0.55)[view["turn"]]
            token = (own, other)[view["turn"]]["token"]
            view = post(f"{api}/moves", token, move="F" if folds else "P6", version=view["version"])
    for starter in (0, 1):
        begin(others[starter], starter=starter, move_seconds=86_400)

    page.goto(url)
    page.locator("#unfinished").wait_for()
    shoot("waiting")
    page.locator("#me").click()
    page.locator("#profile").wait_for()
    page.locator("#progress .news:empty").wait_for(state="attached", timeout=300_000)
    shoot("profile")
    page.locator("#progress").evaluate("section => section.scrollIntoView()")
    shoot("progress")
    page.locator("#habits").evaluate("section => section.scrollIntoView()")
    shoot("habits")


def run_league(page: Page, url: str, path: Path) -> None:
    """A league of eight on a television, about half played."""

    def post(player: dict, route: str, **body) -> dict:
        headers = {"Authorization": f"Bearer {player['token']}", "Elements-Page": "1"}
        answer = page.request.post(f"{url}api/{route}", data=body, headers=headers)
        return answer.json() if answer.text() else {}

    # The browser keeps the first of them.
    names = ["North", "South", "East", "West", "Wood", "Fire", "Earth", "Water"]
    players = [post({"token": ""}, "players", name=name) for name in names]
    club = post(players[0], "clubs", name="Tea House")["id"]
    for player in players:
        post(player, f"clubs/{club}/join")
    league = f"leagues/{post(players[0], f'clubs/{club}/leagues')['id']}"
    chance = Random(4)
    pairs = chance.sample(list(combinations(players, 2)), 17)
    for pair in pairs[1:]:
        winner, loser = (each["id"] for each in chance.sample(pair, 2))
        points = [chance.choice((6, 6, 7)), chance.randrange(6)]
        post(players[0], f"{league}/results", winner=winner, loser=loser, points=points)
    for one, other in permutations(pairs[0]):
        post(one, f"{league}/play", opponent=other["id"])
    page.goto(f"{url}c/{club}?tv")
    page.locator("#scan .qr").wait_for()
    page.screenshot(path=path, quality=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    everything = parser.parse_args().all
    folder = everything or Path(__file__).parent.parent / "docs" / "images"
    with (
        tempfile.TemporaryDirectory() as scratch,
        serve_in_thread(
            Settings(database=f"sqlite:///{scratch}/t.db", port=0, public_url=SHOWN_URL), rng=DEALER
        ) as url,
        sync_playwright() as playwright,
    ):
        program = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        for size, theme in product(SIZES, ("dark", "light")) if everything else PUBLISHED:
            width, height = SIZES[size]
            page = browser.new_page(
                viewport={"width": width, "height": height},
                device_scale_factor=2 if size == "phone" else 1,
                has_touch=size == "phone",
                color_scheme=theme,
                reduced_motion="reduce",
                locale="en-GB",
            )

            def shoot(scene: str, page: Page = page, size: str = size, theme: str = theme) -> None:
                if everything or scene in PUBLISHED[size, theme]:
                    page.screenshot(path=folder / f"{scene}-{size}-{theme}.jpg", quality=88)

            play_match(page, url, shoot)
            study(page, url, shoot)
            page.context.clear_cookies()
            page.evaluate("localStorage.clear()")
            keep_history(page, url, shoot)
            page.close()
        page = browser.new_page(viewport=TELEVISION, color_scheme="dark", locale="en-GB")
        run_league(page, url, folder / "league-television-dark.jpg")


if __name__ == "__main__":
    main()
