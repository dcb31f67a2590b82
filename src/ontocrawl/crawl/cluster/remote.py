"""The pool and the visitor of a run on a cluster. They hand each page to a worker, and to another if that is lost."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, nullcontext, suppress

from ontocrawl.crawl.cluster.coordinator_pace import Lender
from ontocrawl.crawl.cluster.membership import RESUME, Crew
from ontocrawl.crawl.cluster.messages import Briefing, Fetch, Read
from ontocrawl.crawl.cluster.worker_proxy import Lost
from ontocrawl.crawl.workers.results import Attempt, Gleaning
from ontocrawl.crawl.workers.visitor import Visitor
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Response, Visit
from ontocrawl.fetch.http.pace import Parked
from ontocrawl.urls import host_of

#: Workers that may be lost while they have the same page. Readers are processes of their own, so no page is to blame.
MOST_LOSSES = 5
#: A document that is sent is held three times over, so only so many large ones are under way.
LARGE_BYTES, MOST_LARGE = 4 * 1024 * 1024, 16


class RemotePool:
    def __init__(self, crew: Crew) -> None:
        self._crew = crew
        self._room_for_large = asyncio.Semaphore(MOST_LARGE)

    @property
    def is_behind(self) -> bool:
        return bool(self._crew.posts) and all(post.is_behind for post in self._crew.posts.values())

    async def glean(self, response: Response) -> Gleaning:
        async with self._room_for_large if len(response.body) > LARGE_BYTES else nullcontext():
            return await self._glean(response)

    async def _glean(self, response: Response) -> Gleaning:
        for _ in range(MOST_LOSSES):
            post = await self._crew.idlest()
            with suppress(Lost):
                post.send(Read(response, done := post.expect()))
                gleaning: Gleaning = await post.reply(done)
                return gleaning
        raise _too_many_losses(response.url)


class RemoteVisitor(Visitor):
    """URLs go to the worker that has their host, and documents to the one with the least to do."""

    def __init__(self, crew: Crew, lender: Lender) -> None:
        super().__init__(RemotePool(crew), None, None)
        self._crew, self._lender = crew, lender
        self.check = crew.check
        self._losses = Counter[str]()

    async def visit(self, url: str, conditions: Mapping[str, str], left_host: Callable[[Visit], None]) -> list[Attempt]:
        host, pace, visit = host_of(url), self._lender.pace, None
        try:
            post = await self._crew.owner(host)
            await post.room()
            if not pace.pause(host):
                async with self._lender.turn(post, host) as turn:
                    post.send(fetch := Fetch(url, conditions, turn, post.expect(), post.expect()))
                left_host(visit := await post.reply(fetch.left))
                attempts: list[Attempt] = await post.reply(fetch.done)
                self._losses.pop(url, None)
                return attempts
        except Parked:
            pass
        except Lost:
            self._losses[url] += 1
            if self._losses[url] >= MOST_LOSSES:
                raise _too_many_losses(url) from None
        if visit is None:
            left_host(Visit(None, pace.pause(host), pace.parking(host)))
        return []


async def join(
    opened: AsyncExitStack,
    address: str,
    briefing: Briefing,
    warn: Callable[[str], None],
    is_called_off: Callable[[], bool],
) -> RemoteVisitor:
    lender = Lender(briefing.settings)
    opened.push_async_callback(lender.close)
    crew = Crew(address.rstrip("/"), briefing, lender, warn)
    opened.push_async_callback(crew.close)
    await crew.start(is_called_off)
    return RemoteVisitor(crew, lender)


def _too_many_losses(url: str) -> OntocrawlError:
    return OntocrawlError(f"{MOST_LOSSES} workers were lost while they had {url}; see their logs; {RESUME}")
