"""The requests of pointing at a value, which the web pages and the API share."""

from typing import Annotated

from pydantic import Field

from ontocrawl.mediator.judgements.pointing import point
from ontocrawl.mediator.pointing.proposals import PointingProposal
from ontocrawl.mediator.pointing.selection import SlotPage, UserMarks
from ontocrawl.server.backend import ClientVisit
from ontocrawl.server.parameters import LARGEST_NUMBER, Parameters, SpanText, Words, span_on
from ontocrawl.server.refusals import Refusal, blaming
from ontocrawl.settle.mentions.pointed_values import PickedSpan
from ontocrawl.store.access.judgements import StoredJudgement

MOST_PICKS = 200

#: A span, perhaps followed by the number of one of several values there: START-END or START-END-N.
PickText = Annotated[str, Field(pattern=r"^[0-9]{1,9}-[0-9]{1,9}(-[0-9]{1,4})?$")]


class Marking(Parameters):
    """The right values of a slot, as they are marked on a stored page."""

    entity: Words = Field(description="Its id.")
    slot: Words
    url: str = Field("", max_length=8000, description="One of its pages. Default: the one that its value is from.")
    text: list[Words] = Field([], max_length=MOST_PICKS, description="The right value, as the page has it.")
    at: list[PickText] = Field([], max_length=MOST_PICKS, description="Or its offsets in the page's text: START-END.")
    version: int = Field(0, ge=0, le=LARGEST_NUMBER, description="Refuse unless the page is still in this version.")
    keep: bool = Field(True, description="For a slot of many: the values that the page gives now are right too.")
    similar: bool = Field(False, description="For a slot of many: so are the other entries of their list.")
    drop: list[SpanText] = Field([], max_length=MOST_PICKS, description="For a slot of many: but not those here.")

    def opened(self, visit: ClientVisit) -> SlotPage:
        """Return the page. Raise a Refusal if the entity has no such slot or page, or the page has changed."""
        details = visit.details(self.entity, "entity")
        with blaming("url" if self.slot in details.slots else "slot"):
            origin = SlotPage(visit.connection, visit.domain, details, self.slot, self.url)
        if self.version not in (0, origin.version_id):
            raise Refusal(409, "the page has changed since it was marked; point at the value again", "version")
        return origin

    def marks(self, origin: SlotPage) -> UserMarks:
        """Return what is marked. Raise a Refusal if a text or a span is not on the page."""
        picks = [_pick(origin, written) for written in self.at]
        with blaming("text"):
            picks += [origin.typed(text) for text in self.text if text.strip()]
        if len(picks) > 1 and not origin.slot.rules.many:
            raise Refusal(400, f"{self.slot} takes one value", "text" if self.text else "at")
        drops = tuple(span_on(origin.page, written, "drop") for written in self.drop)
        return UserMarks(tuple(picks), self.keep, self.similar, drops)

    def proposal(self, visit: ClientVisit) -> PointingProposal:
        """Return what would change. Raise a Refusal if no value of the slot's type is marked."""
        origin = self.opened(visit)
        with blaming("at" if self.at else "text"):
            return PointingProposal(visit.connection, visit.domain, origin, origin.values(self.marks(origin)))


class Pointing(Marking):
    """A marking, and the other entities that get the values in the same place."""

    others: list[Words] | None = Field(None, description="Their ids. Default: those that the preview has ticked.")
    unread: bool = Field(True, description="Also those whose pages are beyond the preview.")

    def carry_out(self, visit: ClientVisit) -> StoredJudgement:
        origin = self.opened(visit)
        marks, entity = self.marks(origin), origin.details.entity.id
        with visit.backend.writing() as database, blaming("at" if self.at else "text"):
            return point(database, entity, self.slot, origin.url, marks, others=self.others, unread=self.unread)


def pick_text(pick: PickedSpan) -> str:
    """Return a pick as a request has it."""
    return "-".join(str(number) for number in pick if number is not None)


def _pick(origin: SlotPage, written: str) -> PickedSpan:
    start, end, *nth = written.split("-")
    return PickedSpan(*span_on(origin.page, f"{start}-{end}", "at"), int(nth[0]) if nth else None)
