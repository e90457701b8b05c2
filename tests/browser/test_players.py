"""A player in the browser: made by playing, carried by a link, and at home on a phone."""

import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from elements_game.server.http import pages


def invite(host, name, pace="Relaxed"):
    """The invitation's link."""
    host.button("Invite a friend").click()
    host.page.locator("#friend [name=name]").fill(name)
    host.page.get_by_label(pace).check()
    host.button("Make the link").click()
    host.sees("#invite .link-box.ready")
    return host.page.url


def accept(guest, link, name):
    guest.open(link).page.locator("#join input").fill(name)
    guest.button("Take the seat").click()
    guest.sees(".table[aria-busy=false]")


def private_link(visitor, root):
    visitor.open(f"{root}me").page.locator("#show-link").click()
    visitor.sees("#carry .link-box.ready")
    return visitor.page.locator("#carry input").input_value()


def confirm(visitor):
    visitor.page.locator("#confirm [value=yes]").click()


def test_a_player_moves_to_a_second_browser_and_outlives_the_first(serve, visit, expect):
    # On plain HTTP by a name that is not loopback's, as in a home network, and under a sub-path.
    site = serve(public_url="http://table.test/game/")
    root = f"{site.url.replace('127.0.0.1', 'table.test')}game/"
    earlier = site.match("P6 P6 P5 P2 K", target=1, names=("Ada", "Cy"))
    first, friend, second = visit(), visit(), visit(phone=True)
    first.open(earlier.link(0, root)).sees("#ending")
    link = invite(first.open(root), "Ada", "3 days")
    accept(friend, link, "Bo")
    friend.sees(".far #time-left", "Ada has 3 days left")
    [cookie] = first.context.cookies()
    assert (cookie["httpOnly"], cookie["path"]) == (True, "/game/api")
    carry = private_link(first, root)

    second.open(carry).sees("#arrival h1", "Ada")
    second.button("That is me").tap()
    second.sees("#unfinished", "Your turn · 3 days left")
    second.sees("#past", "Cy")
    first.context.clear_cookies()
    first.page.evaluate("localStorage.clear()")
    first.open(f"{root}me").sees("#nobody")

    friend.open(root).sees("#unfinished", "Ada to move")
    friend.context.route("**/api/me/home", lambda route: None)
    second.page.locator("#unfinished a").tap()
    second.sees(".near #time-left")
    assert second.cards(".near .hand") == "123566"
    second.press("6")
    friend.sees("#unfinished", "Your turn")
    expect(friend.page).to_have_title("(1) Elements")
    friend.context.unroute_all()
    friend.page.locator("#unfinished a").click()
    friend.button("Resign").click()
    confirm(friend)
    second.page.get_by_role("link", name="Your rating is now 1662 (+162)").tap()
    expect(second.page.locator("#tally li")).to_have_text(
        ["Bo 1338? 1 won, 0 lost", "Guests single rounds 1 won, 0 lost"]
    )
    second.check_access()

    with second.page.expect_download() as saving:
        second.page.locator("#download").tap()
    assert len(json.loads(Path(saving.value.path()).read_bytes())["matches"]) == 2
    first.button("Enter a private link").click()
    first.page.locator("#paste input").fill(f" ({carry}). ")
    first.button("Open").click()
    first.button("That is me").click()
    first.sees("#me", "1662?")
    second.page.locator("#delete").tap()
    first.expects_failed_requests = True
    confirm(second)
    expect(first.page.locator("#past")).to_be_hidden()
    friend.open(f"{root}me").sees("#tally", "Deleted player")


def test_a_link_asks_before_it_displaces_a_player_and_can_be_replaced(site, visit, expect):
    ada, bo = visit(site.url), visit(phone=True)
    ada.expects_failed_requests = bo.expects_failed_requests = True
    ada.button("Two on one device").click()
    ada.page.locator("#device [name=name]").fill("Ada")
    ada.button("Deal").click()
    ada.sees("#cover")
    at_one_device = ada.page.url
    invite(bo.open(site.url), "Bo")
    carry = private_link(ada, site.url)

    bo.open(carry).sees("#arrival .here", "Bo")
    bo.check_access()
    bo.button("Save its link").tap()
    bo.sees("#leaving .link-box.ready")
    way_back = bo.page.locator("#leaving input").input_value()
    bo.button("Close").tap()
    bo.button("Switch").tap()
    expect(bo.page.locator("#unfinished li")).to_have_count(1)

    # The cookie alone holds both seats, and neither hand is on the page under the cover.
    bo.open(at_one_device)
    for hand in ("123566", "245666"):
        bo.sees("#cover")
        assert set(bo.cards(".hand")) <= {"?"}
        bo.button("Show my hand").tap()
        bo.wait_for_turn()
        assert bo.cards(".near .hand") == hand
        bo.press("6")

    ada.button("Replace the link").click()
    confirm(ada)
    expect(ada.page.locator("#carry input")).not_to_have_value(carry)
    bo.open(carry).sees("#dead-link")
    bo.open(site.url).sees("#replaced")
    bo.open(way_back).button("That is me").tap()
    bo.sees("#me", "Bo")
    ada.open(at_one_device).sees("#cover")


def test_the_profile_pages_through_opponents_and_matches(site, visit, expect):
    you = visit().keeps(0, *(site.invitation() for _ in range(15))).open(f"{site.url}me")
    you.sees("#profile")
    own = you.context.cookies()[0]["value"]
    for _ in range(7):
        path = f"matches/{site.post('matches', own, opponent='friend')['id']}"
        site.post(f"{path}/join", site.post("players")["token"])
        site.post(f"{path}/resign", own)
    you.page.reload()
    for part, first, whole in (("#opponents", 6, 7), ("#all", 20, 22)):
        lines = you.page.locator(f"{part} li")
        expect(lines).to_have_count(first)
        you.page.locator(f"{part} .more").click()
        expect(lines).to_have_count(whole)
    lines.last.get_by_role("button").click()
    confirm(you)
    expect(lines).to_have_count(21)
    you.button("Change your name").click()
    you.page.keyboard.type("<b>Ada</b>\n")
    you.sees("#profile h1", "<b>Ada</b>")


def test_the_site_installs_says_when_it_is_offline_and_follows_an_upgrade(
    serve, visit, expect, monkeypatch
):
    site = serve()
    match = site.match()
    you = visit(service_workers="allow")
    you.expects_failed_requests = True
    you.context.add_cookies([{"name": "elements_language", "value": "de", "url": site.url}])
    you.open(match.link(0))
    expect(you.page.locator(".near .hand .card")).to_have_count(6)
    you.page.evaluate("async () => { await navigator.serviceWorker.ready }")
    tools = you.context.new_cdp_session(you.page)
    hindrances = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in hindrances} <= {"in-incognito"}
    assert tools.send("Page.getAppManifest")["errors"] == []

    def upgrade(stamp):
        monkeypatch.setattr(pages, "stamp", lambda: stamp)
        return serve(database=site.settings.database, port=urlsplit(site.url).port)

    script = you.page.locator("script[type=module]")
    site.stop()
    you.sees("#offline")
    site = upgrade("second")
    expect(script).to_have_attribute("src", re.compile("/second/"))
    kept = "async () => (await caches.keys()).map(name => name.split(' ')[1]).join()"
    assert any(
        you.page.wait_for_timeout(100) or you.page.evaluate(kept) == "second" for _ in range(600)
    )

    site.stop()
    you.page.reload()
    you.sees("h1", "Keine Verbindung")
    expect(you.page.locator(".fan")).to_have_css("display", "grid")
    upgrade("third")
    expect(script).to_have_attribute("src", re.compile("/third/"))
    you.wait_for_turn()


# Chromium's own subscription would ask a real service, so the page gets this one.
SUBSCRIBING = """{
    const made = { ...%s, toJSON() { return { endpoint: this.endpoint, keys: this.keys } },
        get options() {
            const key = atob(localStorage.subscribed.replaceAll("-", "+").replaceAll("_", "/"));
            return { applicationServerKey: Uint8Array.from(key, (c) => c.charCodeAt(0)).buffer };
        },
        unsubscribe: async () => delete localStorage.subscribed };
    Object.defineProperty(Notification, "permission", { value: "granted" });
    Notification.requestPermission = async () => "granted";
    PushManager.prototype.subscribe = async (asked) =>
        (localStorage.subscribed = asked.applicationServerKey) && made;
    PushManager.prototype.getSubscription = async () => localStorage.subscribed ? made : null;
}"""
# The generator of the curve P-256, which is as good a public key as any.
KEY = "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU"


@pytest.mark.needs_module("http_ece", "py_vapid")
def test_alerts_are_switched_on_and_off_and_a_message_is_shown(serve, visit, expect):
    # No match begins here, so nothing is sent.
    site = serve(push_contact="host@club.example", push_services=("127.0.0.1",))
    you = visit(service_workers="allow", permissions=["notifications"])
    browser = {"endpoint": "https://127.0.0.1/a", "keys": {"p256dh": KEY, "auth": "A" * 22}}
    you.context.add_init_script(SUBSCRIBING % json.dumps(browser))
    you.keeps(0, site.invitation()).open(f"{site.url}me")
    switch = you.page.get_by_role("switch", name="Turn alerts")

    def stored():
        expect(switch).to_be_enabled()
        download = "async () => (await (await fetch('api/me/download')).json()).features.alerts"
        return [each["endpoint"] for each in you.page.evaluate(download)]

    switch.check()
    assert stored() == [browser["endpoint"]]
    # It subscribed with a key that the server no longer has.
    key = you.page.evaluate("localStorage.subscribed")
    you.page.evaluate("key => { localStorage.subscribed = key }", KEY)
    with you.page.expect_response(lambda answer: answer.request.method == "PUT"):
        you.open(site.url)
    assert you.page.evaluate("localStorage.subscribed") == key
    you.open(f"{site.url}me")
    expect(switch).to_be_checked()
    switch.uncheck()
    assert stored() == []

    [worker] = you.context.service_workers
    shown = worker.evaluate(
        """data => new Promise(resolve => {
            registration.showNotification = (title, { body, tag }) => resolve([title, body, tag]);
            ExtendableEvent.prototype.waitUntil = () => {};
            dispatchEvent(new PushEvent("push", { data }));
        })""",
        json.dumps({"title": "Elements", "body": "Your turn against Bo", "link": "m/abc"}),
    )
    assert shown == ["Elements", "Your turn against Bo", f"{site.url}m/abc"]
