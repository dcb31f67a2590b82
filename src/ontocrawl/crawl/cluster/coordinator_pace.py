"""The pace of the whole cluster: each host has one turn, which the coordinator lends to one worker at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ontocrawl.crawl.cluster.messages import HostPause, Reply, Turn, TurnRequest
from ontocrawl.crawl.cluster.worker_proxy import WorkerLost, WorkerProxy
from ontocrawl.fetch import Settings
from ontocrawl.fetch.http.pace import Pace, Parked
from ontocrawl.urls import host_of

#: A turn lapses this long after its worker last spoke, so one that wakes from a freeze asks no host that has moved.
TURN_SECONDS = 5.0


class TurnLender:
    """Keeps each host's one turn, and lends it to one worker at a time."""

    def __init__(self, settings: Settings) -> None:
        self.pace = Pace()
        self._settings = settings
        #: Not kept by `pace`, which would count them from a turn's return, even one that went unused.
        self._crawl_delays: dict[str, float] = {}
        self._loans: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        for loan in self._loans:
            loan.cancel()
        await asyncio.gather(*self._loans, return_exceptions=True)

    @asynccontextmanager
    async def turn(self, proxy: WorkerProxy, host: str) -> AsyncIterator[Turn]:
        """Lend a host's turn to a worker.

        The block sends the turn, and is left when that is back. Raise Parked or WorkerLost.
        """
        async with self.pace.turn(host, 0.0):
            yield (turn := Turn(proxy.expect(), host, proxy.clock + TURN_SECONDS, self._crawl_delays.get(host, 0.0)))
            try:
                await proxy.reply(turn.number)
            except WorkerLost:
                self.pace.hold(host, self._longest_turn(host))
                raise

    def hear(self, proxy: WorkerProxy, message: TurnRequest | HostPause) -> None:
        if isinstance(message, TurnRequest):
            self._loans.add(loan := asyncio.create_task(self._lend(proxy, message)))
            loan.add_done_callback(self._loans.remove)
            return
        self.pace.hold(message.host, message.pause, message.parking)
        if message.crawl_delay:
            self._crawl_delays[message.host] = message.crawl_delay
        else:
            self._crawl_delays.pop(message.host, None)
        if message.turn is not None:
            proxy.fulfil(message.turn, None)

    async def _lend(self, proxy: WorkerProxy, borrow: TurnRequest) -> None:
        try:
            with suppress(WorkerLost):
                async with self.turn(proxy, borrow.host) as turn:
                    proxy.send(Reply(borrow.done, turn))
        except Parked as parked:
            proxy.send(Reply(borrow.done, HostPause(borrow.host, self.pace.pause(borrow.host), parked.parking)))

    def _longest_turn(self, host: str) -> float:
        """Return the seconds for which a lost worker may still use its turn.

        It may only be cut off, so it can still begin its request, and that can take all its time.
        """
        settings = self._settings
        sites = [site for prefix, site in settings.sites.items() if host_of(prefix) == host]
        request = max([settings.timeout, *(site.timeout or 0.0 for site in sites)])
        pause = max([settings.delay, self._crawl_delays.get(host, 0.0), *(site.delay or 0.0 for site in sites)])
        return TURN_SECONDS + request + pause
