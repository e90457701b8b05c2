"""This computer's own addresses and ports. Nothing here connects anywhere."""

import errno
import os
import socket
import sys
from functools import lru_cache
from ipaddress import ip_address, ip_network

import ifaddr

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.server.settings import DEFAULT_PORT, Settings

EVERY_ADDRESS = "0.0.0.0"

_WILDCARDS = (EVERY_ADDRESS, "::", "")
_PORTS_TO_TRY = 20
_PORTS_OVERLAP = sys.platform != "linux"
_RESERVED_ON_WINDOWS = 10013  # Hyper-V takes whole ranges of ports.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    """Whether only this computer can be meant."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_loopback_only(settings: Settings) -> bool:
    """Whether no other device can reach the server, not even through a proxy that it knows of."""
    return is_loopback(settings.host) and settings.public_url is None


def trusted_networks(settings: Settings) -> list[str]:
    """The proxies, also as a socket on `::` names those that come by IPv4."""
    networks = list(map(ip_network, settings.trusted_proxies))
    mapped = (f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4)
    return [*settings.trusted_proxies, *mapped]


def http_url(host: str, port: int) -> str:
    """The address of the home page."""
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def local_url(host: str, port: int) -> str:
    """Where a browser on this computer finds a server that listens on `host`."""
    if host in _WILDCARDS:
        host = "::1" if host == "::" else "127.0.0.1"
    return http_url(host, port)


def lan_url(host: str, port: int) -> str | None:
    """Where other devices find a server that listens on `host`, if they can."""
    if is_loopback(host):
        return None
    address = _lan_address() if host in _WILDCARDS else host
    return http_url(address, port) if address else None


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. Without a port, a busy one is passed over. Raises ElementsError."""
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0] if port is None else [port]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    for candidate in ports:
        try:
            _check_overlap(host, candidate)
            listening = socket.create_server((host, candidate), family=family, dualstack_ipv6=both)
        except (OSError, TypeError, UnicodeError) as error:
            busy = getattr(error, "errno", None) == errno.EADDRINUSE
            if not (busy or getattr(error, "winerror", None) == _RESERVED_ON_WINDOWS):
                why = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise ElementsError(
                    "server.cannot_listen", host=excerpt(host), port=candidate, why=why
                ) from None
        else:
            # Connections inherit this. Without it, a small answer can wait 40 ms to be sent.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listening
    raise ElementsError("server.port_busy", port=ports[0])


def _check_overlap(host: str, port: int) -> None:
    """macOS and Windows would let two servers share a port, if one takes every address."""
    if _PORTS_OVERLAP and port and ":" not in host:
        with socket.socket() as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(("127.0.0.1" if host in _WILDCARDS else EVERY_ADDRESS, port))


def _lan_address() -> str | None:
    """The likeliest address in a home network: a private one of a real adapter."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return min(ranked)[-1] if ranked else None
