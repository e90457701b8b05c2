"""All that a host can set. The manual's hosting page explains each value."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_network
from urllib.parse import urlsplit

from elements_game.rules.errors import ElementsError, excerpt

DEFAULT_PORT = 8616
FRIEND = "friend"
DEVICE = "device"


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Raises ElementsError for a value that cannot work.

    Without a `port`, the first free one from the default upward is taken.
    """

    database: str = field(repr=False)
    host: str = "127.0.0.1"
    port: int | None = None
    public_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    bots: Mapping[str, str] = field(default_factory=dict)
    warm_up: bool = False

    body_bytes: int = 65_536
    body_seconds: float = 10
    matches_per_hour: int = 300
    lookups_per_minute: int = 120
    streams: int = 4000
    streams_per_client: int = 100
    workers: int = 2
    bot_queue: int = 64
    study_queue: int = 8
    bot_seconds: float = 15
    invite_seconds: float = 86_400
    claim_seconds: float = 600

    ping_seconds: float = 10
    sweep_seconds: float = 2

    def __post_init__(self) -> None:
        if self.public_url is not None:
            object.__setattr__(self, "public_url", _tidy_url(self.public_url))
        for proxy in self.trusted_proxies:
            try:
                ip_network(proxy)
            except ValueError:
                raise ElementsError("server.bad_proxy", text=excerpt(proxy)) from None
        for name in self.bots:
            if name in (FRIEND, DEVICE) or not re.fullmatch(r"[a-z][a-z0-9_-]{0,23}", name):
                raise ElementsError("server.bad_bot_name", text=excerpt(name))


def _tidy_url(text: str) -> str:
    url = text.strip()
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise ElementsError("server.bad_public_url", text=excerpt(text)) from None
    extras = parts.query or parts.fragment or parts.username or port == 0
    if parts.scheme not in ("http", "https") or not parts.hostname or extras:
        raise ElementsError("server.bad_public_url", text=excerpt(text))
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"
