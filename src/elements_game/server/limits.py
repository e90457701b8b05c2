"""How much one client may ask of one process."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from elements_game.server.errors import TooManyError, UnavailableError

_MOST_CLIENTS = 50_000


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
        self._spent: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str) -> None:
        """Count one more. Raises TooManyError, which says how long to wait."""
        now = self._clock()
        spent, then = self._spent.get(client, (0.0, now))
        spent = max(0.0, spent - max(0.0, now - then) / self._each) + 1
        if spent > self._count:
            raise TooManyError(self._key, seconds=ceil((spent - self._count) * self._each))
        self._spent[client] = spent, now
        self._spent.move_to_end(client)
        if len(self._spent) > _MOST_CLIENTS:
            self._spent.popitem(last=False)


class StreamSlots:
    """Counts the open streams, in all and for each client."""

    def __init__(self, most: int, most_per_client: int) -> None:
        self._most, self._most_per_client = most, most_per_client
        self._by_client: Counter[str] = Counter()
        self.open = 0

    @contextmanager
    def hold(self, client: str) -> Iterator[None]:
        """Hold one slot. Raises TooManyError or UnavailableError if there is none."""
        if self._by_client[client] >= self._most_per_client:
            raise TooManyError("server.too_many_streams")
        if self.open >= self._most:
            raise UnavailableError("server.too_many_streams")
        self._by_client[client] += 1
        self.open += 1
        try:
            yield
        finally:
            self.open -= 1
            self._by_client[client] -= 1
            if not self._by_client[client]:
                del self._by_client[client]
