"""The time for a move: both players see it run out, and its banner covers no card."""

import re

import pytest

LONG_NAMES = ("Nordwind vom hohen Berge", "Südwind vom weiten Meere")
A_TIME = r"[0-2]:\d\d"


@pytest.fixture(scope="module")
def site_settings():
    return {"ping_seconds": 0.3}


def match_after(site, seconds, moves, **asked):
    """A match whose last move lies this far back."""
    site.ahead = -seconds
    match = site.match(moves, **asked)
    site.ahead = 0
    return match


def test_everyone_sees_the_time_run_out_whatever_their_clock_says(site, visit, expect):
    north, south, watcher = visit(), visit(), visit()
    south.page.clock.set_system_time("2001-01-01")
    match = match_after(site, 3000, "P6", move_seconds=3600)
    left = r"(10:0|[5-9]:\d)\d left"
    south.open(match.link(1)).sees("#clock", re.compile(f"You have {left}"))
    expect(south.page).to_have_title(re.compile(r"Your turn \(\d+:\d\d\)"))
    for visitor, seat in ((north, 0), (watcher, None)):
        visitor.open(match.link(seat)).sees("#clock", re.compile(f"South has {left}"))
    north.sees("#claim-time", "1 hour")
    south.check_access()
    south.press("6")
    for visitor in (north, south, watcher):
        expect(visitor.page.locator("#clock")).to_be_hidden()


def test_the_warning_reaches_a_rounds_result_and_an_open_dialog(site, visit):
    match = site.match("P6")
    north = visit(match.link(0))
    north.sees(".say", "South is to move")
    north.button("Settings").click()
    site.ahead = -481
    match.play("F")
    site.ahead = 0
    north.sees("#toast", re.compile(f"You have {A_TIME} left"))
    north.button("Close").click()
    north.sees(".verdict")
    north.sees("#clock", "The next round has begun")


def test_a_match_in_which_one_never_moved_is_called_off(site, visit, expect):
    match = match_after(site, 601, "")
    north, south = visit(match.link(0)), visit(match.link(1))
    north.sees("#clock", "Your time is up")
    south.button("Call the match off").click()
    for visitor, who in ((north, "You"), (south, "North"), (visit(match.link()), "North")):
        visitor.sees("#ending h2", "Called off")
        visitor.sees("#ending .how", f"{who} never moved")
        expect(visitor.page).to_have_title(re.compile("Called off"))
        expect(visitor.page.locator(".score-sheet")).to_be_hidden()


def test_nobody_is_said_to_be_out_of_time_after_an_outage(site, visit, expect):
    match, you = site.match("P6"), visit()
    you.expects_failed_requests = True
    path, headers = f"api/matches/{match.id}", {"Authorization": f"Bearer {match.tokens[0]}"}
    view = site.http.get(site.url + path, headers=headers).json()
    answers = [view | {"deadline": view["deadline"] - 550}]
    you.page.route("**/events", lambda route: route.abort())
    you.page.route(
        f"**/{path}", lambda route: route.fulfill(json=answers[0]) if answers else route.abort()
    )
    you.open(match.link(0)).sees("#clock")
    answers.clear()
    you.sees("#offline")
    you.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 100_000 }")
    answers.append(view)
    expect(you.page.locator(".banner:visible")).to_have_count(0)
    assert "out of time" not in you.page.locator("#announcer").text_content()


@pytest.mark.parametrize("banner", ["#claim", "#offline"])
def test_a_banner_covers_nothing(site, visit, banner):
    match = match_after(site, 601, "P6 P6 D P5 X D P3", names=LONG_NAMES)
    you = visit(match.link(0), phone=True, locale="de-DE")
    you.expects_failed_requests = True
    you.sees("#claim")
    you.context.set_offline(banner == "#offline")
    you.sees(banner)
    for width, height in ((360, 640), (740, 360), (844, 390), (1000, 700), (1440, 900)):
        you.page.set_viewport_size({"width": width, "height": height})
        box = you.page.locator(banner).bounding_box()
        for part in you.page.locator(".table .card, .plate, .bar > *").filter(visible=True).all():
            other = part.bounding_box()
            overlaps = [
                min(box[start] + box[size], other[start] + other[size])
                - max(box[start], other[start])
                for start, size in (("x", "width"), ("y", "height"))
            ]
            assert min(overlaps) <= 0, (width, part.get_attribute("class"))
        assert you.page.evaluate("document.body.scrollHeight") == height
