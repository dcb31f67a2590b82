"""Waits for a database whose server has gone away."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from ontocrawl.errors import OntocrawlError
from ontocrawl.store.database import Database
from ontocrawl.store.system import DatabaseUnavailable

T = TypeVar("T")

WAIT_SECONDS, RETRY_SECONDS = 600, 0.5
#: After so many losses, each so soon after the last, it is likely our own work that brings the server down.
MOST_LOSSES, SOON_SECONDS = 10, 60


class Reconnector:
    """Retries after a lost connection. If `warn` is None, it raises at once. Setting `called_off` ends a wait."""

    def __init__(self, database: Database, warn: Callable[[str], None] | None = None) -> None:
        self.called_off = threading.Event()
        self._database, self._warn = database, warn
        self._losses, self._back_at = 0, 0.0

    def persist(self, work: Callable[[], T]) -> T:
        """Return the result of `work`, repeating it after each loss.

        The work must bear being done again, also after its last transaction was committed.
        """
        while True:
            try:
                return work()
            except DatabaseUnavailable as loss:
                self.wait(loss)

    def wait(self, loss: DatabaseUnavailable) -> None:
        """Wait until the database can be written again, under the single-writer lock.

        Raise OntocrawlError if it stays away.
        """
        lost_at = time.monotonic()
        self._losses = self._losses + 1 if lost_at - self._back_at < SOON_SECONDS else 1
        if self._warn is None or self._losses > MOST_LOSSES:
            raise loss
        self._warn(f"lost the connection to {self._database}; waiting up to {WAIT_SECONDS / 60:g} minutes for it")
        while True:
            try:
                with self._database.begin():
                    self._back_at = time.monotonic()
                return
            except DatabaseUnavailable as error:
                if time.monotonic() - lost_at > WAIT_SECONDS or self.called_off.wait(RETRY_SECONDS):
                    raise OntocrawlError(f"{error}. The same command goes on from where this one ended") from error
