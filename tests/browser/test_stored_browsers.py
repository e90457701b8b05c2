"""A browser that an earlier release has filled. tests/server/test_stored_formats.py says how."""

import json
import shutil
from pathlib import Path

import pytest

from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings

RELEASES = sorted(Path(__file__).parents[1].glob("server/fixtures/*.*.*/"))
# By key, where the page shows what is kept under it.
SHOWN = {
    "elements.puzzles": ("puzzles", "#solved", "Gelöst: {solved} von"),
    "elements.drills": ("drills", "#solved", "Gelöst: {solved} von"),
    "elements.lessons": ("learn", ".lessons a.done", "Karten zählen"),
    "elements.daily": ("learn", "#daily", "Weiter"),
    "elements.lobby": ("rules", "#lobby-light", ""),
}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def kept(request, tmp_path):
    """What the browser held, and the `url` of a server that holds what went with it."""
    kept = json.loads((request.param / "browser.json").read_bytes())
    database = f"sqlite:///{shutil.copy(request.param / 'backup.db', tmp_path)}"
    settings = Settings(database=database, port=0, review_backlog=0)
    with serve_in_thread(settings, clock=lambda: kept["made_at"]) as url:
        yield kept | {"url": url}


def test_seats_settings_and_marks_are_all_there(kept, visit, expect):
    url, ids, stored = kept["url"], kept["matches"], kept["localStorage"]
    items = [{"name": name, "value": value} for name, value in stored.items()]
    state = {"origins": [{"origin": url.rstrip("/"), "localStorage": items}]}
    you = visit(storage_state=state, timezone_id="UTC")
    you.context.add_cookies([cookie | {"domain": "127.0.0.1"} for cookie in kept["cookies"]])
    page = you.page
    page.clock.set_fixed_time(kept["made_at"])

    you.open(url).page.locator("#unfinished .more").click()
    for case, match_id in ids.items():
        section = "#past" if case in ("resigned", "finished") else "#unfinished"
        you.sees(f"{section} a[href$='m/{match_id}']")
    expect(page.locator("html[lang=de][data-theme=light]")).to_be_attached()
    expect(page.locator("#offer")).to_be_hidden()
    chosen = page.locator("#start :checked, #settings [role=switch]:checked")
    assert chosen.evaluate_all("all => all.map(each => `${each.name}=${each.value}`).sort()") == [
        *("counter=on", "length=single", "level=random", "oneTap=on", "quick=on")
    ]
    page.locator("[data-opens=device]").click()
    expect(page.locator("#device [name=name]")).to_have_value("North")
    expect(page.locator("#device [name=other]")).to_have_value("East")

    # The first round's result was seen, so the second round is on the table.
    you.open(f"{url}m/{ids['running']}").press("6")
    you.sees(".limit", "13")
    assert you.cards(".near .hand") == "1236"
    you.open(f"{url}m/{ids['one device']}").sees("#cover", "East")
    page.locator("#cover button").click()
    you.wait_for_turn()
    assert you.cards(".near .hand") == "245666"

    for key in (key for key in SHOWN if key in stored):
        path, selector, text = SHOWN[key]
        solved = json.loads(stored[key]).get("solved", [])
        you.open(url + path).sees(selector, text.format(solved=len(solved)))
        if key == "elements.daily" and solved:
            you.sees(selector, "in Folge")
