"""The reading processes. One that crashes or hangs costs the page that it was reading, and nothing else.

They are plain subprocesses: multiprocessing would import the user's script again, and can't tell which page broke it.
"""

import asyncio
import os
import pickle
import sys
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING

import zstandard

from ontocrawl.crawl.workers.process import LENGTH, TIMED_OUT, WorkerTask, framed
from ontocrawl.crawl.workers.results import ProcessedDocument
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Response, Settings
from ontocrawl.outcomes import Outcome

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Focus

#: Pages that wait for a process before another one is started.
BACKLOG = 2
#: Searching a page for links takes less than fetching it, so one process should do. It has this many pages to show it.
LINKS_TRIAL = 2000
#: Pages that come within this time are sent together, so that a process is woken less often.
GATHER_SECONDS = 0.004
#: Pages in a process's pipe: enough to keep it busy while the parent writes to the database.
SENT_AHEAD = 16
#: A page that is sent is held three times over, so fewer large ones are.
LARGE_BYTES, LARGE_SENT_AHEAD = 64 * 1024, 2
#: Without --workers. More than this outrun the one process that writes.
MOST_WORKERS = 8
PIPE_BYTES = 1024 * 1024

CRASHED = "it crashed the process that was reading it"
PROGRAM = (
    "import gc, sys; gc.disable(); sys.path[:] = sys.argv[1:]; from ontocrawl.crawl.workers.process import main; main()"
)


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MOST_WORKERS)


def too_slow(seconds: float) -> str:
    """Return the reason for a page that was not read in time."""
    return f"reading took more than {seconds:g} s (setting reading_timeout)"


class Pool:
    """The reading processes of this machine.

    Processes start when there is work for them. Without `domain_json` they only look for links.
    """

    def __init__(self, domain_json: str | None, settings: Settings, size: int, focus: "Focus | None" = None) -> None:
        self._greeting = framed((domain_json, settings.without_secrets(), focus))
        self._settings = settings
        self._size = size
        self._compressor = zstandard.ZstdCompressor(level=1)
        self._trial = 0 if domain_json else LINKS_TRIAL
        self.pages = 0
        self.new_worker = Worker
        self.workers: list[Worker] = []
        self._room = asyncio.Semaphore(size * SENT_AHEAD)
        self._room_for_large = asyncio.Semaphore(size * LARGE_SENT_AHEAD)

    @property
    def is_behind(self) -> bool:
        """Whether reading lags so far that fetching more would only pile bodies up in memory."""
        return self._room.locked() or self._room_for_large.locked()

    async def process(self, response: Response) -> ProcessedDocument:
        """Have a worker process a response, and return the result.

        The body is compressed here, where it is kept, and so is a quarter as much to send.
        """
        async with self._room_for(len(response.body)):
            worker, packed = self._next_worker(), self._compressor.compress(response.body)
            processed = await worker.submit(framed((response.url, packed, response.content_type, response.robots_tag)))
            return processed._replace(packed=packed) if processed.digest else processed

    async def read(self, task: WorkerTask, size: int) -> ProcessedDocument:
        """Return the result of a task that reads a document of `size` bytes in its own way."""
        async with self._room_for(size):
            return await self._next_worker().submit(framed(task))

    def _room_for(self, size: int) -> asyncio.Semaphore:
        return self._room_for_large if size > LARGE_BYTES else self._room

    def _next_worker(self) -> "Worker":
        """Return the least busy worker, or a new one if all have a backlog."""
        worker = min(self.workers, key=lambda worker: len(worker.jobs), default=None)
        self._trial -= 1
        self.pages += 1
        if worker is None or (len(worker.jobs) >= BACKLOG and len(self.workers) < self._size and self._trial < 0):
            self.workers.append(worker := self.new_worker(self._greeting, self._settings))
        return worker

    async def close(self) -> None:
        for worker in self.workers:
            worker.task.cancel()
        await asyncio.gather(*(worker.task for worker in self.workers), return_exceptions=True)


class Worker:
    """One reading process, and the jobs that it has been given."""

    def __init__(self, greeting: bytes, settings: Settings) -> None:
        self.jobs: deque[tuple[bytes, asyncio.Future[ProcessedDocument]]] = deque()
        self._unsent: list[bytes] = []
        self._greeting = greeting
        self._seconds = settings.reading_timeout
        self._input: asyncio.StreamWriter | None = None
        self.task = asyncio.create_task(self._keep_running())

    async def submit(self, request: bytes, gathering: float = GATHER_SECONDS) -> ProcessedDocument:
        if self.task.done():
            self.task.result()
        answer: asyncio.Future[ProcessedDocument] = asyncio.get_running_loop().create_future()
        self.jobs.append((request, answer))
        if not self._unsent:
            asyncio.get_running_loop().call_later(gathering, self._send)
        self._unsent.append(request)
        return await answer

    def _send(self) -> None:
        """Write the unsent requests to the process. Without one, they wait in `jobs` for the next."""
        if self._unsent and self._input and not self._input.is_closing():
            self._input.writelines(self._unsent)
        self._unsent = []

    async def _keep_running(self) -> None:
        try:
            while True:
                status = await self._run()
                if self.jobs:
                    reason = too_slow(self._seconds) if status == TIMED_OUT else CRASHED
                    self._answer(ProcessedDocument(Outcome.UNREADABLE, reason))
        except Exception as error:
            for _, answer in self.jobs:
                if not answer.done():
                    answer.set_exception(error)
            raise

    async def _run(self) -> int:
        """Serve jobs until the process ends."""
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", PROGRAM, *sys.path),
            stdin=pipe,
            stdout=pipe,
            limit=PIPE_BYTES,
            pipesize=PIPE_BYTES if _may_widen_pipes() else -1,
            start_new_session=True,  # Ctrl-C is for the parent, which winds down in order
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert process.stdin and process.stdout
        has_started = False
        try:
            process.stdin.write(self._greeting)
            await _receive(process.stdout)
            has_started, self._input = True, process.stdin
            self._unsent = [request for request, _ in self.jobs]
            self._send()
            while True:
                self._answer(pickle.loads(await _receive(process.stdout)))
        except asyncio.IncompleteReadError:
            status = await process.wait()
            if not has_started:
                raise OntocrawlError(f"a reading process could not start (status {status})") from None
            return status
        finally:
            self._input = None
            with suppress(ProcessLookupError):
                process.kill()
            process.stdin.close()
            await process.stdout.read()
            await process.wait()

    def _answer(self, processed: ProcessedDocument) -> None:
        _, answer = self.jobs.popleft()
        if not answer.done():
            answer.set_result(processed)


async def _receive(stream: asyncio.StreamReader) -> bytes:
    (length,) = LENGTH.unpack(await stream.readexactly(LENGTH.size))
    return await stream.readexactly(length)


def _may_widen_pipes() -> bool:
    """Return whether a pipe's buffer can be enlarged. Only Linux allows it, and within a quota."""
    if sys.platform != "linux":
        return False
    import fcntl

    ends = os.pipe()
    try:
        return bool(fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, PIPE_BYTES))
    except OSError:
        return False
    finally:
        for end in ends:
            os.close(end)
