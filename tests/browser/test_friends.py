import re

import pytest


def invite(host, name):
    host.button("Invite a friend").click()
    host.page.locator("#friend [name=name]").fill(name)
    host.button("Make the link").click()
    host.sees("#invite .link-box.ready")
    return host.page.locator("#invite input").input_value()


def test_two_browsers_through_an_invite_with_a_reload_and_a_dropped_connection(site, visit, expect):
    north = visit(site.url)
    north.page.get_by_label("Single round").check()
    link = invite(north, "North")
    north.sees("#invite .loopback", "elements serve --lan")
    expect(north.page.locator("#invite :is(.qr, input)").filter(visible=True)).to_have_count(0)

    south = visit(link, phone=True)
    south.sees("#join", "North invites you")
    south.page.locator("#join input").fill("South")
    south.button("Take the seat").tap()
    north.press("6")
    expect(south.page).to_have_title(re.compile("Your turn"))
    expect(north.page).to_have_title(re.compile("South to move"))

    south.page.reload()
    south.press("6")
    north.wait_for_turn()
    assert (south.cards(".near .hand"), south.cards(".far .hand")) == ("24566", "?????")

    south.expects_failed_requests = True
    south.context.set_offline(True)
    south.sees("#offline")
    north.press("5")
    north.sees(".limit", "17")
    south.context.set_offline(False)
    south.sees(".say", "North plays a 5. Your turn.")
    expect(south.page.locator("#offline")).to_be_hidden()

    south.press("2")
    north.press("k")
    north.sees(".verdict", "You score 2 points because South\u2019s 21 is over the limit of 19.")
    south.sees(".verdict", "North scores 2 points because your 21 is over the limit of 19.")
    assert (north.cards(".far .hand"), south.cards(".far .hand")) == ("4566", "1236")

    for player in (north, south):
        player.button("See the result").click()
    north.button("Rematch").click()
    north.sees("#wait", "Waiting for South")
    south.sees("#ending .offer", "North asks for a rematch")
    south.button("Rematch").click()
    south.wait_for_turn()
    north.sees(".say", "South is to move")
    assert north.page.url == south.page.url != link


def test_a_watcher_sees_no_hand_until_a_knock(site, visit, expect):
    match = site.match("P6 P6")
    watcher = visit(match.link())
    watcher.sees("#watching")
    assert watcher.cards(".hand") == "?" * 10
    expect(watcher.button("Resign")).to_be_hidden()
    match.play("P5 P2 K")
    watcher.sees(".verdict", "North scores 2 points")
    assert watcher.cards(".hand") == "4566" + "1236"


def test_a_match_can_be_claimed_when_the_opponent_has_gone(serve, visit, expect):
    site = serve(ping_seconds=0.3)
    north = visit(site.match("P6 P6 P5").link(0))
    north.sees("#claim-time", "10 minutes")
    expect(north.page.locator("#claim")).to_be_hidden()
    site.ahead = 601
    north.button("Claim the win").click()
    north.sees("#ending h2", "You win")
    north.sees("#ending .how", "South was away for too long")


def test_names_stay_text(site, visit, expect):
    name = "<img src=x>{name}$&"
    north = visit(site.match("P6 F", names=("North", name)).link(0))
    north.sees(".log", "Fold")
    expect(north.page.locator(".far .name")).to_have_text(name)
    north.open(site.url).sees("#unfinished b", name)
    assert north.page.locator("img[src=x]").count() == 0


@pytest.mark.both_back_ends
def test_one_device_covers_the_table_between_turns(site, visit):
    both = visit(site.url, phone=True)
    both.button("Two on one device").tap()
    both.button("Deal").tap()

    def take_over(name, hand):
        both.sees("#cover", f"Over to {name}")
        both.page.locator(".table[aria-busy=false]").wait_for(state="attached")
        assert set(both.cards(".hand")) == {"?"}
        both.button("Show my hand").tap()
        both.wait_for_turn()
        assert both.cards(".near .hand") == hand
        assert set(both.cards(".far .hand")) == {"?"}

    take_over("North", "123566")
    both.press("6")
    take_over("South", "245666")
    both.page.reload()
    take_over("South", "245666")
    both.button("Fold").tap()
    both.page.locator("#confirm [value=yes]").tap()
    both.sees(".verdict", "North scores 1 point because South folded.")
    assert set(both.cards(".hand")) == {"?"}
    both.button("Next round").tap()
    take_over("North", "123566")
