"""The workers of a run as they come and go, and which has which host. The scheduler is only asked who they are."""

import asyncio
import math
from collections.abc import Callable, Coroutine, Mapping
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from distributed.comm import Comm
from distributed.core import send_recv

from ontocrawl.crawl.cluster.coordinator_pace import TurnLender
from ontocrawl.crawl.cluster.messages import SessionSetup
from ontocrawl.crawl.cluster.worker_proxy import WorkerProxy, open_proxy, reach
from ontocrawl.crawl.workers.pool import MOST_WORKERS
from ontocrawl.errors import OntocrawlError

#: Between two looks at the workers. Waits are counted in looks, so a coordinator that was busy blames no worker.
LOOK_SECONDS = 0.5
RESUME = "nothing is lost, and the same command goes on"

REMEMBERED_HOSTS = 100_000


class Membership:
    """A `setup` without readers gives each worker one for each of its threads."""

    def __init__(self, address: str, setup: SessionSetup, lender: TurnLender, warn: Callable[[str], None]) -> None:
        self.proxies: dict[str, WorkerProxy] = {}
        self._address, self._setup, self._lender, self._warn = address, setup, lender, warn
        self._settings = setup.settings
        self._partition = Partition({})
        self._listed: Mapping[str, Any] = {}
        self._joining: set[str] = set()
        #: The former are tried again and again, and not waited for. The latter are left alone while they are listed.
        self._unreached: set[str] = set()
        self._unfit: set[str] = set()
        self._has_started = False
        self._failure: BaseException | None = None
        self._news = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self, is_called_off: Callable[[], bool]) -> None:
        """Wait for the workers that are there now, so that the hosts need not move at once."""
        self._launch(self._follow_scheduler())
        while not (is_called_off() or (self.proxies and self._joining <= self._unreached)):
            self.check()
            await asyncio.sleep(0.02)
        self._has_started = True

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def check(self) -> None:
        if self._failure:
            raise self._failure

    async def owner(self, host: str) -> WorkerProxy:
        await self._staffed()
        return self.proxies[self._partition.owner(host)]

    async def idlest(self) -> WorkerProxy:
        await self._staffed()
        return min(self.proxies.values(), key=lambda proxy: proxy.load)

    async def _staffed(self) -> None:
        """Wait until there is a worker. A failure is left to `check`, so that what has been read is written first."""
        while not self.proxies:
            self._news.clear()
            await self._news.wait()

    async def _follow_scheduler(self) -> None:
        comm = await self._reach_scheduler()
        self._launch(self._watch())
        try:
            while True:
                self._unreached.intersection_update(self._listed)
                self._unfit.intersection_update(self._listed)
                for address in self._listed.keys() - self.proxies.keys() - self._joining - self._unfit:
                    self._joining.add(address)
                    self._launch(self._employ(address, self._listed[address]["nthreads"]))
                await asyncio.sleep(LOOK_SECONDS)
                self._listed = (await send_recv(comm, op="identity"))["workers"]
        except OSError:
            raise OntocrawlError(f"the Dask scheduler at {self._address} is gone; {RESUME}") from None
        finally:
            comm.abort()

    async def _reach_scheduler(self) -> Comm:
        seconds, comm = self._settings.idle_timeout, None
        try:
            async with asyncio.timeout(2 * seconds):
                comm = await reach(self._address, seconds)
                self._listed = (await send_recv(comm, op="identity"))["workers"]
                return comm
        except Exception as error:  # whatever else listens there may answer anything
            if comm:
                comm.abort()
            problem = f"no Dask scheduler answers at {self._address} within {seconds:g} s (setting idle_timeout)"
            if self._address.startswith("tls:") and not isinstance(error, TimeoutError):
                problem += ", or Dask's distributed.comm.tls settings don't name certificates that it accepts"
            raise OntocrawlError(problem) from None

    async def _watch(self) -> None:
        seconds, alone = self._settings.timeout, 0
        while alone * LOOK_SECONDS < seconds:
            await asyncio.sleep(LOOK_SECONDS)
            alone = 0 if self.proxies else alone + (self._joining <= self._unreached)
            for proxy in self.proxies.values():
                proxy.silence += 1
                if proxy.silence * LOOK_SECONDS > max(seconds, self._settings.idle_timeout):
                    proxy.give_up()
        problem = "no worker that this machine could use" if self._listed else "no worker"
        advice = f"start one with `dask worker {self._address}`; {RESUME}"
        raise OntocrawlError(f"the cluster has had {problem} for {seconds:g} s (setting timeout); {advice}")

    async def _employ(self, address: str, threads: int) -> None:
        readers = self._setup.readers or max(min(threads, MOST_WORKERS), 1)
        try:
            proxy = await open_proxy(address, self._setup._replace(readers=readers))
        except OSError:
            if address in self._listed and address not in self._unreached:
                self._warn(f"the worker at {address} can't be reached from this machine")
            self._unreached.add(address)
            return
        except OntocrawlError as error:
            if not self._has_started:
                raise
            self._warn(f"left out: {error}")
            self._unfit.add(address)
            return
        finally:
            self._joining.remove(address)
        self._share_out(self.proxies | {address: proxy})
        try:
            await proxy.listen(self._lender.hear)
        finally:
            self._share_out({other: proxy for other, proxy in self.proxies.items() if other != address})
        self._warn(f"the worker at {address} was lost; the hosts that it was asking wait until no request can be open")

    def _share_out(self, proxies: dict[str, WorkerProxy]) -> None:
        self.proxies, self._partition = (
            proxies,
            Partition({address: proxy.readers for address, proxy in proxies.items()}),
        )
        self._news.set()

    def _launch(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finish)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (failure := task.exception()):
            self._failure = self._failure or failure
            for other in self._tasks:
                other.cancel()


class Partition:
    """Assigns hosts to workers by rendezvous hashing, in shares that follow their weights.

    Only the hosts of a worker that comes or goes move.
    """

    def __init__(self, weights: Mapping[str, int]) -> None:
        self.owner = lru_cache(REMEMBERED_HOSTS)(
            lambda host: max(weights, key=lambda worker: _bid(worker, weights[worker], host))
        )


def _bid(worker: str, weight: int, host: str) -> float:
    draw = int.from_bytes(blake2b(f"{worker} {host}".encode(), digest_size=6).digest())
    return math.log((draw + 1) / 2**48) / weight
