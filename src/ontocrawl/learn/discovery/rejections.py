"""What must not be discovered: the names that a user has rejected, and the things that were forgotten."""

from collections.abc import Iterable

from sqlalchemy import Connection

from ontocrawl.agents.learned.entries import RejectedNames, mark_of
from ontocrawl.domain import Domain
from ontocrawl.settle.judged import name_marks
from ontocrawl.store.judgements import all_rulings, marks_of


class Ruled(RejectedNames):
    """The database has a forgotten name only as hashes for some hosts, so `marks` gains each as it turns up."""

    def __init__(self, connection: Connection, domain: Domain, cls: str, rejected: Iterable[str]) -> None:
        super().__init__(rejected)
        self._domain, self._cls = domain, cls
        rulings = [
            ruling for ruling in all_rulings(connection) if ruling.detail.get("class") == domain.lineage(cls)[-1]
        ]
        self._hosts = sorted({host for ruling in rulings for host in ruling.detail["hosts"]})
        self._forgotten = {mark for ruling in rulings for mark in marks_of(connection, ruling)}

    def __contains__(self, name: str) -> bool:
        if self._forgotten and not self._forgotten.isdisjoint(name_marks(self._domain, self._cls, name, self._hosts)):
            self.marks.add(mark_of(name))
        return super().__contains__(name)
