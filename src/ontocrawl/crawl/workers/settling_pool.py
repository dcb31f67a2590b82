"""Lends the reading processes to settling, this machine's or a cluster's. They have the domain's models at hand."""

import asyncio
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING, Protocol, TypeVar

from ontocrawl.crawl.workers.pool import Pool, Worker
from ontocrawl.crawl.workers.process import WorkerTask, framed

if TYPE_CHECKING:
    from ontocrawl.domain import Domain

T = TypeVar("T")
R = TypeVar("R")

#: After fewer pages, it costs more for each process to import settling than they save.
FEWEST_PAGES = 100
#: For each process: the tasks in its pipe, and those whose results are not yet taken.
SENT_AHEAD, BEGUN_AHEAD = 3, 24
#: A process hangs if it takes this many times as long over a task as it may over a page.
TASK_TIMEOUTS = 10


class TaskRunner(Protocol):
    """Reading processes that take other tasks too."""

    is_remote: bool

    @property
    def processes(self) -> int:
        """How many are worth using now, which may be none."""

    async def run(self, task: WorkerTask) -> object:
        """Return the task's result. If no process could give one, return None or a ProcessedDocument."""


class PoolExecutor:
    """Runs settling's tasks in reading processes.

    It is made in their event loop, and used from another thread while that runs.
    """

    def __init__(self, runner: TaskRunner, domain: "Domain") -> None:
        self._runner, self._domain, self._loop = runner, domain, asyncio.get_running_loop()
        self.is_remote = runner.is_remote

    def map(self, work: Callable[["Domain", T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Yield the results in order.

        A task that raised, crashed or hung there is done again in this process, so that its error is seen.
        """
        if not (processes := self._runner.processes):
            yield from (work(self._domain, task) for task in tasks)
            return
        room = asyncio.Semaphore(SENT_AHEAD * processes)
        begun: deque[tuple[T, Future[object]]] = deque()

        async def run(request: bytes) -> object:
            async with room:
                return await self._runner.run(WorkerTask(_run_pickled, request, TASK_TIMEOUTS))

        def next_result() -> R:
            task, future = begun.popleft()
            answer = future.result()
            return pickle.loads(answer) if isinstance(answer, bytes) else work(self._domain, task)

        try:
            for task in tasks:
                begun.append((task, asyncio.run_coroutine_threadsafe(run(pickle.dumps((work, task))), self._loop)))
                if len(begun) >= BEGUN_AHEAD * processes:
                    yield next_result()
            while begun:
                yield next_result()
        finally:
            for _, future in begun if not self._loop.is_closed() else ():
                future.cancel()


def _run_pickled(domain: "Domain", request: bytes) -> bytes:
    """Do a task. It and its result travel as bytes, so that no process on the way has to unpickle them."""
    work, task = pickle.loads(request)
    return pickle.dumps(work(domain, task))


class LocalRunner:
    """Runs tasks in those of this machine's reading processes that have been started."""

    is_remote = False

    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    @property
    def processes(self) -> int:
        count = len(self._usable())
        return count if count > 1 and self._pool.pages >= FEWEST_PAGES else 0

    async def run(self, task: WorkerTask) -> object:
        worker = min(self._usable(), key=lambda worker: len(worker.jobs), default=None)
        return await worker.submit(framed(task), 0) if worker else None

    def _usable(self) -> list[Worker]:
        """Return the workers that have no abandoned page, over which they may hang."""
        return [one for one in self._pool.workers if not any(answer.cancelled() for _, answer in list(one.jobs))]
