"""A browser match through a real nginx with default settings, under /game/."""

import socket
import subprocess

import pytest

from ..browser.conftest import browser, expect, playwright, serve, visit  # noqa: F401

# Only where it listens and keeps its files is changed. The location is the manual's shortest.
CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    uwsgi_temp_path temp;
    scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        location /game/ {{ proxy_pass {upstream}; }}
    }}
}}
"""


@pytest.fixture
def nginx(need, tmp_path, closing, wait_for):
    """Starts nginx on a port, in front of a server's address."""

    def start(port, upstream):
        (tmp_path / "nginx.conf").write_text(CONFIG.format(port=port, upstream=upstream))
        command = [need.program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        process = closing.enter_context(subprocess.Popen(command))
        closing.callback(process.terminate)

        def listens():
            assert process.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        wait_for(listens)

    return start


def test_live_updates_arrive_through_nginx(serve, nginx, visit, free_port):  # noqa: F811
    port = free_port()
    root = f"http://table.test:{port}/game/"
    nginx(port, serve(public_url=root).url)
    north = visit(root.removesuffix("/"), recorded=True)
    north.page.get_by_label("Single round").check()
    north.button("Invite a friend").click()
    north.button("Make the link").click()
    north.sees("#invite .qr")
    link = north.page.locator("#invite input").input_value()
    assert link.startswith(f"{root}m/")
    south = visit(link, phone=True, recorded=True)
    south.button("Take the seat").tap()
    north.wait_for_turn()

    # From here on no poll is answered, so only the streams can bring the opponent's moves.
    for player in (north, south):
        player.context.route(f"**/api/matches/{link.rpartition('/')[2]}", lambda route: None)
    for player, key in zip((north, south, north, south, north), "6652k", strict=True):
        player.press(key)
    for player in (north, south):
        player.sees(".verdict", "2 points")
        assert [url for url in player.requests if "/game" not in url and "data:" not in url] == []
