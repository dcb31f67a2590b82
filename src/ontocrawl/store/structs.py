"""The structures that settling takes and makes. They import no SQLAlchemy, so that `extract` need not either."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ontocrawl.agents.reasons import Reasons, worded
from ontocrawl.agents.results import Reading


@dataclass(frozen=True, slots=True, eq=False)
class ReadPage:
    """A page as settling sees it. `links` are the addresses on its own host that it links to."""

    url_id: int
    version_id: int
    url: str
    reading: Reading
    links: frozenset[str] = frozenset()
    #: The web no longer has it.
    gone: bool = False
    #: For each of `links`, its text.
    anchors: Mapping[str, str] = field(default_factory=dict)
    #: Where those of its links lead that are redirected, by their addresses as written.
    redirects: Mapping[str, str] = field(default_factory=dict)
    #: For a page that is gone, the URL that it redirects to in the end.
    moved_to: str | None = None


class Choice(Struct, frozen=True, array_like=True, gc=False):
    """A value that won its slot, or lost it, with the evidence. For a relation, `target` is the other mention."""

    value: Any
    weight: float
    reasons: Reasons
    quote: str
    url: str
    version_id: int
    start: int = 0
    end: int = 0
    field: str | None = None
    record: dict[str, Any] | None = None
    target: str | None = None
    won: bool = True
    #: How likely the value is to be right.
    probability: float = 0.5

    @property
    def rule(self) -> str:
        """The reasons in words."""
        return worded(self.reasons)

    def without_evidence(self) -> "Choice":
        """Return what entities' values depend on, which stays the same when other parts of its page change."""
        return replace(self, reasons=(), quote="", version_id=0, start=0, end=0)

    def with_evidence_of(self, other: "Choice") -> "Choice":
        return replace(
            self,
            reasons=other.reasons,
            quote=other.quote,
            version_id=other.version_id,
            start=other.start,
            end=other.end,
        )


class Presence(StrEnum):
    """Whether the web still shows what a mention says."""

    LIVE = "live"
    #: The first page of its whole is gone. It is made from the last version, as before.
    GONE = "gone"
    #: Its pages have come to say something else, such as the next edition. It is kept as it last was.
    PAST = "past"


@dataclass(slots=True, eq=False)
class Mention:
    """A thing as one whole presents or names it."""

    key: str
    host: str
    cls: str
    #: Whether pages present the thing, or only name it.
    presented: bool
    score: float
    pages: list[str] = field(default_factory=list)
    choices: dict[str, list[Choice]] = field(default_factory=dict)
    entity: str | None = None
    identifiers: set[str] = field(default_factory=set)
    #: Marks that are only compared among mentions which share an identifier.
    ties: list[str] = field(default_factory=list)
    presence: Presence = Presence.LIVE

    @property
    def sources(self) -> list[str]:
        """The pages that present it, or else those that name it."""
        stating = (choice.url for choices in self.choices.values() for choice in choices if choice.url)
        return self.pages or list(dict.fromkeys(stating))

    def value(self, slot: str) -> Any:
        for choice in self.choices.get(slot, ()):
            if choice.won:
                return choice.value
        return None
