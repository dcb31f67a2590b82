"""One request at a time for each host, and a pause after it."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from ontocrawl.fetch.answers import Parking

#: Hosts that are remembered before those whose pause is over are forgotten.
FEWEST_TO_PRUNE = 1000


class Parked(Exception):
    """A turn would be too long in coming."""

    def __init__(self, parking: Parking) -> None:
        self.parking = parking


@dataclass(slots=True)
class _HostTurn:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    callers: int = 0
    ready_at: float = 0.0
    parking: Parking | None = None


class Pace:
    """Keeps one request at a time for each host, and a pause after it.

    Every request goes through `turn`: those for pages and for robots.txt, and the browser's.
    """

    def __init__(self) -> None:
        self._hosts: dict[str, _HostTurn] = {}
        self._prune_at = FEWEST_TO_PRUNE
        self._crawl_delays: dict[str, float] = {}

    @asynccontextmanager
    async def turn(self, host: str, delay: float) -> AsyncIterator[None]:
        """Wait until a host may be asked, and hold its turn for the block. Raise Parked if the host is parked."""
        state = self._state(host)
        state.callers += 1
        try:
            async with state.lock:
                while pause := self.pause(host):
                    if state.parking:
                        raise Parked(state.parking)
                    await asyncio.sleep(pause)
                try:
                    yield
                finally:
                    self.hold(host, max(delay, self.crawl_delay(host)))
        finally:
            state.callers -= 1

    def hold(self, host: str, seconds: float, parking: Parking | None = None) -> None:
        """Leave a host alone for at least this long from now."""
        state, until = self._state(host), time.monotonic() + seconds
        if until >= state.ready_at:
            state.ready_at, state.parking = until, parking

    def pause(self, host: str) -> float:
        """Return the seconds until a host may be asked again."""
        state = self._hosts.get(host)
        return max(state.ready_at - time.monotonic(), 0.0) if state else 0.0

    def parking(self, host: str) -> Parking | None:
        return self._hosts[host].parking if self.pause(host) else None

    def crawl_delay(self, host: str) -> float:
        """Return the delay that the host last asked for.

        It holds for requests for robots.txt too, its own or another host's.
        """
        return self._crawl_delays.get(host, 0.0)

    def set_crawl_delay(self, host: str, seconds: float) -> None:
        if seconds:
            self._crawl_delays[host] = seconds
        else:
            self._crawl_delays.pop(host, None)

    def _state(self, host: str) -> _HostTurn:
        if host not in self._hosts:
            if len(self._hosts) >= self._prune_at:
                self._hosts = {name: state for name, state in self._hosts.items() if state.callers or self.pause(name)}
                self._prune_at = max(2 * len(self._hosts), FEWEST_TO_PRUNE)
            self._hosts[host] = _HostTurn()
        return self._hosts[host]
