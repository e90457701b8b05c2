"""All that a host can set, and the fixed limits. The manual's hosting page explains each."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args
from urllib.parse import urlsplit

from elements_game.rules.errors import ElementsError, excerpt
from elements_game.table.limits import DEVICE, FRIEND

DEFAULT_PORT = 8616
HEAD_BYTES = 65_536
MOST_HEADERS = 200
ADDRESS_BYTES = 2048
NOTICE_BYTES = 100_000
KEPT_REVIEWS = 20_000
# Those of Chrome, Firefox, Safari and Edge. An alert goes to no other host.
PUSH_SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",  # Chromium, and Chrome before it is stable.
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)

CLUB_NAME_LENGTH = 40
FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 32
RUNNING_LEAGUES = 4
KEPT_LEAGUES = 200
MOST_MEMBERS = 1000


class Limit(NamedTuple):
    """Makes a setting a flag of `elements serve`, with this help and range."""

    help: str
    least: int = 1
    most: int = 10**9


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
    push_contact: str | None = None
    site: Path | None = None
    notice: str | None = field(default=None, repr=False)
    # What the host would type to open this server to the home network.
    lan_command: str = field(
        default_factory=lambda: f"{os.environ.get('ELEMENTS_COMMAND', 'elements')} serve --lan"
    )
    lobby: bool = True
    warm_up: bool = False

    body_bytes: Annotated[int, Limit("The largest request, other than a record.", 1024)] = 65_536
    matches_per_hour: Annotated[int, Limit("New matches for each client.")] = 300
    players_per_hour: Annotated[int, Limit("New players for each client.")] = 300
    joins_per_minute: Annotated[int, Limit("Joins that fail, for each client.")] = 60
    lookups_per_minute: Annotated[
        int, Limit("Lists, QR codes and study requests for each client.")
    ] = 120
    live_matches: Annotated[int, Limit("Matches in play before new ones are refused.")] = 3000
    streams: Annotated[int, Limit("Open streams.")] = 8000
    streams_per_client: Annotated[int, Limit("Open streams for each client.")] = 100
    workers: Annotated[int, Limit("Processes for engine work.", 2, 256)] = 2
    bot_queue: Annotated[int, Limit("Bots' moves that may wait for a worker.")] = 64
    study_queue: Annotated[
        int, Limit("Hints that may wait for a worker. Eight times as many reviews may.")
    ] = 8
    review_backlog: Annotated[
        int, Limit("Matches that may wait for a review in the background; 0 for none.", 0, 100_000)
    ] = 1000
    bot_seconds: Annotated[float, Limit("A bot's time for one move.", most=3600)] = 15
    invite_seconds: Annotated[float, Limit("Until an unanswered invitation expires.")] = 86_400
    claim_seconds: Annotated[float, Limit("A friend's time for a move, by default.")] = 600
    idle_player_days: Annotated[
        int, Limit("Until a player who stays away, and has no match, expires.", most=100_000)
    ] = 30
    clubs_per_hour: Annotated[int, Limit("New clubs and leagues for each client.")] = 120
    clubs_per_player: Annotated[int, Limit("Clubs that one player may be in.", most=1000)] = 20
    club_members: Annotated[int, Limit("Members of one club.", most=MOST_MEMBERS)] = 100
    club_requests_per_minute: Annotated[
        int, Limit("Requests about clubs and leagues, for each player.")
    ] = 600
    lobby_requests_per_minute: Annotated[
        int, Limit("Requests about Play anyone, for each player.")
    ] = 600
    backups: Annotated[int, Limit("Daily backups of SQLite to keep; 0 for none.", 0, 1000)] = 7

    body_seconds: float = 10
    ping_seconds: float = 10
    sweep_seconds: float = 2
    push_pause_seconds: float = 15
    push_seconds: float = 10
    push_services: tuple[str, ...] = PUSH_SERVICES

    def __post_init__(self) -> None:
        if self.public_url is not None:
            object.__setattr__(self, "public_url", _tidy_url(self.public_url))
        if self.push_contact is not None:
            object.__setattr__(self, "push_contact", _tidy_email(self.push_contact))
        for proxy in self.trusted_proxies:
            try:
                ip_network(proxy)
            except ValueError:
                raise ElementsError("server.bad_proxy", text=excerpt(proxy)) from None
        for name in self.bots:
            if name in (FRIEND, DEVICE) or not re.fullmatch(r"[a-z][a-z0-9_-]{0,23}", name):
                raise ElementsError("server.bad_bot_name", text=excerpt(name))


def limits() -> dict[str, tuple[Any, Limit]]:
    """The type and the declaration of each limit that has a flag, by its setting's name."""
    declared = {setting.name: get_args(setting.type) for setting in fields(Settings)}
    return {
        name: (parts[0], parts[1])
        for name, parts in declared.items()
        if parts and isinstance(parts[-1], Limit)
    }


def _tidy_email(text: str) -> str:
    address = text.strip().removeprefix("mailto:")
    if not re.fullmatch(r"[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+", address, re.ASCII):
        raise ElementsError("server.bad_push_contact", text=excerpt(text))
    return address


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
