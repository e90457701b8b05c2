"""The coach on the page: the hint beside the cards, Show me, and the end of a match."""

# Play 6 is proved to win the round, so no estimate decides that the fold is a blunder.
THROWN_AWAY = "P5 D P2 P1 P3 D F"


def is_in_sight(page, selector):
    """Whether each such element lies on the first screen, with nothing on top of it."""
    return page.locator(selector).evaluate_all(
        """all => all.length > 0 && all.every(element => {
            const { left, top, bottom } = element.getBoundingClientRect();
            const found = document.elementFromPoint(left + 8, (top + bottom) / 2);
            return top >= 0 && bottom <= innerHeight && element.parentElement.contains(found);
        })"""
    )


def test_a_hint_on_a_phone_leaves_the_cards_in_sight_and_shows_its_line(site, visit, expect):
    seat = site.post("matches", opponent="novice", starter=0)
    visitor = visit(
        f"{site.url}m/{seat['id']}#seat={seat['token']}", phone=True, locale="de", recorded=True
    )
    page = visitor.page
    visitor.press("h")
    visitor.sees("#said .comment")
    for part in (".near .hand .card", ".pile", "#said .reason"):
        assert is_in_sight(page, part), part
    visitor.sees(".head", "auf den Partiesieg")
    expect(page.locator("#advice :is(.totals, .option):visible")).to_have_count(1)
    page.locator(".rest > summary").click()
    visitor.sees(".seeming", "Deine echte Summe: 23")
    expect(page.locator(".option .share").first).to_contain_text("%")
    visitor.check_access()

    page.locator("#said .show-me").click()
    visitor.sees(".line-bar")
    page.keyboard.press("1")
    visitor.button("Mehr").click()
    while visitor.button("Mehr").is_visible():
        visitor.button("Mehr").click()
    expect(page.locator(".table")).to_have_attribute("data-phase", "verdict")
    visitor.button("Zurück").click()
    visitor.wait_for_turn()
    assert (visitor.cards(".near .hand"), visitor.cards(".pile")) == ("123566", "")
    assert not any(url.endswith("/moves") for url in visitor.requests)
    visitor.press("1")
    expect(page.locator("#advice")).to_be_hidden()


def test_the_end_of_a_match_leads_to_its_turning_point_and_the_better_move(site, visit, expect):
    site.dealer.hands = "234556 123666"
    match = site.match(THROWN_AWAY, target=2)
    match.post(0, "resign")
    visitor = visit(match.link(0), phone=True)
    page = visitor.page
    visitor.sees("#report", "Why did I lose?")
    visitor.sees("#report", "When play stopped, your chance to win the match was")
    assert is_in_sight(page, "#ending > .quiet")
    visitor.check_access()

    page.get_by_role("link", name="Turning point Round 1").click()
    visitor.sees("#comment .reason", "Better to ")
    page.locator(".graph progress").wait_for(state="hidden")
    assert is_in_sight(page, "#comment .reason")
    visitor.sees("#story", "When play stopped")
    page.get_by_role("slider").press("Home")
    page.locator("#rounds .line").first.get_by_role("button").last.click()
    visitor.sees("#comment", "Fold Blunder · North")
    visitor.sees(".graph .caption", "chance to win the match")
    expect(page.locator("#comment .head")).not_to_contain_text("%")
    page.locator("#comment .show-me").click()
    visitor.sees(".line-bar", "Likely after")
    visitor.button("One move back").click()
    expect(page.locator(".line-bar")).to_have_count(0)
    visitor.sees("#comment .addressee", "To South:")
    page.locator(".table[aria-busy=false]").wait_for()
    assert visitor.cards(".pile") == "21"
