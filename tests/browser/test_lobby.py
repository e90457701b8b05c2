"""Play anyone, from both sides."""

import time
from types import SimpleNamespace

import pytest

from . import conftest


@pytest.fixture
def site(serve, monkeypatch):
    """Nobody else is on it, and its clock stands still, so that a slow machine misses no call."""
    now = time.time()
    monkeypatch.setattr(conftest, "time", SimpleNamespace(time=lambda: now))
    return serve(sweep_seconds=0.1)


def test_you_play_a_bot_while_you_wait_and_are_called_from_there(site, visit, expect):
    north = visit(site.url, phone=True, settings={"name": "Ada"})
    north.sees("#anyone", "Nobody here")
    north.page.tap("#anyone")
    north.sees("#lobby", "Nobody else is here")
    north.check_access()
    expect(north.page.locator("#unfinished")).to_be_hidden()
    north.page.tap("#lobby [form=start]")
    north.wait_for_turn()
    north.page.reload()
    north.sees("#lobby-light")
    other_tab = north.context.new_page()
    other_tab.goto(f"{site.url}rules")

    south = visit(site.url, settings={"name": "<b>Bo"})
    south.sees("#anyone", "1 is waiting")
    south.page.click("#anyone")
    south.sees("#lobby", "Waiting for Ada")
    north.sees("#lobby", "<b>Bo wants to play")
    expect(other_tab.locator("#lobby .start")).to_be_visible()
    assert north.page.title().startswith("● <b>Bo wants to play")
    other_tab.close()
    north.page.tap("#lobby .start")
    south.sees(".say", "Ada is to move")
    north.page.wait_for_url(south.page.url)
    north.press("6")
    south.sees(".say", "Ada plays a 6")
    north.open(site.url).sees("#unfinished", "Novice")
    expect(north.page.locator("#lobby-light")).to_be_hidden()


def test_an_unattended_tab_is_let_go_and_asks_no_more_by_itself(site, visit, expect):
    north, south = (visit(site.url, settings={"name": name}) for name in ("Ada", "Bo"))
    for you, title in ((north, "Looking for a player"), (south, "Waiting for Ada")):
        you.expects_failed_requests = True
        you.page.click("#anyone")
        you.sees("#lobby", title)
    other_tab = north.context.new_page()
    other_tab.goto(f"{site.url}puzzles")
    expect(other_tab.locator("#lobby .start")).to_be_visible()
    north.sees("#lobby .start")
    site.ahead = 25
    south.sees("#lobby", "Ada did not come")
    north.sees("#lobby", "Bo is no longer waiting")
    expect(other_tab.locator("#lobby .again")).to_be_visible()
    assert site.get("lobby") == {"waiting": 0, "playing": 0, "others": 0}
    south.button("Look again").click()
    south.sees("#lobby", "Nobody else is here")
    south.button("Stop waiting").click()
    expect(south.page.locator("#lobby")).to_be_hidden()
    assert site.get("lobby")["waiting"] == 0


def test_a_phone_on_its_side_has_every_way_to_play_on_the_first_screen(site, visit):
    you = visit(viewport={"width": 640, "height": 360}, locale="de-DE").keeps(0, site.match())
    you.open(site.url).sees("#unfinished")
    ways = you.page.locator(".others").bounding_box()
    assert ways["y"] + ways["height"] <= 360 and ways["x"] + ways["width"] <= 640
