"""What reading one page yields. It is provisional: settling weighs it against other pages."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec import Struct

from ontocrawl.agents.reasons import Reasons, worded

#: The score from which a verdict stands.
CONVINCING = 3.0
#: What settling can add to a score: for an index page that links to its parts, and for a page that a list links to.
MOST_FROM_SITE, LISTED = 2.5, 1.5
#: A recommendation of this score may leave the seeds' sites. It takes a heading that the receiving agent named.
ASKED_FOR = 0.7
#: The slot on which cases claim a thing's exact class.
CLASS_SLOT = "class"
#: Stands for the case in the verdict of a labelled page. No case of a domain has a space in its name.
LABELLED = "a label"


class Role(StrEnum):
    """What a page is to a domain."""

    CONTENT = "content"
    PART = "part"
    LIST = "list"
    MESSAGE = "message"
    RECOMMENDATION = "recommendation"
    GARBAGE = "garbage"


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a page is, the case that says so, and what each condition of that case saw."""

    role: Role = Role.GARBAGE
    cls: str | None = None
    case: str | None = None
    score: float = 0.0
    reasons: Reasons = ()


# Evidence, supports and claims are stored as arrays of their fields, so a new field goes last and has a default.
class Evidence(Struct, frozen=True, array_like=True, gc=False):
    """A span of the page's text, or a metadata field, and the words there."""

    quote: str
    start: int = 0
    end: int = 0
    field: str | None = None


class Support(Struct, frozen=True, array_like=True, gc=False):
    """What a claim gains or loses by the regularities of its page or site."""

    gain: float
    reason: str


class Claim(Struct, frozen=True, array_like=True, gc=False):
    """A candidate value for one slot of the thing of class `cls` that the page presents or is part of."""

    cls: str
    slot: str
    value: Any
    reasons: Reasons
    weight: float
    evidence: Evidence
    #: What qualifies the value in its list, such as a member's affiliation.
    record: dict[str, Any] | None = None
    #: A hash of how its line is set; 0 if it has no line.
    format: int = 0
    #: What its page's formats say. It is not in `weight`: settling adds it, unless site learning is off.
    support: Support | None = None
    #: How many places in the page's text, and fields of its markup, state the value. Both are 0 if none were counted.
    in_text: int = 0
    in_markup: int = 0

    @property
    def rule(self) -> str:
        """The reasons in words."""
        return worded(self.reasons)

    @property
    def best_weight(self) -> float:
        """The weight with any gain from the page's formats."""
        return self.weight + max(self.support.gain, 0) if self.support else self.weight


@dataclass(frozen=True, slots=True)
class ListedThing:
    """The claims about one of the things that a page lists, and the address of the thing's own page."""

    claims: tuple[Claim, ...]
    link: str | None = None


class Hint(Struct, frozen=True, gc=False):
    """An http(s) link, without its fragment, and what the agents think of it.

    A hint that some agent asks for is hot: it names the agent, the class that it should lead to, and its `source`
    (`list`, `recommendation` or `part`). Any other has the source `link`, and at most a guess at the class.
    `score` runs from 0 to 1.
    """

    url: str
    anchor: str = ""
    context: str = ""
    score: float = 0.0
    source: str = "link"
    agent: str | None = None
    cls: str | None = None


@dataclass(frozen=True, slots=True)
class Hub:
    """A page's links within its host, in order, with the heading over each."""

    addresses: tuple[str, ...]
    headings: tuple[str, ...]
    #: For each list builder, its conditions. A condition is the links that meet it, as the bits of a number.
    builders: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class ModelScores:
    """A trained model's log odds for each of its outcomes, and the page's lists, which speak for other pages."""

    odds: tuple[float, ...]
    #: By heading, the entries.
    lists: dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class Reading:
    """All that one page says, before it is weighed against other pages."""

    verdict: Verdict = Verdict()
    title: str = ""
    claims: tuple[Claim, ...] = ()
    hints: tuple[Hint, ...] = ()
    #: The other cases that fired, best first.
    rivals: tuple[Verdict, ...] = ()
    #: Whether the page is the front of a site.
    front: bool = False
    #: What copies of the page share.
    fingerprint: int = 0
    #: Where the document goes on, if it runs over several pages.
    next_url: str | None = None
    #: The running agent that the page belongs to.
    agent: str | None = None
    hub: Hub | None = None
    model_scores: ModelScores | None = None
    #: The addresses of the same page in other languages.
    translations: tuple[str, ...] = ()
    #: The limits of size that left a part of the page unread, in words.
    limits: tuple[str, ...] = ()
    #: The things of the verdict's class that the page has as rows.
    rows: tuple[ListedThing, ...] = ()
    #: Fitted slots' values that are too weak to be claimed, unless other pages show that their places are right.
    also_rans: tuple[Claim, ...] = ()
    #: The text of a page that was searched for an extension's list. Settling searches it again without parsing it.
    text: str = ""

    @property
    def is_read(self) -> bool:
        """False for a page that is blank, or that asked robots not to index it."""
        return bool(self.fingerprint or self.title)
