"""What only the site without a server does: loading, storing, working offline and updating."""

import json
import re
import shutil
from urllib.parse import urlsplit

from elements_game.publishing import pages
from elements_game.publishing.listing import listed

from .conftest import Dealer
from .static_site import Framed

PYTHON = ".wasm"
ENGINE = ("python/numpy-", "python/engine-")
# Where it is shown in a tab, and not installed, a server's page leaves the site alone.
INSTALLED = """{
    const ask = matchMedia;
    window.matchMedia = (query) => ask(query.includes("standalone") ? "all" : query);
}"""

# As a browser does on a full disk.
FULL = """{
    const { put } = IDBObjectStore.prototype;
    self.full = true;
    IDBObjectStore.prototype.put = function (value, key) {
        put.call(this, value, key).onsuccess = () => self.full && this.transaction.abort();
    };
    null
}"""


def until(visitor, condition):
    assert any(condition() or visitor.page.wait_for_timeout(100) for _ in range(1200))


def play_a_card(visitor):
    """Gives the log once the bot has answered, if the round goes on."""
    visitor.wait_for_turn()
    visitor.page.locator(".near .hand .card").first.click()
    visitor.sees(".log", "You")
    visitor.page.locator(".table[aria-busy=false] :is(.next, [aria-disabled=false])").filter(
        visible=True
    ).first.wait_for()
    return visitor.page.locator(".log").text_content()


def resign(visitor):
    visitor.button("Resign").click()
    visitor.page.locator("#confirm [value=yes]").click()


def test_a_first_visit_on_a_bad_line_ends_with_a_site_that_works_offline(host, visit, expect):
    broken = {"css/home.css": lambda _: None, PYTHON: lambda content: content[:-1] + b"?"}

    def bad_line(path, content):
        spoil = next((broken[end] for end in broken if path.endswith(end)), None)
        return 503 if path.startswith(ENGINE) else spoil(content) if spoil else content

    host.change = bad_line
    you = visit(service_workers="allow", recorded=True)
    you.expects_failed_requests = True
    you.page.goto(host.root)
    you.sees("#offline", "It comes by itself")
    del broken["css/home.css"]
    you.page = Framed(you.page)
    you.button("Play the bot").click()
    you.sees("#loading p", re.compile(r"The download stopped at \d+%"))
    broken.clear()

    # The engine has still not come.
    you.wait_for_turn()
    you.page.keyboard.press("h")
    you.page.locator("#confirm [value=yes]").click()
    you.sees(".thinking", "The coach is still loading.")
    log, match = play_a_card(you), you.page.url
    you.open(host.root).sees("#unfinished", "Novice")
    expect(you.page.locator("#site-status")).to_have_text("")
    host.change = lambda _, content: content
    you.sees("#site-status", "Works offline")
    you.check_access()
    tools = you.context.new_cdp_session(you.page.tab)
    hindrances = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in hindrances} <= {"in-incognito"}

    host.cut_off()
    you.page.tab.goto(match)
    expect(you.page.locator(".log")).to_have_text(log)
    you.open(host.root).page.get_by_label("Sage").check()
    you.button("Play the bot").click()
    play_a_card(you)
    you.sees(".log", "Sage")
    expect(you.page.locator("#stand-in")).to_be_hidden()
    you.button("Settings").click()
    you.page.get_by_label("Deutsch").click()
    you.sees("#settings", "Sprache")
    for name in (*filter(None, pages.SCREENS), "no-such-page"):
        you.open(host.url + name)
        expect(you.page.locator("html")).to_have_attribute("lang", "de")
        expect(you.page.locator("main")).to_contain_text(re.compile(r"\w"), use_inner_text=True)
    assert [url for url in you.requests if not url.startswith((host.root, "blob:"))] == []


def test_two_tabs_a_full_device_and_a_killed_tab_lose_and_double_nothing(host, visit, expect):
    host.deal_with(Dealer())
    you = visit(host.url)
    you.button("Play the bot").click()
    you.wait_for_turn()
    first, match = you.page, you.page.url
    second = Framed(you.context.new_page())
    you.page = second
    you.open(match).wait_for_turn()

    (worker,) = second.tab.workers
    worker.evaluate(FULL)
    you.press("1")
    you.sees("#toast", "This device has no room left")
    you.wait_for_turn()
    assert (you.cards(".pile"), you.cards(".near .hand")) == ("", "123566")
    worker.evaluate("self.full = false")

    log = play_a_card(you)
    expect(first.locator(".log")).to_have_text(log)
    second.close()
    you.page = first
    resign(you)
    you.sees("#ending .rating", "Your rating is now")
    you.open(f"{host.url}me").sees("#tally", "0 won, 1 lost")
    rating = first.locator("#rating .figure").inner_text()
    with first.expect_download() as download:
        first.locator("#download").click()

    # The home page shows what is stored without waiting for Python.
    dealing = host.change
    host.change = lambda path, content: (
        b"export const startPython = () => new Promise(() => {}), call = 0, unpack = 0"
        if path.endswith("worker/python.js")
        else content
    )
    first.tab.goto(host.root)
    you.sees("#past", "You resigned")
    you.sees("#me", rating)

    host.change = dealing
    elsewhere = visit(f"{host.url}me", phone=True)
    elsewhere.sees("#nobody", "Load your data")
    chooser = elsewhere.page.locator("#own-data")
    chooser.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    elsewhere.sees("#toast", "file")
    chooser.set_input_files(download.value.path())
    elsewhere.sees("#loaded", "One match is new here.")
    elsewhere.button("Show my profile").click()
    elsewhere.sees("#rating .figure", rating)
    elsewhere.sees("#progress .trend", "In your last match.")
    elsewhere.check_access()


def test_plain_http_with_no_storage_plays_and_says_so(host, visit):
    refusal = b"indexedDB.open = () => { throw new DOMException('no', 'SecurityError') };"
    host.change = lambda path, content: refusal + content if "store.js" in path else content
    you = visit(host.url.replace("127.0.0.1", "table.test"))
    you.sees("#site-status", "This browser stores nothing.")
    you.button("Play the bot").click()
    play_a_card(you)


def test_a_browser_that_cannot_run_it_gets_a_sentence(host, visit):
    you = visit(locale="de")
    you.context.add_init_script("delete window.WebAssembly")
    you.page.goto(host.root)
    you.sees("#unable p", "In diesem Browser läuft Elements nicht.")
    assert not any(path.startswith("python/") for path in host.asked)

    refusal = b"WebAssembly.instantiateStreaming = async () => { throw new Error('too old') };"
    host.change = lambda path, content: refusal + content if "store.js" in path else content
    other = visit()
    other.page.goto(host.root)
    other.sees("#unable p", "This browser cannot run Elements.")
    assert other.problems.pop() == "Error: too old"


def with_server(folder, built_site, server):
    """The site as a build with `--server` would make it, which is another version."""
    listing = json.loads((built_site / "site.json").read_bytes())
    files = pages.files(listing["python"], server)
    python = [file for file in listing["files"] if not file["path"].startswith("static/")]
    listing["files"] = [file for file in python if file["path"] not in files] + listed(files)
    files |= {"worker.js": pages.service_worker(listing), "site.json": json.dumps(listing).encode()}
    shutil.copytree(built_site, folder, ignore=shutil.ignore_patterns("static"))
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


def test_a_new_version_comes_whole_and_between_matches(host, site, visit, expect, tmp_path):
    you = visit(host.url, service_workers="allow")
    you.expects_failed_requests = True
    tab, invite = you.page.tab, you.page.get_by_text("Invite a friend").filter(visible=True)
    you.sees("#site-status", "Works offline")
    expect(invite).to_have_count(0)
    you.button("Play the bot").click()
    log, match = play_a_card(you), you.page.url

    def look_for_news():
        return tab.evaluate(
            """async () => {
                const registration = await navigator.serviceWorker.ready;
                await registration.update();
                const coming = registration.installing ?? registration.waiting;
                while (coming.state === "installing") await new Promise(r => setTimeout(r, 50));
                return coming.state;
            }"""
        )

    host.folder = with_server(tmp_path / "new", host.folder, site.url)
    host.change = lambda path, content: b"cut" if path.endswith("table.js") else content
    assert look_for_news() == "redundant"
    host.change = lambda _, content: content
    assert look_for_news() == "installed"
    you.problems[:] = [each for each in you.problems if "integrity" not in each]

    host.cut_off()
    stamp = tab.locator("html").get_attribute("data-stamp")
    you.open(f"{host.url}rules").open(match)
    expect(you.page.locator(".log")).to_have_text(log)
    expect(tab.locator("html")).to_have_attribute("data-stamp", stamp)
    you.page.locator(".brand").click()
    expect(tab.locator("html")).not_to_have_attribute("data-stamp", stamp)
    you.sees("#unfinished", "Novice")
    invite.click()
    you.page = tab
    you.sees("#friend", "Make the link")
    assert tab.url == site.url


def test_a_servers_installed_app_offers_the_site_when_the_server_is_gone(serve, visit, built_site):
    site = serve(site=built_site)
    you = visit(service_workers="allow")
    you.expects_failed_requests = True
    you.context.add_init_script(INSTALLED)
    you.open(site.match().link(0)).wait_for_turn()
    active = "async () => (await navigator.serviceWorker.getRegistrations()).filter(r => r.active)"
    until(you, lambda: len(you.page.evaluate(active)) == 2)
    site.stop()
    you.page.reload()
    you.page.get_by_role("link", name="Play offline").click()
    you.page = Framed(you.page)
    you.sees("#offer")
    you.button("Play the bot").click()
    play_a_card(you)

    # Each home page lists only its own match.
    you.open(f"{site.url}solo/").sees("#unfinished li", "Novice")
    serve(site=built_site, database=site.settings.database, port=urlsplit(site.url).port)
    you.page = you.page.tab
    you.open(site.url).sees("#unfinished li", "South")
