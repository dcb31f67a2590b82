"""One of Dask's connections, with its TLS if it has any, on which both ends may speak at any time."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress

from distributed.comm import Comm

PROTOCOL = 5


class Channel:
    """A two-way connection between the coordinator and a worker.

    Messages that are sent in one go of the event loop travel together, as bytes that Dask can't show in a log.
    """

    def __init__(self, comm: Comm, heading: Callable[[], object] | None = None) -> None:
        self._comm = comm
        self._heading = heading
        self._unsent: list[object] = []
        self._is_due = asyncio.Event()

    def send(self, *messages: object) -> None:
        self._unsent += messages
        self._is_due.set()

    def cut(self) -> None:
        self._comm.abort()

    async def listen(self, receive: Callable[[object], None]) -> None:
        """Pass each incoming message to `receive`, until either end cuts the channel."""
        writing = asyncio.create_task(self._write())
        try:
            with suppress(OSError):
                while True:
                    for message in pickle.loads(await self._comm.read()):
                        receive(message)
        finally:
            self.cut()
            if not writing.cancel():
                writing.result()

    async def _write(self) -> None:
        try:
            with suppress(OSError):
                while await self._is_due.wait():
                    self._is_due.clear()
                    batch, self._unsent = [self._heading(), *self._unsent] if self._heading else self._unsent, []
                    await self._comm.write(pickle.dumps(batch, PROTOCOL))
        finally:
            self.cut()
