"""A seat belongs to one person, and the table says what a step costs before it is taken."""

import pytest


@pytest.fixture
def arrive(site, visit):
    """A browser that holds this player, who is made now if only a name is given."""

    def start(player, **options):
        player = site.post("players", name=player) if isinstance(player, str) else player
        visitor = visit(**options)
        visitor.expects_failed_requests, visitor.token = True, player["token"]
        visitor.open(f"{site.url}me#player={player['token']}").button("That is me").click()
        visitor.sees("#start")
        return visitor

    return start


def confirm(visitor):
    visitor.page.locator("#confirm [value=yes]").click()


def test_seats_leave_with_their_player_also_in_an_open_tab(site, arrive):
    ada, bo, cy = (site.post("players", name=name) for name in ("Ada", "Bo", "Cy"))
    match = site.match(players=(ada, bo))
    browser = arrive(ada).open(match.link(0))
    browser.wait_for_turn()
    other = browser.context.new_page()
    other.goto(f"{site.url}me#player={cy['token']}")
    other.get_by_role("button", name="Switch").click()
    browser.sees("#watching")
    assert set(browser.cards(".hand")) <= {"?"}
    assert match.tokens[0] not in browser.page.evaluate("JSON.stringify(localStorage)")


def test_a_replaced_link_locks_nobody_out_and_tells_the_other_device(site, arrive):
    ada = site.post("players", name="Ada")
    match = site.match(players=(ada, {"name": "Bo"}))
    laptop, phone = arrive(ada), arrive(ada, phone=True)

    def lose_the_answer(route):
        site.ask("POST", "token", ada["token"], route.request.post_data_json)
        route.abort()

    laptop.open(f"{site.url}me").page.locator("#show-link").click()
    laptop.sees("#carry .link-box.ready")
    laptop.context.route("**/api/token", lose_the_answer, times=1)
    laptop.button("Replace the link").click()
    confirm(laptop)
    laptop.sees("#toast", "does not answer")
    laptop.open(site.url).sees("#me", "Ada")

    phone.open(match.link()).sees("#replaced", "Your private link was replaced")
    phone.check_access()
    phone.button("Enter the new link").tap()
    phone.page.locator("#paste input").fill(f"#player={laptop.context.cookies()[0]['value']}")
    phone.button("Open").tap()
    phone.button("That is me").tap()
    phone.sees(".near .total", "23")


def test_an_invitation_says_what_a_new_name_does_and_an_empty_one_does_nothing(site, arrive):
    guest = arrive("Ada").open(site.invitation().link())
    guest.sees("#join input[placeholder=Ada]")
    guest.page.locator("#join input").fill("Addie")
    guest.sees("#join small", "You will no longer be Ada")
    guest.page.locator("#join input").fill(" ")
    guest.button("Take the seat").click()
    guest.sees(".near .name", "Ada")
    assert site.get("me", guest.token)["name"] == "Ada"


@pytest.mark.both_back_ends
def test_a_hint_and_a_removal_say_first_what_they_cost(site, visit):
    you = visit(site.url)
    you.button("Play the bot").click()
    you.wait_for_turn()
    you.page.get_by_role("link", name="Rules").click()
    you.button("Back to the match").click()
    you.press("h")
    you.sees("#confirm", "this match will not change your rating")
    you.button("Cancel").click()
    you.press("f")
    confirm(you)
    you.button("Next round").click()
    you.sees(".near .hand:focus")
    you.press("h")
    you.sees("#confirm", "A loss will still lower it")
    confirm(you)
    you.sees("#advice")
    you.open(site.url).button("Remove").click()
    you.sees("#confirm", "counts as a loss, and lowers your rating")


def test_the_lists_tell_what_became_of_offers_and_shared_matches(site, arrive):
    ada = site.post("players", name="Ada")
    site.ahead = -2 * 86_400
    site.post("matches", ada["token"], opponent="friend")
    site.ahead = 0
    match = site.match(players=({"name": "Bo"}, ada))
    match.post(0, "resign"), match.remove(0)
    you = arrive(ada)
    you.sees("#past", "Expired")
    you.button("Remove").click()
    you.sees("#confirm", "deleted for good")


def test_declining_the_rematch_of_a_removed_match_leads_home(site, arrive):
    ada = site.post("players", name="Ada")
    match = site.match(players=({"name": "Bo"}, ada))
    match.post(1, "resign"), match.remove(1)
    you = arrive(ada).open(match.rematch(0).link())
    you.button("Decline").click()
    you.sees("#start")


def test_a_newcomer_reads_the_rules_over_the_invitation(site, visit):
    match = site.invitation()
    guest = visit(match.link(), phone=True)
    guest.sees(f"#join a[href$='tutorial#match={match.id}']")
    guest.page.get_by_role("link", name="Rules").tap()
    guest.sees("#rules .guide", "Sixteen cards")
    guest.sees("#rules .to-tutorial")
    guest.check_access()
    guest.button("Back to the match").tap()
    guest.button("Take the seat").tap()
    guest.sees(".near .total", "29")


def test_on_one_device_no_run_of_presses_lifts_the_cover_and_the_score_stays_put(
    site, visit, expect
):
    seats = site.post("matches", opponent="device", starter=1)
    both = visit(f"{site.url}m/{seats['id']}#seat={seats['token']},{seats['other_token']}")
    both.button("Show my hand").click()
    both.press("f")
    confirm(both)
    both.button("Next round").press("Enter")
    expect(both.button("Show my hand")).to_be_enabled()
    for key in ("Enter", "Space", "Enter"):
        both.page.keyboard.press(key)
        assert both.page.locator("#cover:not(:has(.working)) h2:focus").is_visible()
    for _ in range(2):
        both.button("Show my hand").click()
        both.wait_for_turn()
        both.sees(".log p b", "1 : 0")
        both.press("6")


def test_a_small_table_with_the_counter_has_no_overlap_and_no_tiny_label(site, visit):
    you = visit(site.match("P6 X").link(0), phone=True, settings={"counter": True})
    you.wait_for_turn()
    # As much as a hint leaves of a phone.
    you.page.evaluate("document.querySelector('.table').style.height = '28rem'")
    hand, limit, say, own = (
        you.page.locator(part).bounding_box()
        for part in (".far .hand", ".limit", ".say", ".near .hand")
    )
    assert hand["y"] + hand["height"] <= limit["y"] < say["y"] + say["height"] <= own["y"]
    sizes = "labels => labels.map(label => parseFloat(getComputedStyle(label).fontSize))"
    assert min(you.page.locator(".table .caps").evaluate_all(sizes)) >= 11


def test_the_result_fits_a_phone_either_way_up(site, visit, expect):
    match = site.match("P6 P6 P5 P2 K", target=1)
    you = visit(match.link(0), phone=True, locale="de")
    you.sees("#report .caps >> nth=0")
    expect(you.page.get_by_role("link", name="Zur Startseite")).to_be_in_viewport(ratio=1)
    you.page.set_viewport_size({"width": 640, "height": 360})
    expect(you.button("Revanche")).to_be_in_viewport(ratio=1)
