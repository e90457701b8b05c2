"""Faults that other online card games have had, as far as they concern the page."""

import json
import re


def test_hidden_cards_change_nothing_in_the_page(site, visit):
    tables = []
    for hands in ("123566 245666", "123566 123446"):
        site.dealer.hands = hands
        match = site.match("P6 P2")
        you = visit(match.link(0))
        you.wait_for_turn()
        match.play("P5 F")
        you.sees(".next")
        page = you.page.locator("main").inner_html().replace(match.id, "")
        tables.append(re.sub(r"\d+:\d\d", "the time left", page))
    assert tables[0] == tables[1]


def test_a_request_to_another_origin_is_blocked_and_noticed(site, serve, visit):
    you = visit(f"{site.url}rules")
    with you.page.expect_console_message(lambda message: message.type == "error"):
        you.page.evaluate("url => { new Image().src = url }", f"{serve().url}healthz")
    assert "Content Security Policy" in you.problems[0]
    you.open("about:blank").problems.clear()


def test_a_wrong_token_gets_no_hand_and_costs_no_seat(site, visit):
    match = site.match("P6 P6")
    you = visit()
    you.expects_failed_requests = True
    you.open(f"{match.link()}#seat={match.tokens[0][:-3]}").sees("#toast", "does not work")
    you.sees("#watching")
    assert set(you.cards(".hand")) == {"?"}

    you.open(match.link(0)).wait_for_turn()
    you.open(match.link(1)).sees(".say", "North is to move")
    you.open(site.url).open(match.link()).wait_for_turn()
    assert you.cards(".near .hand") == "12356"


def test_a_double_click_moves_once(site, visit):
    match = site.match()
    you = visit(match.link(0), recorded=True)
    you.page.locator("[data-move=P6]").first.dblclick()
    you.sees(".say", "You play a 6.")
    match.play("F")
    you.button("Next round").click()
    you.wait_for_turn()
    # As when Discard has taken the place of a button that was double-clicked.
    you.button("Discard 6").dispatch_event("click", {"detail": 2})
    you.press("1")
    you.sees(".say", "You play a 1.")
    assert sum(url.endswith("/moves") for url in you.requests) == 2


def test_both_ask_for_a_rematch_at_once(site, visit):
    match = site.match("P6 P6 P5 P2 K", target=1)
    players, held = [visit(match.link(seat)) for seat in (0, 1)], []
    for player in players:
        player.context.route("**/rematch", lambda route: held.append(route))
        player.button("Rematch").click()
    while len(held) < 2:
        players[0].page.evaluate("0")
    for route in held:
        route.continue_()
    players[1].wait_for_turn()
    players[0].sees(".say", "South is to move")
    assert {player.page.url for player in players} == {
        f"{site.url}m/{match.view()['rematch']['id']}"
    }


def test_the_page_catches_up_in_every_phase(site, visit):
    ticket = site.post("matches", opponent="friend", target=3)
    path, tokens = f"matches/{ticket['id']}", [ticket["token"]]
    you = visit(f"{site.url}m/{ticket['id']}#seat={tokens[0]}")
    you.expects_failed_requests = True
    you.sees("#invite .link-box.ready")

    def while_offline(happening):
        you.context.set_offline(True)
        you.sees("#offline")
        happening()
        you.context.set_offline(False)

    def south_moves(move):
        version = site.http.get(f"{site.url}api/{path}").json()["version"]
        site.post(f"{path}/moves", tokens[1], move=move, version=version)

    while_offline(lambda: tokens.append(site.post(f"{path}/join")["token"]))
    you.press("6")
    you.sees(".say", "South is to move")
    while_offline(lambda: south_moves("F"))
    you.sees(".verdict", "South folded")
    while_offline(lambda: site.post(f"{path}/resign", tokens[1]))
    you.button("See the result").click()
    you.sees("#ending", "South resigned")
    while_offline(lambda: site.post(f"{path}/rematch", tokens[1]))
    you.sees("#ending .offer", "South asks for a rematch")


def test_a_move_that_was_not_sent_can_be_made_again(site, visit):
    you = visit(site.match().link(0))
    you.expects_failed_requests = True
    you.context.route("**/moves", lambda route: route.abort(), times=1)
    you.press("6")
    you.sees("#toast", "did not confirm your move")
    you.press("6")
    you.sees(".say", "You play a 6.")


def test_seven_tabs_agree_and_closing_one_changes_nothing(site, visit, expect):
    match = site.match()
    you = visit(match.link(0), phone=True)
    you.wait_for_turn()
    tabs = [you.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(match.link())
        expect(tab.locator(".say")).to_contain_text("Your turn")
    you.press("6")
    you.sees(".say", "You play a 6.")
    tabs.pop().close()
    match.play("F")
    for tab in (you.page, *tabs):
        expect(tab.locator(".next")).to_be_visible()
    you.button("Next round").click()
    for tab in (you.page, *tabs):
        expect(tab.locator(".say")).to_have_text("Your turn.")


def test_a_private_link_carries_the_seat_to_another_browser(site, visit):
    chat_app = visit(site.match("P6").link(1))
    chat_app.button("Play on another device").click()
    chat_app.sees("#share .link-box.ready")
    real = visit(chat_app.page.locator("#share input").input_value(), recorded=True)
    real.press("4")
    chat_app.sees(".say", "You play a 4.")
    assert "#" not in real.page.url
    token = real.page.evaluate("id => JSON.parse(localStorage[id]).tokens[0]", stored_as(real))
    assert not any(token in url.partition("#")[0] for url in real.requests)


def stored_as(visitor):
    return f"elements.match.{visitor.page.url.rpartition('/')[2]}"


def test_a_link_preview_that_runs_scripts_takes_no_seat(site, visit):
    match_id = site.post("matches", opponent="friend")["id"]
    visit(f"{site.url}m/{match_id}").sees("#join")
    assert site.http.get(f"{site.url}api/matches/{match_id}").json()["seat_open"]


def test_the_page_polls_when_the_stream_is_silent(site, visit):
    match = site.match("P6")
    you = visit()
    you.context.route("**/events", lambda route: None)
    you.open(match.link(0)).sees(".say", "South is to move")
    match.play("P4")
    you.sees(".say", "South plays a 4.")


def test_moves_arrive_by_the_stream_alone(site, visit):
    match = site.match("P6")
    you = visit()
    you.context.route(f"**/api/matches/{match.id}", lambda route: None)
    you.open(match.link()).sees(".say", "South is to move")
    match.play("P4")
    you.sees(".say", "South plays a 4.")


def test_everything_works_on_plain_http_under_a_sub_path(serve, visit, expect):
    site = serve(public_url="http://table.test/game/")
    root = f"{site.url.replace('127.0.0.1', 'table.test')}game/"
    you = visit(root, recorded=True)
    assert you.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    you.page.get_by_role("link", name="Rules").click()
    you.page.get_by_role("link", name="Back to the start").click()
    you.button("Invite a friend").click()
    you.button("Make the link").click()
    you.sees("#invite .qr")
    expect(you.page.locator("#invite .loopback")).to_be_hidden()
    expect(you.page.locator("#invite input")).to_have_value(re.compile(f"^{root}m/"))
    you.button("Copy").click()
    you.sees("#toast", "The link is copied")
    visit(you.page.url).button("Take the seat").click()
    you.press("6")
    you.sees(".say", "You play a 6.")
    assert [url for url in you.requests if not url.startswith((root, "data:"))] == []


def test_the_first_storage_format_opens_and_damage_does_no_harm(site, visit, expect):
    match = site.match("P6 F")
    stored = {
        "elements.settings": '{"version":1,"level":"master","single":true,"name":7,"later":1}',
        f"elements.match.{match.id}": json.dumps(
            {"version": 1, "tokens": [match.tokens[0]], "seen": 0}
        ),
        "elements.match.broken": "{",
        "elements.match.strange": '{"tokens":"x","seen":[]}',
    }
    you = visit(f"{site.url}rules")
    you.page.evaluate("stored => { Object.assign(localStorage, stored) }", stored)
    you.open(site.url)
    expect(you.page.get_by_label("Master")).to_be_checked()
    expect(you.page.get_by_label("Single round")).to_be_checked()
    you.page.get_by_label("Novice").check()
    assert json.loads(you.page.evaluate("localStorage['elements.settings']"))["later"] == 1
    you.page.locator("#unfinished a").click()
    you.sees(".verdict", "South folded")


def test_a_browser_that_stores_nothing_can_still_play(site, visit):
    you = visit()
    you.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    you.open(site.url).button("Play the bot").click()
    you.wait_for_turn()
    you.page.reload()
    you.wait_for_turn()
    assert you.cards(".near .hand") == "123566"
