"""The repository's Caddyfile in a real Caddy on loopback, with a certificate of Caddy's own."""

import os
import ssl
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from elements_game.server.serve import serve_in_thread
from elements_game.server.settings import Settings

from ..browser.conftest import FLAGS, expect, playwright  # noqa: F401

pytestmark = pytest.mark.needs_program("caddy")

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
# It asks no authority, and listens on loopback alone.
LOCAL = "admin off\nlocal_certs\ndefault_bind 127.0.0.1\nauto_https disable_redirects"


@pytest.fixture
def caddy(need, tmp_path, closing, wait_for, free_port, database, connect):
    # A link to localhost is no invitation, so the browser comes by its own name for loopback.
    port = free_port()
    domain, local = f"table.test:{port}", f"localhost:{port}"
    root, log = f"https://{domain}/", tmp_path / "caddy.log"
    behind = {"public_url": root, "trusted_proxies": ("127.0.0.1",), "players_per_hour": 2}
    server = closing.enter_context(ExitStack())
    api = connect(
        server.enter_context(serve_in_thread(Settings(database=database, port=0, **behind)))
    )
    text = CADDYFILE.read_text(encoding="utf-8")
    assert text.count("admin off") == text.count("skip_install_trust") == 1
    upstream = api.http.base_url.netloc.decode()
    text = text.replace("admin off", LOCAL).replace("elements:8616", upstream)
    (tmp_path / "Caddyfile").write_text(text)
    process = subprocess.Popen(
        [need.program("caddy"), "run", "--config", tmp_path / "Caddyfile"],
        env={"DOMAIN": f"{domain}, {local}", "HOME": str(tmp_path), "PATH": os.defpath},
        stderr=closing.enter_context(log.open("w")),
    )
    closing.callback(closing.enter_context(process).kill)

    def client(address="127.0.0.1"):
        authority = tmp_path / ".local/share/caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=authority)
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        visitor = httpx.Client(base_url=f"https://{local}/", transport=transport, timeout=30)
        return closing.enter_context(visitor)

    def answers():
        assert process.poll() is None, log.read_text()
        with suppress(OSError, httpx.TransportError):
            return client().get("healthz").is_success

    wait_for(answers)
    return SimpleNamespace(root=root, log=log, api=api, client=client, stop=server.close)


def test_a_stream_is_passed_on_at_once(caddy):
    north, south = caddy.api.friends()
    with south.through(SimpleNamespace(http=caddy.client())).stream() as events:
        events.view()
        north.move("F")
        assert events.view()["score"] == [0, 1]


def test_each_visitor_counts_by_their_own_address(caddy):
    one, other = caddy.client("127.0.0.2"), caddy.client("127.0.0.3")
    claims = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(3))
    statuses = [one.post("api/players", headers=claim).status_code for claim in claims]
    assert (statuses, other.post("api/players").status_code) == ([201, 201, 429], 201)


def test_an_error_is_logged_without_the_visitor(caddy, wait_for):
    visitor = caddy.client("127.0.0.2")
    caddy.stop()
    assert visitor.get("m/aaaaaaaaaaaa").status_code == 502
    log = wait_for(lambda: "502" in (text := caddy.log.read_text()) and text)
    assert ("127.0.0.2" in log, "aaaaaaaaaaaa" in log) == (False, False)


def test_a_browser_keeps_its_player_and_can_install_the_app(caddy, need, playwright, expect):  # noqa: F811
    program = need.program("chromium-headless-shell", "chromium", "chromium-browser")
    flags = [*FLAGS, "--ignore-certificate-errors"]
    with playwright.chromium.launch(executable_path=program, args=flags) as browser:
        page = browser.new_page()
        page.goto(caddy.root)
        page.get_by_role("button", name="Invite a friend").click()
        page.get_by_role("button", name="Make the link").click()
        expect(page.locator("#invite .qr")).to_be_visible()
        assert page.locator("#invite input").input_value().startswith(f"{caddy.root}m/")
        (cookie,) = (each for each in page.context.cookies() if "player" in each["name"])
        assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/api")
        assert (
            page.evaluate("async () => (await navigator.serviceWorker.ready).scope") == caddy.root
        )
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["url"], manifest["errors"]) == (f"{caddy.root}manifest.webmanifest", [])
