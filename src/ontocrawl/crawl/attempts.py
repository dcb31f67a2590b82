"""The record in which every attempt ends, failures too."""

from dataclasses import dataclass
from enum import Enum, auto

from ontocrawl.crawl.gleaning import Gleaning
from ontocrawl.fetch import Answer


class Origin(Enum):
    WEB = auto()
    FILE = auto()
    MAILBOX = auto()
    #: The database: a stored page that is read again.
    STORE = auto()


@dataclass(frozen=True, slots=True)
class Attempt:
    """`url` is the register's spelling. A document has a `gleaning`, and its answer no longer has a body."""

    url: str
    origin: Origin
    answer: Answer
    gleaning: Gleaning | None = None

    @property
    def is_page(self) -> bool:
        return self.gleaning is not None and self.gleaning.packed is not None

    @property
    def lead_count(self) -> int:
        return len(self.gleaning.leads) if self.gleaning else 0
