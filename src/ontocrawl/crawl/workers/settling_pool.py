"""Lends the reading processes to settling. They are running already, and have the domain and its models at hand."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from ontocrawl.crawl.workers.pool import Pool, Worker
from ontocrawl.crawl.workers.process import WorkerTask, framed
from ontocrawl.crawl.workers.results import ProcessedDocument

if TYPE_CHECKING:
    from ontocrawl.domain import Domain

T = TypeVar("T")
R = TypeVar("R")

#: After fewer pages, it costs more for each process to import settling than they save.
FEWEST_PAGES = 100
#: For each process: the tasks in its pipe, and those whose results are not yet taken.
SENT_AHEAD, BEGUN_AHEAD = 3, 24


class PoolExecutor:
    """Runs settling's tasks in the reading processes.

    It is made in the pool's event loop, and used from another thread while that runs.
    """

    def __init__(self, pool: Pool, domain: "Domain") -> None:
        self._pool, self._domain, self._loop = pool, domain, asyncio.get_running_loop()

    def map(self, work: Callable[["Domain", T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Yield the results in order. With few idle workers or few pages, the work is done in this process."""
        idle = [worker for worker in self._pool.workers if not worker.jobs]  # another may hang over a page
        if len(idle) < 2 or self._pool.pages < FEWEST_PAGES:
            yield from (work(self._domain, task) for task in tasks)
            return
        room = asyncio.Semaphore(SENT_AHEAD * len(idle))
        begun: deque[tuple[T, Future[Any]]] = deque()

        def next_result() -> R:
            """What failed there is tried here, so that its error is seen."""
            task, future = begun.popleft()
            result: R | ProcessedDocument = future.result()
            return work(self._domain, task) if isinstance(result, ProcessedDocument) else result

        try:
            for task in tasks:
                job = _run(framed(WorkerTask(work, task)), idle, room)
                begun.append((task, asyncio.run_coroutine_threadsafe(job, self._loop)))
                if len(begun) >= BEGUN_AHEAD * len(idle):
                    yield next_result()
            while begun:
                yield next_result()
        finally:
            for _, future in begun if not self._loop.is_closed() else ():
                future.cancel()


async def _run(request: bytes, workers: list[Worker], room: asyncio.Semaphore) -> object:
    async with room:
        return await min(workers, key=lambda worker: len(worker.jobs)).submit(request, 0)
