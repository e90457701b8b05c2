"""Choosing a level, and being offered the next one."""

import json

import pytest

from elements_game import Move
from elements_game.server.bots.roster import Roster


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_the_keys_climb_one_row_of_levels_and_play_stays_in_place(serve, visit, expect, locale):
    site = serve(bots={"house": "novice"})
    you = visit(site.url, phone=True, locale=locale, settings={"level": "random"})
    rungs = you.page.locator(".rungs label")
    expect(rungs).to_have_count(8)
    boxes = [rung.bounding_box() for rung in rungs.all()]
    assert len({box["y"] for box in boxes}) == 1 and min(box["width"] for box in boxes) >= 36
    you.page.locator("#levels :checked").focus()
    places, words = set(), set()
    for _ in range(8):
        you.page.keyboard.press("ArrowRight")
        places.add(you.page.locator("#start .primary").bounding_box()["y"])
        words.add(you.page.locator("#level-about").inner_text())
    assert (len(places), len(words)) == (1, 8)
    you.page.reload()
    expect(you.page.get_by_label("house")).to_be_checked()


def test_three_wins_lead_to_the_next_level(site, visit, expect, monkeypatch):
    async def fold(*_, **__):
        return Move.FOLD, False

    monkeypatch.setattr(Roster, "choose", fold)
    you = visit(phone=True, settings={"level": "beginner"})
    token = you.page.request.post(f"{site.url}api/players", headers={"Elements-Page": "1"})
    token = token.json()["token"]

    def play(wins=True, target=6):
        made = site.post("matches", token, opponent="beginner", target=target)
        path, headers = f"matches/{made['id']}", {"Authorization": f"Bearer {token}"}
        if not wins:
            site.post(f"{path}/resign", token)
        for _ in range(1000):
            view = site.http.get(f"{site.url}api/{path}", headers=headers).json()
            if view["ending"]:
                return f"{site.url}m/{made['id']}"
            if view["legal"]:
                site.post(f"{path}/moves", token, move=view["legal"][0], version=view["version"])
        raise AssertionError("the match never ended")

    play(), play(wins=False), play(), play(wins=False, target=1)
    you.open(site.url).sees("#past")
    expect(you.page.locator("#next-level")).to_be_hidden()

    third = play()
    you.sees(".caption", "You won 3 of 4 against Beginner.")
    you.check_access()
    you.button("Try Novice").tap()
    expect(you.page.get_by_label("Novice")).to_be_focused()
    expect(you.page.locator("#next-level")).to_be_hidden()
    you.page.get_by_label("Beginner").check()

    you.open(third)
    you.sees("#ending .ready", "You won 3 of 4")
    you.check_access()
    you.button("Try Novice").tap()
    you.sees(".side.far", "Novice")
    assert json.loads(you.page.evaluate("localStorage['elements.settings']"))["level"] == "novice"
