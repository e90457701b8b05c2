"""Every hand at once, on the analysis board and in the review."""

import pytest

# With 2 3 4 5 5 6, Play 6 is proved to win here.
WON = "P5 D P2 P1 P3 D"


def picture(visitor, title):
    visitor.sees("#range h2", title)
    visitor.sees("#range .picture:not([inert])")
    return visitor.page.locator("#range")


@pytest.mark.both_back_ends
def test_openings_are_browsed_without_a_hand_and_a_tap_opens_one(site, visit, expect):
    visitor = visit(f"{site.url}analysis#hand=&moves=5+d+2+1+3&target=1", phone=True)
    page = visitor.page
    visitor.button("Or browse without a hand").click()
    shown = picture(visitor, "Opponent: every possible hand")
    shown.get_by_role("button", name="Draw 3").click()
    picture(visitor, "Every hand that you can hold")
    page.reload()
    shown = picture(visitor, "Every hand that you can hold")
    visitor.button("15").click()
    visitor.button("4 5 6").click()
    expect(shown.get_by_role("row", name="4 5 6")).to_contain_text("Play 6 100%")
    visitor.sees(".opened", "This wins the round within 4 moves")
    visitor.check_access()
    visitor.button("15").click()
    expect(shown.locator(".held, .opened")).to_have_count(0)

    visitor.button("15").click()
    visitor.button("4 5 6").click()
    shown.get_by_role("link").click()
    visitor.sees("#comment", "Play 6")
    assert visitor.cards(".near .hand") == "456"
    expect(picture(visitor, "you").locator("[aria-current] th")).to_have_text("15")


def test_the_board_asks_from_the_movers_side_and_thinks_longer_once(site, visit, expect):
    visitor = visit(f"{site.url}analysis#hand=234556&moves={WON}&score=3:1&at=5")
    page, asked = visitor.page, []
    page.on("request", lambda request: request.post_data and asked.append(request.post_data_json))
    visitor.button("Every hand").click()
    picture(visitor, "Opponent")
    assert (asked[-1]["moves"], asked[-1]["score"]) == (WON[:-2], [1, 3])
    visitor.button("One move forward").click()
    picture(visitor, "you")
    visitor.button("Think longer").click()
    expect(visitor.button("Thought longer")).to_be_disabled()
    assert [("hand" in body, body["effort"]) for body in asked[-2:]] == [(True, 8), (False, 8)]
    visitor.button("One move back").click()
    expect(visitor.button("Think longer")).to_be_enabled()


def test_the_review_shows_the_turn_of_each_move_and_stops_at_inaccuracies(site, visit, expect):
    def one_inaccuracy(route):
        review = route.fetch().json()
        for move in review["moves"]:
            move["grade"] = "inaccuracy" if move["index"] == 2 else "best"
            for choice in move["advice"]["choices"]:
                choice["unsure"] = True
        route.fulfill(json=review)

    visitor = visit()
    page = visitor.page
    page.route("**/study/review", one_inaccuracy)
    visitor.open(f"{site.url}review#seat=0&record=hand a: 234556%0Ahand b: ?%0Amoves: {WON}")
    visitor.sees("#story", "When play stopped")
    visitor.button("Next mistake").click()
    visitor.sees("#comment", "Play 2 Inaccuracy · You")
    visitor.sees("#details .option:first-of-type .unsure", "≈")
    visitor.button("Every hand").click()
    expect(picture(visitor, "you").locator("[aria-current] th")).to_have_text("20")
    visitor.button("One move forward").click()
    expect(picture(visitor, "Opponent").locator("[aria-current]")).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")
