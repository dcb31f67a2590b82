"""The record in which every attempt ends, failures too."""

from dataclasses import dataclass
from enum import Enum, auto

from ontocrawl.crawl.gleaning import Gleaning
from ontocrawl.fetch import Answer, Response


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
    def is_public(self) -> bool:
        """Whether it has just been fetched from a public address, without a login."""
        return isinstance(self.answer, Response) and self.answer.is_public

    @property
    def lead_count(self) -> int:
        return len(self.gleaning.leads) if self.gleaning else 0
