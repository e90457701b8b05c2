"""The home page: what waits for the player, the list of matches, and a server that fails."""

import pytest

NORTH_WINS = "P6 P6 P5 P2 K"


@pytest.mark.parametrize("route", ["server", "summaries"])
def test_the_home_page_says_that_it_tries_again(site, visit, expect, route):
    you = visit().keeps(0, site.match())
    you.expects_failed_requests = True
    you.context.route(f"**/api/{route}", lambda route: route.fulfill(status=502))
    you.open(site.url).sees("#trouble", "Trying again")
    you.context.unroute_all()
    you.sees("#unfinished", "Your turn")
    expect(you.button("Play the bot")).to_be_enabled()
    expect(you.page.locator("#trouble")).to_be_empty()


def test_continue_comes_first_on_a_phone_and_leaves_room_for_play(site, visit, expect):
    own_turn = site.match(names=("North", "Ada"))
    you = visit(phone=True).keeps(0, own_turn, *(site.match("P6") for _ in range(3)))
    you.open(site.url).sees("#unfinished li:first-child", "Ada")
    waiting, play = (you.page.locator(part).bounding_box() for part in ("#unfinished", ".others"))
    assert 0 < waiting["y"] < play["y"] < 640 - play["height"]
    you.button("Show more").tap()
    expect(you.page.locator("#unfinished li")).to_have_count(4)


def test_the_list_tells_how_each_match_ended_and_counts_what_counts(site, visit, expect):
    single = site.match(NORTH_WINS, target=1, names=("North", "Ada"))
    resigned, called_off = site.match(names=("North", "Bo")), site.match(names=("North", "Cy"))
    resigned.post(0, "resign")
    site.ahead = 601
    called_off.post(1, "claim")
    you = visit().keeps(0, single, resigned, called_off).open(site.url)

    def line(name):
        return you.page.locator("#past .matches li", has_text=name)

    expect(line("Ada")).to_contain_text("You wonSingle round")
    expect(line("Ada").locator(".score")).to_have_text("2 : 0")
    expect(line("Bo")).to_contain_text("You resignedMatch to 6")
    expect(line("Cy")).to_contain_text("Called off")
    expect(you.page.locator("#past .score")).to_have_count(1)
    you.page.get_by_role("link", name="All matches and your rating").click()
    expect(you.page.locator("#tally li")).to_have_text(
        ["Guests 0 won, 1 lost", "Guests single rounds 1 won, 0 lost"]
    )


def test_a_date_stays_whole_and_is_not_changed_by_an_offer(site, visit):
    site.ahead = -3 * 86_400
    match = site.match(NORTH_WINS, target=1, names=("Nord", "Südwind vom weiten Meere"))
    you = visit(phone=True, locale="de-DE").keeps(0, match).open(site.url)
    date = you.page.locator("#past .terms span").last
    before = date.inner_text()
    site.ahead = 0
    match.rematch(1)
    you.open(site.url).sees("#unfinished", "Möchte eine Revanche")
    assert date.inner_text() == before
    box, room = date.bounding_box(), you.page.locator("#past li > a").first.bounding_box()
    assert box["height"] < 24 and box["x"] + box["width"] <= room["x"] + room["width"]


def test_an_offer_is_listed_and_can_be_declined_or_accepted(site, visit, expect):
    match = site.match(NORTH_WINS, target=1)
    you = visit(phone=True).keeps(0, match).open(site.url)
    you.sees("#past")
    match.rematch(1)
    you.sees("#unfinished", "Asks for a rematch")
    you.check_access()
    you.button("Decline").tap()
    you.page.locator("#confirm [value=yes]").tap()
    expect(you.page.locator("#unfinished")).to_be_hidden()
    assert match.view()["rematch"] is None

    rematch = match.rematch(1)
    you.open(site.url).button("Accept").tap()
    you.sees(".say", "South is to move")
    assert you.page.url == rematch.link()


def test_removing_a_match_leaves_it_to_the_friend(site, visit, expect):
    match = site.match(NORTH_WINS, target=1)
    north = visit().keeps(0, match).open(site.url)
    north.button("Remove").click()
    north.sees("#confirm", "Your friend keeps it")
    north.page.locator("#confirm [value=yes]").click()
    expect(north.page.locator("#past")).to_be_hidden()
    visit().keeps(1, match).open(f"{site.url}me").sees("#tally", "0 won, 1 lost")
