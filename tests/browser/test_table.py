"""The table itself: keys, touch, German, small screens, motion and access."""

import re

import pytest

TWELVE_CARDS = "P1 P2 P2 P4 P3 P5 P5 P6 P6 P6 P6 P6"
LONG_NAMES = ("Nordwind vom hohen Berge", "Südwind vom weiten Meere")


def tab_to(visitor, selector):
    for _ in range(30):
        visitor.page.keyboard.press("Tab")
        if visitor.page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_keyboard_only(site, visit, expect):
    you = visit(site.url)
    keys = you.page.keyboard
    expect(you.button("Play the bot")).to_be_enabled()
    tab_to(you, "#start .primary")
    keys.press("Enter")
    you.wait_for_turn()

    match = site.match()
    you.open(match.link(0)).press("k")
    you.sees(".say", "Your total 23 is over the limit 0")
    keys.press("4")
    you.sees(".say", "You have no 4 in your hand")
    keys.press("?")
    you.sees("#help", "Discard a 6")
    keys.press("6")
    keys.press("Escape")

    tab_to(you, "[data-move=P5]")
    you.sees(".say", "Then your total is 18 and the limit 5.")
    keys.press("Enter")
    you.sees(".say", "You play a 5.")
    for theirs, key, said in (("P4", "d", "You draw the 4."), ("P6", "X", "You discard a 6.")):
        match.play(theirs)
        you.press(key)
        you.sees(".say", said)
    expect(you.page.locator("#announcer")).to_contain_text(
        "South plays a 6. The limit is 11. Your turn."
    )

    match.play("P2")
    you.press("f")
    you.sees("#confirm", "South scores 1 point")
    keys.press("Enter")
    expect(you.button("Next round")).to_be_focused()
    keys.press("Enter")
    you.sees(".say", "South is to move")
    moves = [made["move"] for made in match.view()["rounds"][0]["moves"]]
    assert moves == ["P5", "P4", "D", "P6", "X", "P2", "F"]


def test_on_touch_a_first_tap_looks_ahead_unless_a_setting_says_otherwise(site, visit):
    match = site.match()
    you = visit(match.link(0), phone=True)
    you.page.locator("[data-move=P3]").tap()
    you.sees(".say", "Then your total is 20 and the limit 3. Tap again.")
    you.page.locator("[data-move=P5]").tap()
    you.sees(".limit", "0 → 5")
    assert match.view()["moves"] == []
    you.page.locator("[data-move=P5]").tap()
    you.sees(".say", "You play a 5.")

    match.play("P2")
    you.button("Settings").tap()
    you.page.get_by_label("Play with one tap").check()
    you.button("Close").tap()
    you.page.locator("[data-move=P1]").tap()
    you.sees(".say", "You play a 1.")


def test_the_card_counter_is_off_until_asked_for(site, visit, expect):
    you = visit(site.match("P6 P6 P5 D").link(0))
    you.wait_for_turn()
    expect(you.page.locator(".counter")).to_be_hidden()
    you.press("c")
    expect(you.page.locator(".unseen .chip")).to_have_text(list("123445666"))
    you.sees(".range", "19\u201332")


def test_german_follows_the_browser_and_the_switch_outranks_it(site, visit, expect):
    match = site.match("P6 P6")
    du = visit(match.link(0), locale="de-AT")
    du.sees(".say", "South spielt eine 6. Du bist dran.")
    du.press("k")
    du.sees(".say", re.compile("Summe 17 .* Limit 12"))
    match.play("P5 P2 K")
    du.sees(".verdict", "Du bekommst 2 Punkte, denn South liegt mit 21 über dem Limit von 19.")
    du.button("Einstellungen").click()
    du.page.get_by_label("English").click()
    du.sees(".verdict", "You score 2 points")
    du.open(f"{site.url}rules")
    expect(du.page.locator("html")).to_have_attribute("lang", "en")


def assert_fits(visitor):
    """Nothing scrolls, every part is on the screen, and no part lies on another."""
    page = visitor.page
    page.locator(".table[aria-busy=false]").wait_for()
    size = page.viewport_size
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [
        size["width"],
        size["height"],
    ]
    parts = page.locator(".plate, .hand, .lot, .limit, .pile, .gauge, .counter, .voice, .actions")
    boxes = parts.filter(visible=True).evaluate_all(
        "parts => parts.map(part => [part.className, part.getBoundingClientRect().toJSON()])"
    )
    for index, (name, box) in enumerate(boxes):
        assert min(box["left"], box["top"]) >= 0, name
        assert box["right"] <= size["width"] and box["bottom"] <= size["height"], name
        for other_name, other in boxes[:index]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            assert min(across, down) < 1, (name, other_name)


def test_twelve_cards_on_the_pile_fit_a_small_phone(site, visit):
    match = site.match(TWELVE_CARDS, names=LONG_NAMES)
    you = visit(match.link(0), phone=True, locale="de-DE", settings={"counter": True})
    you.wait_for_turn()
    assert you.cards(".pile") == "122435566666"
    assert_fits(you)
    pile = [card.bounding_box() for card in you.page.locator(".pile .card").all()]
    assert pile[0]["x"] >= 0 and pile[-1]["x"] + pile[-1]["width"] <= 360
    # A numeral ends at 38% of its card's width.
    assert (pile[-1]["x"] - pile[0]["x"]) / 11 >= 0.39 * pile[0]["width"]


@pytest.mark.parametrize("moves", ["", "K"], ids=["in play", "at the showdown"])
def test_a_crowded_table_fits_every_screen(site, visit, moves):
    match = site.match("P6 P6 D P5 X D P3 X P5 P4 P2 P6", names=LONG_NAMES)
    you = visit(match.link(0), locale="de-DE", settings={"counter": True})
    you.wait_for_turn()
    match.play(moves)
    you.sees(".next" if moves else ".counter")
    for width, height in (
        (360, 640),
        (375, 553),
        (740, 360),
        (820, 1100),
        (1280, 620),
        (1440, 900),
    ):
        you.page.set_viewport_size({"width": width, "height": height})
        assert_fits(you)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_travel_and_turn_unless_motion_is_reduced(site, visit, motion):
    match = site.match("P6 P6")
    you = visit(match.link(0), reduced_motion=motion, settings={"sound": True})
    you.wait_for_turn()
    you.page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.moved = new Set();
            Element.prototype.animate = function (...given) {
                moved.add(this.getAttribute("class"));
                return animate.apply(this, given);
            };
        }"""
    )
    you.press("5")
    you.sees(".say", "You play a 5.")
    match.play("P2")
    you.press("k")
    you.sees(".next")
    you.sees(".near .total", "12")
    you.sees(".pin.far", "21")
    assert you.page.locator(".near .markers .won").count() == 2
    moved = set(you.page.evaluate("[...moved]"))
    assert moved == set() if motion == "reduce" else moved >= {"card", "leaf", "seal", "won"}


def test_the_showdown_stays_until_the_player_moves_on(site, visit):
    match = site.match("P6 P6 P6 X P5")
    north = visit(match.link(0))
    north.sees(".say", "South is to move")
    match.play("K P4")
    north.sees(".next")
    north.page.reload()
    north.sees(".verdict", "South scores 2 points because 17 beats 6 within the limit of 23.")
    north.button("Next round").click()
    north.sees(".say", "South plays a 4. Your turn.")
