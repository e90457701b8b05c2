"""The table forgives slips, and says what has happened."""

import pytest


def one_device(site, visit, **options):
    seats = site.post("matches", opponent="device")
    link = f"{site.url}m/{seats['id']}#seat={seats['token']},{seats['other_token']}"
    return visit(link, **options)


def uncover(both):
    both.button("Show my hand").click()
    both.wait_for_turn()


def fold(visitor):
    visitor.press("f")
    visitor.page.locator("#confirm [value=yes]").click()
    visitor.sees(".next")


def count_requests(visitor):
    """Counts in the page, so that a request is known in the instant in which it is made."""
    visitor.page.evaluate(
        """() => {
            const send = fetch;
            window.asked = 0;
            window.fetch = (url, how) => {
                asked += Boolean(how.headers.Authorization) && !`${url}`.endsWith("/events");
                return send(url, how);
            };
        }"""
    )
    return lambda: visitor.page.evaluate("asked")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_held_on_a_card_does_not_lift_the_cover(site, visit, expect, key):
    both = one_device(site, visit)
    uncover(both)
    both.page.locator("[data-move=P5]").focus()
    both.page.keyboard.down(key)
    both.sees("#cover", "Over to South")
    expect(both.button("Show my hand")).to_be_enabled()
    asked = count_requests(both)
    both.page.keyboard.down(key)
    both.page.keyboard.up(key)
    assert asked() == 0
    both.page.keyboard.press("Tab")
    both.page.keyboard.press(key)
    both.sees(".near .total", "29")


def test_enter_twice_on_next_round_does_not_lift_the_cover(site, visit, expect):
    both = one_device(site, visit)
    uncover(both)
    fold(both)
    asked = count_requests(both)
    with both.in_a_hurry():
        both.page.keyboard.press("Enter")
        both.sees("#cover")
        expect(both.button("Show my hand")).to_be_enabled()
        both.page.keyboard.press("Enter")
    assert asked() == 0


def test_a_new_cover_takes_no_press_at_all(site, visit, expect):
    both = one_device(site, visit)
    uncover(both)
    asked = count_requests(both)
    both.page.evaluate(
        """() => {
            dispatchEvent(new PageTransitionEvent("pagehide", { persisted: true }));
            document.querySelector("#cover button").click();
        }"""
    )
    assert asked() == 0


def test_the_cover_is_back_when_the_browser_restores_the_page(site, visit, expect):
    both = one_device(site, visit)
    uncover(both)
    # Playwright switches the browser's cache of pages off, so these stand in for it.
    for name in ("pagehide", "pageshow"):
        both.page.evaluate(
            "name => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))", name
        )
    both.sees("#cover", "Over to North")
    expect(both.page.locator(".hand .card:not([data-card=back])")).to_have_count(0)
    uncover(both)
    assert both.cards(".near .hand") == "123566"


def test_a_late_answer_lifts_no_cover_once_the_page_was_left(site, visit, expect):
    both, held = one_device(site, visit), []
    button = both.button("Show my hand")
    expect(button).to_be_enabled()
    both.page.route(
        "**/api/matches/*",
        lambda route: (
            held.append(route) if "authorization" in route.request.headers else route.fallback()
        ),
    )
    with both.page.expect_request(lambda request: "authorization" in request.headers):
        button.click()
    both.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    held[0].continue_()
    expect(both.page.locator("#cover .working")).to_have_count(0)
    assert both.page.locator("#cover").is_visible()


def test_two_taps_beside_the_drawer_play_no_card(site, visit, expect):
    you = visit(site.match().link(0), phone=True, settings={"oneTap": True})
    you.wait_for_turn()
    box = you.page.locator("[data-move=P1]").bounding_box()
    spot = box["x"] + 8, box["y"] + box["height"] / 2
    you.button("Moves").tap()
    you.sees("#panel")
    asked = count_requests(you)
    with you.in_a_hurry():
        you.page.touchscreen.tap(*spot)
        expect(you.page.locator("#panel")).to_be_hidden()
        you.page.touchscreen.tap(*spot)
        assert you.page.locator(".picked").count() == 0 == asked()
    you.page.touchscreen.tap(*spot)
    you.sees(".say", "You play a 1.")


def test_a_second_tap_on_the_cover_plays_no_card(site, visit, expect):
    both = one_device(site, visit, phone=True, settings={"oneTap": True})
    expect(both.button("Show my hand")).to_be_enabled()
    box = both.button("Show my hand").bounding_box()
    spot = box["x"] + 0.4 * box["width"], box["y"] + box["height"] - 2
    with both.in_a_hurry():
        both.page.touchscreen.tap(*spot)
        both.wait_for_turn()
        assert both.page.evaluate(
            "([x, y]) => !!document.elementFromPoint(x, y).closest('.card')", spot
        )
        asked = count_requests(both)
        both.page.touchscreen.tap(*spot)
        assert asked() == 0
    both.page.touchscreen.tap(*spot)
    both.sees("#cover", "Over to South")


def test_a_second_press_answers_no_question_and_skips_no_result(site, visit, expect):
    you = visit(site.match().link(0))
    you.wait_for_turn()
    with you.in_a_hurry():
        you.button("Fold").press("Enter")
        you.page.keyboard.press("Enter")
        assert you.page.locator("#confirm").is_visible()
    with you.in_a_hurry():
        you.page.keyboard.press("Shift")
        you.page.keyboard.press("Enter")
        expect(you.button("Next round")).to_be_focused()
        you.page.keyboard.press("Enter")
        assert you.page.locator(".verdict").is_visible()


@pytest.mark.both_back_ends
def test_a_second_tap_does_not_reach_the_next_page(site, visit):
    you = visit(site.url, phone=True)
    with you.in_a_hurry():
        # Each page has this link in the same place.
        rules = you.page.get_by_role("link", name="Rules")
        rules.tap()
        you.page.wait_for_url(f"{site.url}rules")
        you.page.locator("[name=quick]:checked").wait_for(state="attached")
        you.page.evaluate("() => { onclick = () => { top.reached = true; return false } }")
        rules.tap()
        assert not you.page.evaluate("top.reached")
    rules.tap()
    assert you.page.evaluate("top.reached")


def test_one_device_asks_who_resigns(site, visit):
    both = one_device(site, visit)
    uncover(both)
    both.press("6")
    uncover(both)
    fold(both)
    both.button("Resign").click()
    both.check_access()
    both.page.keyboard.press("Escape")
    both.button("Resign").click()
    both.button("South resigns").click()
    both.button("See the result").click()
    both.sees("#ending h2", "North wins")


def test_a_fold_before_the_first_look_is_shown(site, visit):
    you = visit(site.match("F").link(1))
    you.sees(".verdict", "You score 1 point because North folded.")


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        ("P6 P6 P6 X P5 K", "South knocked. South scores 2 points because 17 beats 6"),
        ("P6 P6 P5 P2 K", "You knocked. You score 2 points"),
    ],
)
def test_the_verdict_says_who_knocked(site, visit, moves, verdict):
    match = site.match()
    north = visit(match.link(0))
    north.wait_for_turn()
    match.play(moves)
    north.sees(".verdict", verdict)


def test_a_move_that_hangs_says_so_and_the_table_goes_on_without_its_answer(site, visit):
    match, held = site.match(), []
    you = visit(match.link(0))
    you.expects_failed_requests = True
    you.context.route("**/moves", lambda route: held.append(route), times=1)
    you.press("6")
    you.sees(".say", "Sending your move")
    held[0].fetch()
    match.play("P6")
    you.press("5")
    you.sees(".say", "You play a 5.")


@pytest.mark.parametrize(
    ("key", "code", "said"),
    [
        ("\N{CYRILLIC SMALL LETTER CHE}", "KeyX", "You discard a 6."),
        ("(", "Digit5", "You play a 5."),
        ("x", "KeyB", "You discard a 6."),
    ],
    ids=["Russian", "French", "Dvorak"],
)
def test_keys_work_on_other_layouts(site, visit, key, code, said):
    you = visit(site.match("P6 P6").link(0))
    you.wait_for_turn()
    you.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    you.sees(".say", said)


@pytest.mark.both_back_ends
def test_the_settings_stay_open_when_the_language_changes(site, visit, expect):
    you = visit(site.url)
    you.button("Settings").click()
    you.page.get_by_label("Deutsch").click()
    you.sees("#settings", "Karten sofort ausspielen")
    expect(you.page.get_by_label("Deutsch")).to_be_focused()
    you.page.reload()
    expect(you.button("Gegen den Bot spielen")).to_be_enabled()
    expect(you.page.locator("#settings")).to_be_hidden()
