"""What a worker makes of one document, and the record in which every attempt ends, failures too."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NamedTuple

from ontocrawl.crawl.frontier.leads import Lead
from ontocrawl.crawl.frontier.variants import PageTerms
from ontocrawl.fetch import Answer, Response
from ontocrawl.fetch.answers import NOT_MODIFIED
from ontocrawl.outcomes import Outcome

if TYPE_CHECKING:
    from ontocrawl.agents import Verdict
    from ontocrawl.crawl.focus import Topicality
    from ontocrawl.extraction.things import PageClaims
    from ontocrawl.page.scripts import Scripts
    from ontocrawl.store.packed_readings import PackedReading


class ProcessedDocument(NamedTuple):
    """The result of processing one document.

    A page has a `digest`, and the pool adds its compressed body. `forwards` are the URLs that it stands in for.
    """

    outcome: Outcome
    reason: str | None = None
    size: int = 0
    digest: str = ""
    gist: int | None = None
    reading: "PackedReading | None" = None
    verdict: "Verdict | None" = None
    leads: tuple[Lead, ...] = ()
    forwards: tuple[str, ...] = ()
    topicality: "Topicality | None" = None
    #: The limits of size that left a part of the page unread.
    limits: tuple[str, ...] = ()
    terms: PageTerms | None = None
    packed: bytes | None = None
    #: Set if a browser may find more: on an empty shell, or on one that holds its data but none of its links.
    scripts: "Scripts | None" = None
    #: What `extract` asks for, in place of all else.
    claims: "PageClaims | None" = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as plain tuples, which is several times faster."""
        return _unpickled, (self.outcome.value, *self[1:_LEADS], tuple(map(tuple, self.leads)), *self[_LEADS + 1 :])


_LEADS = ProcessedDocument._fields.index("leads")


def _unpickled(outcome: str, *others: Any) -> ProcessedDocument:
    fields = [Outcome(outcome), *others]
    fields[_LEADS] = tuple(map(Lead._make, fields[_LEADS]))
    return ProcessedDocument._make(fields)


def fault(error: Exception) -> str:
    """Describe an unexpected error, and where it arose."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    place = f" in {frame.tb_frame.f_globals.get('__name__')}:{frame.tb_lineno}" if frame else ""
    return f"{type(error).__name__}{place}: {ascii(str(error))[1:-1][:200]}"


class Origin(Enum):
    """Where an attempt's document came from."""

    WEB = auto()
    FILE = auto()
    MAILBOX = auto()
    #: The database: a stored page that is read again.
    STORE = auto()


class Attempt(NamedTuple):
    """What came of one URL.

    `url` is the register's spelling. For a document, `processed` is set, and the answer no longer has a body.
    """

    url: str
    origin: Origin
    answer: Answer
    processed: ProcessedDocument | None = None

    @property
    def is_page(self) -> bool:
        return self.processed is not None and self.processed.packed is not None

    @property
    def is_unchanged(self) -> bool:
        """Whether the stored version still holds, by the server's word or by its bytes, so that nothing was read."""
        return self.processed.outcome is Outcome.UNCHANGED if self.processed else self.answer.status == NOT_MODIFIED

    @property
    def is_public(self) -> bool:
        """Whether it has just been fetched from a public address, without a login."""
        return isinstance(self.answer, Response) and self.answer.is_public

    @property
    def lead_count(self) -> int:
        return len(self.processed.leads) if self.processed else 0
