"""Every state of an invitation and a rematch, as each seat and as a watcher."""

import pytest

NORTH_WINS = "P6 P6 P5 P2 K"
TWO_DAYS = 2 * 86_400


@pytest.fixture(scope="module")
def site_settings():
    return {"sweep_seconds": 0.1, "ping_seconds": 0.3}


@pytest.fixture
def visit(visit):
    """A match that is gone answers 404, which the browser logs."""

    def start(url=None, **options):
        visitor = visit(**options)
        visitor.expects_failed_requests = True
        return visitor.open(url) if url else visitor

    return start


def test_no_card_is_in_the_page_until_both_sit(site, visit):
    host = visit(site.invitation().link(0))
    host.sees("#invite .link-box.ready")
    assert set(host.cards(".table")) <= {"?"}


def test_the_link_appears_once_the_server_answers(site, visit):
    host = visit()
    host.context.route("**/api/qr", lambda route: route.abort(), times=2)
    host.open(site.invitation().link(0)).sees("#invite .link-box.ready")


def test_an_expired_invitation_says_so_also_after_a_reload(site, visit):
    site.ahead = -TWO_DAYS
    match = site.invitation()
    host, guest = visit(match.link(0)), visit(match.link())
    host.sees("#invite")
    guest.sees("#join")
    site.ahead = 0
    for visitor in (host, guest):
        visitor.sees("#gone h2", "The invitation has expired")
    host.page.reload()
    host.sees("#gone h2", "The invitation has expired")
    guest.page.reload()
    guest.sees("#gone h2", "The invitation has expired")


def test_a_withdrawn_invitation_says_so_whatever_the_devices_clock_says(site, visit):
    match, guest = site.invitation(), visit()
    guest.page.clock.set_system_time("2100-01-01")
    guest.open(match.link()).sees("#join", "A move may take 10 minutes")
    visit(match.link(0)).button("Withdraw").click()
    guest.sees("#gone h2", "The invitation was withdrawn")


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize("then", ["waits", "presses again", "reloads", "goes home"])
def test_a_lost_answer_to_taking_the_seat_costs_no_seat(site, visit, then):
    match, guest = site.invitation(), visit()
    guest.context.route("**/join", lose_the_answer, times=1)
    view = site.http.get(f"{site.url}api/matches/{match.id}").json()
    if then != "waits":
        guest.page.route("**/events", lambda route: route.abort())
        guest.page.route(
            f"**/api/matches/{match.id}",
            lambda route: (
                route.fallback()
                if "authorization" in route.request.headers
                else route.fulfill(json=view)
            ),
        )
    guest.open(match.link()).button("Take the seat").click()
    if then != "waits":
        guest.sees("#toast", "does not answer")
    if then == "presses again":
        guest.button("Take the seat").click()
    elif then == "reloads":
        guest.open("about:blank").page.unroute_all()
        guest.open(match.link())
    elif then == "goes home":
        guest.open(site.url).page.locator("#unfinished a").click()
    guest.sees(".near .total", "29")


def test_the_slower_of_two_guests_is_told_who_took_the_seat(site, visit, expect):
    match, held = site.invitation(), []
    slower = visit(match.link(), phone=True)
    slower.context.route("**/join", lambda route: held.append(route))
    with slower.page.expect_request("**/join"):
        slower.button("Take the seat").tap()
    site.post(f"matches/{match.id}/join", name="Ada")
    slower.sees("#watcher", "Ada took the seat first. You are watching.")
    held[0].continue_()
    slower.check_access()
    slower.page.reload()
    slower.sees("#watcher", "North and Ada have taken the seats.")
    slower.open(site.url).sees("#offer")


def test_the_old_result_follows_its_rematch_through_every_state(site, visit, expect):
    match = site.match(NORTH_WINS, target=1)
    north, south, watcher = everyone = [visit(match.link(seat)) for seat in (0, 1, None)]

    def all_read(*texts):
        for visitor, text in zip(everyone, texts, strict=True):
            visitor.sees("#ending")
            expect(visitor.page.locator("#ending .offer")).to_have_text(text)

    def offer():
        rematch = match.rematch(0)
        all_read("You asked for a rematch", *["North asks for a rematch"] * 2)
        return rematch

    offer().remove(0)
    all_read("", "", "")
    offer()
    expect(north.button("Decline")).to_be_hidden()
    expect(watcher.button("Decline")).to_be_hidden()
    south.button("Decline").click()
    all_read("", "", "")
    expect(south.page.locator("#ending h2")).to_be_focused()
    offer()
    site.ahead = TWO_DAYS
    all_read("", "", "")
    rematch = offer()
    match.rematch(1)
    all_read(*["The rematch is under way"] * 3)
    expect(south.button("Go to the rematch")).to_be_visible()
    expect(south.button("Decline")).to_be_hidden()
    expect(watcher.page.get_by_role("link", name="Watch the rematch")).to_be_visible()
    rematch.post(0, "resign")
    all_read("", "", "")
    north.button("Rematch").click()
    north.sees("#wait", "Waiting for South")


def test_a_rematch_against_a_bot_is_dealt_anew_once_the_last_is_over(site, visit):
    seat = site.post("matches", opponent="random")
    path, token = f"matches/{seat['id']}", seat["token"]
    site.post(f"{path}/resign", token)
    played = site.post(f"{path}/rematch", token)["id"]
    site.post(f"matches/{played}/resign", token)
    you = visit(f"{site.url}m/{seat['id']}#seat={token}")
    you.button("Rematch").click()
    you.page.wait_for_url(lambda url: seat["id"] not in url)
    assert played not in you.page.url


def test_a_rematchs_link_can_be_declined_or_accepted_by_its_player_alone(site, visit):
    match = site.match(NORTH_WINS, target=1)
    north, south = visit(match.link(0)), visit(phone=True).keeps(1, match)
    north.button("Rematch").click()
    north.sees("#wait", "Waiting for South")
    visit(north.page.url).sees("#wait .kept", "Both seats are reserved")
    south.open(north.page.url).sees("#join", "North asks for a rematch")
    assert "bluffing" not in south.page.locator("#join").inner_text()
    south.check_access()
    south.button("Decline").tap()
    south.sees("#ending", "North wins")
    north.sees("#gone", "The rematch is off")

    north.page.get_by_role("link", name="Back to the last result").click()
    north.button("Rematch").click()
    north.sees("#wait")
    south.open(north.page.url).button("Accept").tap()
    south.wait_for_turn()
    north.sees(".say", "South is to move")


def test_a_watcher_is_told_that_the_match_was_removed(site, visit):
    match = site.match(NORTH_WINS, target=1)
    watcher = visit(match.link())
    watcher.sees("#ending")
    for seat in (0, 1):
        match.remove(seat)
    watcher.sees("#gone h2", "This match was removed")
