"""The queue. Its URLs stay in the database; only the hosts, and when each may be asked, are kept in memory."""

import heapq
import json
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, bindparam, func, select

from ontocrawl.crawl.frontier.entries import ENTRIES, UrlEntry, entry_of
from ontocrawl.fetch.answers import Parking
from ontocrawl.store.access.register import ORDINARY_PAUSE
from ontocrawl.store.dialect import Prepared, among, is_postgres, upsert
from ontocrawl.store.schema.crawl import State, in_state, pauses, urls

#: A pause of this length is written down, since a restart could cut it short.
NOTED_SECONDS = 2.0
#: Until the next look at a host whose URLs are all held by other transactions.
HELD_SECONDS = 0.2

#: Orders URLs: the negated priority, then the id, so that equals are fetched breadth first.
Rank = tuple[float, int]


@dataclass(slots=True)
class _HostQueue:
    #: No worse than the rank of its best waiting URL. None if it has none.
    best: Rank | None = None
    is_resting: bool = False
    leased: set[int] = field(default_factory=set)


class Frontier:
    """Leases the best URL of the best host that is ready. A lease dies with its process, and the URL waits again.

    A URL whose row another transaction holds is passed over, and leased once it is free.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self._hosts: dict[str, _HostQueue] = {}
        self._ready: list[tuple[Rank, str]] = []
        self._resting: list[tuple[float, str]] = []
        self._parked: set[str] = set()
        self._noted: set[str] = set()
        self._heads: dict[bool, Prepared] = {}

    def load(self, connection: Connection) -> None:
        """Learn of all waiting URLs."""
        best = select(urls.c.host, func.max(urls.c.priority), func.min(urls.c.id)).where(in_state(self.state))
        for host, priority, first in connection.execute(best.group_by(urls.c.host)):
            self.offer(host, priority, first)

    def restore_pauses(self, connection: Connection, longest_wait: float) -> None:
        """Keep the pauses that hosts asked an earlier run for, and give the others a new chance."""
        now = datetime.now(UTC)
        connection.execute(pauses.delete().where(pauses.c.until.is_(None) | (pauses.c.until <= now)))
        for host, reason, until in connection.execute(select(pauses)).all():
            seconds = (until - now).total_seconds()
            self.rest(connection, host, seconds, Parking(reason, until) if seconds > longest_wait else None)
            self._noted.add(host)

    def offer(self, name: str, priority: float, url_id: int) -> None:
        """Note that a URL is waiting."""
        host = self._hosts.get(name) or self._hosts.setdefault(name, _HostQueue())
        rank = (-priority, url_id)
        if host.best is None or rank < host.best:
            host.best = rank
            if not host.is_resting:
                heapq.heappush(self._ready, (rank, name))

    def lease(self, connection: Connection) -> UrlEntry | None:
        """Return the next URL, if a host is ready. That host gives no other until `rest` has been called for it."""
        self._wake(connection)
        while self._ready:
            rank, name = heapq.heappop(self._ready)
            host = self._hosts.get(name)
            if host is None or host.is_resting or host.best != rank:
                continue
            free = self._head(connection, name, host.leased, skips_held=True)
            ranks = [(-row.priority, row.id) for row in free]
            host.best = None
            if len(free) < 2 and is_postgres(connection):  # the host's last URLs may be ones that were skipped
                held = self._head(connection, name, host.leased | {row.id for row in free}, skips_held=False)
                ranks += [(-entry.priority, entry.id) for entry in held]
            if ranks and not free:
                host.best = ranks[0]
                self.rest(connection, name, HELD_SECONDS)
            elif not free:
                self._forget(name)
            elif ranks[0] > rank:
                self.offer(name, free[0].priority, free[0].id)
            else:
                host.best, host.is_resting = ranks[1] if len(ranks) > 1 else None, True
                host.leased.add(free[0].id)
                return free[0]
        return None

    def rest(self, connection: Connection, name: str, seconds: float, parking: Parking | None = None) -> None:
        """Let a host be asked again after a pause. The crawl does not wait for a parked host."""
        self._hosts.setdefault(name, _HostQueue()).is_resting = True
        heapq.heappush(self._resting, (time.monotonic() + seconds, name))
        if parking:
            self._parked.add(name)
        elif seconds >= NOTED_SECONDS:
            parking = Parking(ORDINARY_PAUSE, datetime.now(UTC) + timedelta(0, seconds))
        if parking:
            self._noted.add(name)
            row = {"host": name, "reason": parking.reason, "until": parking.until}
            connection.execute(upsert(connection, pauses), row)

    def end_lease(self, entry: UrlEntry, still_waiting: bool = False) -> None:
        self._hosts[entry.host].leased.discard(entry.id)
        if still_waiting:
            self.offer(entry.host, entry.priority, entry.id)
        self._forget(entry.host)

    def pause(self) -> float:
        """Return the seconds until a host may be ready."""
        if self._ready:
            return 0.0
        return max(self._resting[0][0] - time.monotonic(), 0.0) if self._resting else float("inf")

    def has_prospects(self) -> bool:
        """Return whether any URL waits at a host that is not parked."""
        return any(host.best and name not in self._parked for name, host in self._hosts.items())

    def busy_hosts(self) -> list[str]:
        """Return the hosts with a URL waiting or under way."""
        return [name for name, host in self._hosts.items() if host.best or host.leased]

    def _head(self, connection: Connection, host: str, besides: set[int], skips_held: bool) -> list[UrlEntry]:
        """Return a host's two best waiting URLs, besides some."""
        if skips_held not in self._heads:
            others = in_state(self.state), urls.c.host == bindparam("host"), ~among(connection, urls.c.id, "besides")
            head = ENTRIES.where(*others).order_by(urls.c.priority.desc(), urls.c.id).limit(2)
            self._heads[skips_held] = Prepared(head.with_for_update(skip_locked=True, of=urls) if skips_held else head)
        rows = self._heads[skips_held].rows(connection, host=host, besides=json.dumps(list(besides)))
        return list(map(entry_of, rows))

    def _wake(self, connection: Connection) -> None:
        now = time.monotonic()
        while self._resting and self._resting[0][0] <= now:
            name = heapq.heappop(self._resting)[1]
            self._parked.discard(name)
            if name in self._noted:
                self._noted.remove(name)
                connection.execute(pauses.delete().where(pauses.c.host == name))
            host = self._hosts[name]
            host.is_resting = False
            if host.best:
                heapq.heappush(self._ready, (host.best, name))
            self._forget(name)

    def _forget(self, name: str) -> None:
        host = self._hosts[name]
        if not (host.best or host.is_resting or host.leased):
            del self._hosts[name]
