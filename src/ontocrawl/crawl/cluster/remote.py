"""The pool and the visitor of a run on a cluster. They hand each page to a worker, and to another if that is lost."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import AsyncExitStack, nullcontext, suppress

from ontocrawl.crawl.cluster.coordinator_pace import TurnLender
from ontocrawl.crawl.cluster.membership import RESUME, Membership
from ontocrawl.crawl.cluster.messages import Fetch, Read, SessionSetup, StopFetching, Work
from ontocrawl.crawl.cluster.worker_proxy import WorkerLost
from ontocrawl.crawl.workers.process import WorkerTask
from ontocrawl.crawl.workers.results import Attempt, ProcessedDocument
from ontocrawl.crawl.workers.visitor import HeldVersions, Visitor
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Response, Visit
from ontocrawl.fetch.http.pace import Parked
from ontocrawl.urls import host_of

#: Workers that may be lost while they have the same page. Readers are processes of their own, so no page is to blame.
MOST_LOSSES = 5
#: A document that is sent is held three times over, so only so many large ones are under way.
LARGE_BYTES, MOST_LARGE = 4 * 1024 * 1024, 16


class RemotePool:
    """Reads documents, and runs settling's tasks, on the cluster's workers."""

    is_remote = True

    def __init__(self, membership: Membership) -> None:
        self._membership = membership
        self._room_for_large = asyncio.Semaphore(MOST_LARGE)

    @property
    def is_behind(self) -> bool:
        return bool(self._membership.proxies) and all(proxy.is_behind for proxy in self._membership.proxies.values())

    @property
    def processes(self) -> int:
        return sum(proxy.readers for proxy in self._membership.proxies.values())

    async def run(self, task: WorkerTask) -> object:
        """Return a task's result, or None if the workers are lost. Settling does not wait for new ones."""
        for _ in range(MOST_LOSSES):
            if not self._membership.proxies:
                break
            proxy = await self._membership.idlest()
            with suppress(WorkerLost):
                proxy.send(Work(task, done := proxy.expect()))
                return await proxy.reply(done)
        return None

    async def process(self, response: Response) -> ProcessedDocument:
        async with self._room_for_large if len(response.body) > LARGE_BYTES else nullcontext():
            return await self._read(response)

    async def _read(self, response: Response) -> ProcessedDocument:
        for _ in range(MOST_LOSSES):
            proxy = await self._membership.idlest()
            with suppress(WorkerLost):
                proxy.send(Read(response, done := proxy.expect()))
                processed: ProcessedDocument = await proxy.reply(done)
                return processed
        raise _too_many_losses(response.url)


class RemoteVisitor(Visitor):
    """Visits URLs on the cluster.

    URLs go to the worker that has their host, and documents to the one with the least to do.
    """

    def __init__(self, membership: Membership, lender: TurnLender) -> None:
        self.readers = RemotePool(membership)
        super().__init__(self.readers, None, None)
        self._membership, self._lender = membership, lender
        self.check = membership.check
        self._losses = Counter[str]()

    async def visit(self, url: str, held: HeldVersions, left_host: Callable[[Visit], None]) -> list[Attempt]:
        """Visit a URL on its host's worker. Return no attempt if it is to be tried again."""
        host, pace, visit = host_of(url), self._lender.pace, None
        try:
            proxy = await self._membership.owner(host)
            await proxy.room()
            if not pace.pause(host):
                async with self._lender.turn(proxy, host) as turn:
                    proxy.send(fetch := Fetch(url, held, turn, proxy.expect(), proxy.expect()))
                left_host(visit := await proxy.reply(fetch.left))
                attempts: list[Attempt] = await proxy.reply(fetch.done)
                self._losses.pop(url, None)
                return attempts
        except Parked:
            pass
        except WorkerLost:
            self._losses[url] += 1
            if self._losses[url] >= MOST_LOSSES:
                raise _too_many_losses(url) from None
        if visit is None:
            left_host(Visit(None, pace.pause(host), pace.parking(host)))
        return []

    def stop_fetching(self) -> None:
        for proxy in self._membership.proxies.values():
            proxy.send(StopFetching())


async def join(
    opened: AsyncExitStack,
    lasting: AsyncExitStack,
    address: str,
    setup: SessionSetup,
    warn: Callable[[str], None],
    is_called_off: Callable[[], bool],
) -> RemoteVisitor:
    """Connect to the cluster at `address`, and return a visitor that uses it.

    The workers fetch until `opened` closes, and take tasks until `lasting` does.
    """
    lender = TurnLender(setup.settings)
    lasting.push_async_callback(lender.close)
    membership = Membership(address.rstrip("/"), setup, lender, warn)
    lasting.push_async_callback(membership.close)
    await membership.start(is_called_off)
    visitor = RemoteVisitor(membership, lender)
    opened.callback(visitor.stop_fetching)
    return visitor


def _too_many_losses(url: str) -> OntocrawlError:
    return OntocrawlError(f"{MOST_LOSSES} workers were lost while they had {url}; see their logs; {RESUME}")
