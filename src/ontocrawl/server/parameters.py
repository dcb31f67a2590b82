"""The parameters that web pages and the API share."""

import re
from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries import logs
from ontocrawl.mediator.queries.selections import Selection, Shown
from ontocrawl.outcomes import Outcome
from ontocrawl.page import Page, Span
from ontocrawl.server.backend import ClientVisit
from ontocrawl.server.refusals import Refusal

MOST_ROWS = 500
#: The default length of a period of communities.
PERIOD_YEARS = 5
LARGEST_NUMBER = 2**53

Words = Annotated[str, Field(max_length=500)]
ClassName = Annotated[str, Path(alias="class", description="A class of the domain.", examples=["event"])]
EntityId = Annotated[str, Path(alias="id", description="An entity's id. One that was merged away still works.")]
#: With its choices in place, where `/docs` shows them.
NamedOutcome = Annotated[Outcome, WithJsonSchema({"type": "string", "enum": list(Outcome)})]
Number = Annotated[int, Path(ge=1, le=LARGEST_NUMBER)]
MinProbability = Annotated[
    float, Query(ge=0, le=1, description="Leave a value empty if it is less likely to be right.")
]
#: An address on this server, or nothing.
LocalPath = Annotated[str, Field(max_length=2000, pattern=r"^(/[A-Za-z][!-~]*)?$")]
#: Two offsets into a stored page's text, as START-END.
SpanText = Annotated[str, Field(pattern=r"^[0-9]{1,9}-[0-9]{1,9}$")]


def span_on(page: Page, written: str, parameter: str) -> Span:
    """Return the span that a `SpanText` gives. Raise a Refusal if the page's text has no such span."""
    start, end = map(int, written.split("-"))
    if not start <= end <= len(page.text):
        raise Refusal(400, f"the page's text has no span {written}", parameter)
    return start, end


class Parameters(BaseModel):
    """A misspelt parameter is refused, since it would silently give other rows than were meant."""

    model_config = ConfigDict(extra="forbid")


class Paging(Parameters):
    page: int = Field(1, ge=1, le=1_000_000, description="Counted from 1.")
    size: int = Field(50, ge=1, le=MOST_ROWS, description="The rows on a page.")

    @property
    def span(self) -> tuple[int, int]:
        return (self.page - 1) * self.size, self.page * self.size


class Filters(Parameters):
    q: Words = Field("", description="Words that the name or acronym holds.")
    where: list[Words] = Field(
        [],
        max_length=12,
        description="Conditions such as `country=DE` or `members.position=phd`, with one of `= != < <= > >= ~`.",
    )
    upcoming: bool = Field(False, description="Only things with a date from today on.")
    shown: Shown = Field("all", description="Things that pages present, or that are only mentioned.")
    sort: Words = Field("", description="A slot; falling with a `-` before it.")

    def selection(self, visit: ClientVisit, cls: str) -> Selection:
        """Return the entities that the filters choose. Raise a Refusal if one of them can't apply."""
        selection, faults = self.partial_selection(visit, cls)
        if faults:
            raise next(iter(faults.values()))
        return selection

    def partial_selection(
        self, visit: ClientVisit, cls: str, as_shown: bool = False
    ) -> tuple[Selection, dict[tuple[str, str], Refusal]]:
        """Return what the filters that can apply choose, and the faults of the others by parameter and value."""
        selection, faults = Selection(visit.connection, visit.domain, visit.class_named(cls), self.shown), {}
        steps: list[tuple[str, str, Callable[[str], None]]] = [
            ("q", self.q, selection.named),
            ("upcoming", "true" * self.upcoming, lambda _: selection.upcoming()),
            ("sort", self.sort, lambda written: selection.sort(written, as_shown)),
            *(("where", written, selection.where) for written in self.where),
        ]
        for parameter, value, narrow in sorted((step for step in steps if step[1]), key=lambda step: _cost(step[1])):
            try:
                narrow(value)
            except OntocrawlError as error:
                faults[parameter, value] = Refusal(400, str(error), parameter)
        return selection, faults


def _cost(written: str) -> int:
    """Return a filter's turn. A class makes all later scans shorter, and a field loads all that the others leave."""
    return 0 if written.startswith("class=") else 2 if re.match(r"[\w -]+\.", written) else 1


class PagedFilters(Paging, Filters):
    pass


class EntityListing(PagedFilters):
    min_probability: MinProbability = 0


class Download(Filters):
    min_probability: MinProbability = 0
    format: Words = Field("jsonl", description="As for `ontocrawl export`. With `ics`, the address is a calendar feed.")
    columns: str = Field("", max_length=5000, description="Only these columns, such as `name,city`.")
    evidence: bool = Field(False, description="Add each value's evidence.")
    personal: bool = Field(True, description="Include the slots that the domain marks as personal.")
    remind: list[Annotated[int, Field(ge=0, le=365)]] = Field(
        [], max_length=5, description="In a calendar, remind this many days before each entry."
    )


class PageFilters(Paging):
    q: Words = Field("", description="Words in the URL or title.")
    role: Literal["content", "part", "list", "message", "recommendation", "garbage"] | None = None
    cls: Words | None = Field(None, alias="class", description="An exact class.")
    outcome: NamedOutcome | None = Field(None, description="List the URLs that came to this, such as `HTTP error`.")

    @property
    def wanted(self) -> dict[str, str | None]:
        return {"role": self.role, "class": self.cls, "outcome": self.outcome and self.outcome.value}

    def listing(self, visit: ClientVisit) -> logs.Listing:
        cls = self.cls and visit.class_named(self.cls, 400)
        return logs.url_listing(visit.connection, self.q, self.wanted | {"class": cls}, *self.span)


class MessageFilters(Paging):
    kind: Literal["joined", "rules", "hint", "fact"] | None = None
    sender: Words | None = None
    receiver: Words | None = None

    @property
    def wanted(self) -> dict[str, str | None]:
        return {"kind": self.kind, "sender": self.sender, "receiver": self.receiver}


class Search(Parameters):
    q: Words = Field("", description="Plain words: a topic, a name, a question.")
    cls: Words = Field("", alias="class", description="Only things of this class, each by its best page.")
    limit: int = Field(20, ge=1, le=100)


class Years(Parameters):
    years: int = Field(PERIOD_YEARS, ge=1, le=100, description="The length of a period.")
