"""How much one client may ask of one process."""

from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from elements_game.server.errors import TooManyError
from elements_game.server.recent import Recent
from elements_game.server.settings import Settings

_MOST_CLIENTS = 50_000
# Downloads, and new tokens apart from them. Each goes through all of a player's matches.
_HISTORIES_PER_HOUR = 60


@lru_cache(maxsize=1024)
def client_key(address: str) -> str:
    """What counts as one client: an IPv4 address, or the /64 that an IPv6 household gets."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return str(parsed)


class Rate:
    """Lets each client do something `count` times at once, and as often again each period."""

    def __init__(self, count: int, seconds: float, key: str, clock: Callable[[], float]) -> None:
        self._count, self._each, self._key, self._clock = count, seconds / count, key, clock
        self._spent: Recent[str, tuple[float, float]] = Recent(_MOST_CLIENTS)

    def spend(self, client: str) -> None:
        """Count one more. Raises TooManyError, which says how long to wait."""
        spent = self._spent_by(client) + 1
        if spent > self._count:
            raise TooManyError(self._key, seconds=ceil((spent - self._count) * self._each))
        self._spent.put(client, (spent, self._clock()))

    def refund(self, client: str) -> None:
        """Take back the last `spend`."""
        self._spent.put(client, (max(0.0, self._spent_by(client) - 1), self._clock()))

    def _spent_by(self, client: str) -> float:
        spent, then = self._spent.get(client) or (0.0, 0.0)
        return max(0.0, spent - max(0.0, self._clock() - then) / self._each)


class Rates:
    """Every limit of rate."""

    def __init__(self, settings: Settings, clock: Callable[[], float]) -> None:
        self.new_matches = Rate(settings.matches_per_hour, 3600, "server.too_many_matches", clock)
        self.new_players = Rate(settings.players_per_hour, 3600, "server.too_many_requests", clock)
        self.whole_histories = Rate(_HISTORIES_PER_HOUR, 3600, "server.too_many_requests", clock)
        self.new_links = Rate(_HISTORIES_PER_HOUR, 3600, "server.too_many_requests", clock)
        self.new_clubs = Rate(settings.clubs_per_hour, 3600, "server.too_many_requests", clock)
        # By player, since a whole club may sit behind one address.
        self.club_requests = Rate(
            settings.club_requests_per_minute, 60, "server.too_many_requests", clock
        )
        self.joins = Rate(settings.joins_per_minute, 60, "server.too_many_requests", clock)
        self.lookups = Rate(settings.lookups_per_minute, 60, "server.too_many_requests", clock)
