"""A run on one Dask worker. It lasts as long as its channel, and keeps nothing that can't be fetched again."""

import asyncio
import time
from collections.abc import Coroutine
from contextlib import AsyncExitStack
from weakref import WeakSet

from distributed.comm import Comm
from distributed.core import Status

from ontocrawl.crawl.cluster.channel import Channel
from ontocrawl.crawl.cluster.messages import (
    Failure,
    Fetch,
    Heartbeat,
    HostPause,
    Read,
    Reply,
    SessionSetup,
    StopFetching,
    Turn,
    Work,
)
from ontocrawl.crawl.cluster.worker_pace import BorrowedPace
from ontocrawl.crawl.workers.pool import Pool
from ontocrawl.crawl.workers.results import fault
from ontocrawl.crawl.workers.visitor import Visitor, live_visitor
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Response, Visit

PULSE_SECONDS = 0.5


async def serve(comm: Comm) -> Status:
    async with AsyncExitStack() as opened:
        await WorkerSession(comm, opened).run()
    return Status.dont_reply


class WorkerSession:
    """Fetches, reads and settles on one worker for the coordinator, for as long as their channel lasts."""

    def __init__(self, comm: Comm, opened: AsyncExitStack) -> None:
        self._opened = opened
        self._channel = Channel(comm, self._heartbeat)
        self._pace = BorrowedPace(self._channel.send)
        self._pool: Pool | None = None
        self._visitor: Visitor | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._fetches = WeakSet[asyncio.Task[None]]()

    async def run(self) -> None:
        try:
            await self._channel.listen(self._receive)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def _receive(self, message: object) -> None:
        match message:
            case Fetch():
                self._fetches.add(self._launch(self._fetch(message)))
            case Read():
                self._launch(self._read(message))
            case Work():
                self._launch(self._work(message))
            case StopFetching():
                for task in self._fetches:
                    task.cancel()
            case Reply(number, Turn() | HostPause() as answer):
                self._pace.answer(number, answer)
            case SessionSetup():
                self._launch(self._set_up(message))

    async def _set_up(self, setup: SessionSetup) -> None:
        pool = self._pool = Pool(setup.domain_json, setup.settings, setup.readers, setup.focus)
        self._opened.push_async_callback(pool.close)
        if setup.fetches:
            rules = setup.settings, setup.trusted, setup.allow_private
            self._visitor = live_visitor(self._opened, pool, *rules, self._pace)
        else:
            self._visitor = Visitor(pool, None, None)
        while True:
            self._channel.send()
            await asyncio.sleep(PULSE_SECONDS)

    async def _fetch(self, fetch: Fetch) -> None:
        def left_host(visit: Visit) -> None:
            self._pace.spare(fetch.turn)
            if isinstance(visit.answer, Response):
                visit = visit._replace(answer=visit.answer._replace(body=b""))
            self._channel.send(Reply(fetch.left, visit))

        assert self._visitor
        self._pace.keep(fetch.turn)
        self._channel.send(Reply(fetch.done, await self._visitor.visit(fetch.url, fetch.held, left_host)))

    async def _read(self, read: Read) -> None:
        assert self._visitor
        self._channel.send(Reply(read.done, await self._visitor.pool.process(read.response)))

    async def _work(self, work: Work) -> None:
        assert self._pool
        self._channel.send(Reply(work.done, await self._pool.read(work.task, 0)))

    def _heartbeat(self) -> Heartbeat | None:
        return Heartbeat(time.monotonic(), self._visitor.pool.is_behind) if self._visitor else None

    def _launch(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finish)
        return task

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._channel.send(Failure(str(error) if isinstance(error, OntocrawlError) else fault(error)))
