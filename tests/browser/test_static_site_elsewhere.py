"""The site without a server in Firefox and WebKit."""

import pytest

from . import webdrivers

AT_REST = ".table[aria-busy=false]"
YOUR_TURN = f"{AT_REST} [data-move=F][aria-disabled=false]"

# Selenium's driver for WebKit calls a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(params=["firefox", "webkit"])
def window(request, need, tmp_path):
    with getattr(webdrivers, request.param)(need, tmp_path) as window:
        yield window


def test_one_visit_is_enough_to_play_sage_offline(window, host):
    def enter(screen, url=None):
        window.driver.switch_to.default_content()
        if url:
            window.open(url).resize("phone")
        window.driver.switch_to.frame(window.sees(f"iframe[src$='/{screen}.html']"))

    enter("home", host.root)
    window.sees("#site-status", "Works offline")
    host.cut_off()
    enter("home", host.root)
    window.click(".rungs label:last-child")
    window.click("#start .primary:enabled")
    enter("m")
    window.sees(".side.far", "Sage")
    window.click(f"{AT_REST} .near .hand [data-move]")
    window.until(lambda: window.run("return !!document.querySelector('.log .own')"), "the move")
    window.sees(f"{AT_REST} .next, {YOUR_TURN}")
    assert window.run("return document.querySelector('#stand-in').hidden")
    assert window.layout_faults() == []
