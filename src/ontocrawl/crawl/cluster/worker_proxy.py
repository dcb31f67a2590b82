"""The coordinator's end of the channel to one worker."""

import asyncio
import itertools
import pickle
from collections.abc import Callable
from typing import Any

from distributed import Security
from distributed.comm import Comm, connect
from distributed.core import send_recv

import ontocrawl
from ontocrawl.crawl.cluster import OPERATION, enlist
from ontocrawl.crawl.cluster.channel import PROTOCOL, Channel
from ontocrawl.crawl.cluster.messages import Failure, Heartbeat, HostPause, Reply, SessionSetup, TurnRequest
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import printable

#: For a worker to import ontocrawl, from a slow disk perhaps.
ENLISTING_SECONDS = 60


class WorkerLost(Exception):
    """The worker is gone, or has been given up."""


class WorkerProxy:
    """Sends requests to one worker, and awaits their replies."""

    def __init__(self, address: str, comm: Comm, setup: SessionSetup) -> None:
        self.address, self.readers = address, setup.readers
        #: The latest reading of the worker's clock.
        self.clock = 0.0
        #: How often it has been looked at since it last spoke.
        self.silence = 0
        self.is_lost = False
        self._channel = Channel(comm)
        self._numbers = itertools.count()
        self._replies: dict[int, asyncio.Future[Any]] = {}
        self._has_room = asyncio.Event()
        self.send, self.give_up = self._channel.send, self._channel.cut
        self.send(setup)

    @property
    def is_behind(self) -> bool:
        return not self._has_room.is_set()

    @property
    def load(self) -> float:
        return len(self._replies) / self.readers

    async def room(self) -> None:
        """Wait until its readers keep up, or it is lost."""
        await self._has_room.wait()

    def expect(self) -> int:
        """Reserve a number for a reply. Raise WorkerLost if the worker is gone."""
        if self.is_lost:
            raise WorkerLost
        self._replies[number := next(self._numbers)] = asyncio.get_running_loop().create_future()
        return number

    def fulfil(self, number: int, value: object) -> None:
        if (reply := self._replies.get(number)) and not reply.done():
            reply.set_result(value)

    async def reply(self, number: int) -> Any:
        try:
            value = await self._replies[number]
        finally:
            del self._replies[number]
        if value is WorkerLost:
            raise WorkerLost
        return value

    async def listen(self, about_hosts: Callable[["WorkerProxy", TurnRequest | HostPause], None]) -> None:
        """Handle the worker's messages until it is lost, and then fail the open requests."""

        def receive(message: object) -> None:
            match message:
                case Reply(number, value):
                    self.fulfil(number, value)
                case Heartbeat(clock, is_behind):
                    self.clock, self.silence = clock, 0
                    (self._has_room.clear if is_behind else self._has_room.set)()
                case TurnRequest() | HostPause():
                    about_hosts(self, message)
                case Failure(reason):
                    raise OntocrawlError(f"on the worker at {self.address}: {printable(reason)}")

        try:
            await self._channel.listen(receive)
        finally:
            self.is_lost = True
            self._has_room.set()
            for number in self._replies:
                self.fulfil(number, WorkerLost)


async def reach(address: str, seconds: float) -> Comm:
    """Connect to a Dask address, with the certificates that Dask's own configuration names."""
    return await connect(address, seconds, **Security().get_connection_args("client"))


async def open_proxy(address: str, setup: SessionSetup) -> WorkerProxy:
    """Start a session on a worker. Raise OSError if the worker can't be reached, and OntocrawlError if it is unfit."""
    async with asyncio.timeout(setup.settings.idle_timeout + ENLISTING_SECONDS):
        comm = await reach(address, setup.settings.idle_timeout)
        try:
            await _enlist(address, comm)
            await comm.write({"op": OPERATION})
        except BaseException:
            comm.abort()
            raise
    return WorkerProxy(address, comm, setup)


async def _enlist(address: str, comm: Comm) -> None:
    ours = ontocrawl.__version__
    advice = f"run this there in a clone of ontocrawl {ours}, and restart it: pip install '.[cluster]'"
    try:
        answer = await send_recv(comm, op="run", function=pickle.dumps(enlist, PROTOCOL))
    except OSError:
        raise
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "ontocrawl":
            raise OntocrawlError(f"the worker at {address} has no ontocrawl; {advice}") from None
        answer = {"exception_text": repr(error)}
    if "result" not in answer:
        problem = printable(str(answer.get("exception_text")))
        raise OntocrawlError(f"the worker at {address} can't load ontocrawl ({problem}); {advice}")
    if answer["result"] != ours:
        raise OntocrawlError(f"the worker at {address} has ontocrawl {answer['result']}, not {ours}; {advice}")
