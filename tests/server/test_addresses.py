"""Ports and addresses."""

import socket

import ifaddr
import pytest

from elements_game import ElementsError
from elements_game.server.http import addresses


def adapters(monkeypatch, **named):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in named.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(socket, "socket", None)


def test_the_home_networks_address_is_found_without_a_socket(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", tun0="10.8.0.2", wlan0="10.0.0.7")
    assert addresses.lan_url("0.0.0.0", 8616) == "http://10.0.0.7:8616/"
    assert addresses.lan_url("127.0.0.1", 8616) is None
    assert addresses.lan_url("fd00::5", 80) == "http://[fd00::5]:80/"
    adapters(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4", eth1=("fe80::1", 0, 2))
    assert addresses.lan_url("0.0.0.0", 8616) is None


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(monkeypatch):
    with addresses.listen("127.0.0.1", 0) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(addresses, "DEFAULT_PORT", port)
        with addresses.listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(ElementsError, match=f"Port {port} is in use"):
            addresses.listen("127.0.0.1", port)


def test_a_port_that_windows_has_reserved_is_passed_over(monkeypatch):
    create_server = socket.create_server

    def reserved(address, **options):
        if address[1]:
            error = PermissionError(13, "forbidden by its access permissions")
            error.winerror = 10013
            raise error
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", reserved)
    with addresses.listen("127.0.0.1", None) as listening:
        assert listening.getsockname()[1] > 0


def test_a_port_is_busy_even_where_the_system_would_share_it(monkeypatch):
    with addresses.listen("127.0.0.1", 0) as busy, socket.socket() as shared:
        monkeypatch.setattr(addresses, "_PORTS_OVERLAP", True)
        monkeypatch.setattr(socket, "create_server", lambda *_, **__: shared)
        with pytest.raises(ElementsError, match="is in use"):
            addresses.listen("0.0.0.0", busy.getsockname()[1])
