"""A worker's pace. It makes no request without a turn from the coordinator, which has one for each host."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ontocrawl.crawl.cluster.messages import HostPause, Turn, TurnRequest
from ontocrawl.fetch.answers import Parking
from ontocrawl.fetch.http.pace import Pace, Parked


class BorrowedPace(Pace):
    """A URL comes with its turn. Further ones are borrowed: for a redirected robots.txt, and for the browser.

    A turn is given back before another is waited for, so two hosts that redirect to each other can't block each other.
    """

    def __init__(self, send: Callable[[object], None]) -> None:
        super().__init__()
        self._send = send
        self._numbers = itertools.count()
        self._asked: dict[int, asyncio.Future[Turn | HostPause]] = {}
        self._unused: dict[str, Turn] = {}
        self._in_use: set[str] = set()

    def keep(self, turn: Turn) -> None:
        self._unused[turn.host] = turn

    def spare(self, turn: Turn) -> None:
        """Give a kept turn back if no request has needed it."""
        if self._unused.get(turn.host) is turn:
            self._adopt(self._unused.pop(turn.host))
            self._give_back(turn)

    def answer(self, number: int, answer: Turn | HostPause) -> None:
        asked = self._asked.pop(number)
        if not asked.cancelled():
            asked.set_result(answer)
        elif isinstance(answer, Turn):
            self._adopt(answer)
            self._give_back(answer)

    @asynccontextmanager
    async def turn(self, host: str, delay: float) -> AsyncIterator[None]:
        """Hold a turn from the coordinator for the block, and give it back afterwards."""
        while True:
            self._adopt(turn := self._unused.pop(host, None) or await self._borrow(host))
            # After `until`, the coordinator may have given this worker up, and the host to another.
            if time.monotonic() < turn.until and not self.pause(host):
                break
            self._give_back(turn)
        try:
            async with super().turn(host, delay):
                yield
        finally:
            # Not at once: the caller has yet to draw a pause from the answer.
            asyncio.get_running_loop().call_soon(self._give_back, turn)

    def hold(self, host: str, seconds: float, parking: Parking | None = None) -> None:
        super().hold(host, seconds, parking)
        if host not in self._in_use:
            self._tell(host)

    async def _borrow(self, host: str) -> Turn:
        number = next(self._numbers)
        asked = self._asked[number] = asyncio.get_running_loop().create_future()
        self._send(TurnRequest(host, number))
        try:
            answer = await asked
        except asyncio.CancelledError:
            if not asked.cancelled() and isinstance(late := asked.result(), Turn):
                self._adopt(late)
                self._give_back(late)
            raise
        if isinstance(answer, Turn):
            return answer
        assert answer.parking
        super().hold(host, answer.pause, answer.parking)
        raise Parked(answer.parking)

    def _adopt(self, turn: Turn) -> None:
        self._in_use.add(turn.host)
        self.set_crawl_delay(turn.host, turn.crawl_delay)

    def _give_back(self, turn: Turn) -> None:
        self._in_use.discard(turn.host)
        self._tell(turn.host, turn.number)

    def _tell(self, host: str, turn: int | None = None) -> None:
        self._send(HostPause(host, self.pause(host), self.parking(host), self.crawl_delay(host), turn))
