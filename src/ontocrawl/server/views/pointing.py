"""The page on which a user points at a slot's right value, and sees what the same place holds on other pages."""

from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.pointing.proposals import PointingProposal
from ontocrawl.mediator.pointing.selection import SlotPage, UserMarks
from ontocrawl.server.backend import Visiting
from ontocrawl.server.parameters import LocalPath, SpanText, span_on
from ontocrawl.server.pointing import Marking, PickText, pick_text
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import render
from ontocrawl.server.sandbox import ClickTargets, sandboxed
from ontocrawl.settle.mentions.pointed_values import PickedSpan
from ontocrawl.store.access.pointings import PointedValue

router = APIRouter()


class MarkingForm(Marking):
    """What is marked so far, and the user's latest action."""

    click: SpanText | None = None
    select: PickText | None = None
    preview: bool = False
    #: Where the user goes once the judgement is made.
    back: LocalPath = ""

    def fields(self, origin: SlotPage, marks: UserMarks) -> list[tuple[str, str]]:
        """Return the parameters that stand for some marks."""
        pairs = [("entity", self.entity), ("slot", self.slot), ("url", origin.url), ("version", str(origin.version_id))]
        pairs += [("at", pick_text(pick)) for pick in marks.picks]
        pairs += [("drop", f"{start}-{end}") for start, end in marks.drops]
        pairs += [("keep", "false")] * (not marks.keep) + [("similar", "true")] * marks.similar
        return pairs + [("back", self.back)] * bool(self.back)

    def address(self, origin: SlotPage, marks: UserMarks, path: str = "/point") -> str:
        """Return the address of the page with some marks."""
        return f"{path}?{urlencode(self.fields(origin, marks), errors='replace')}"


@router.get("/point")
def point_page(visit: Visiting, asked: Annotated[MarkingForm, Query()]) -> Response:
    """Show what is marked. An action leads to the address of its result, or is explained if it marks no value."""
    origin = asked.opened(visit)
    marks, fault = asked.model_copy(update={"text": []}).marks(origin), ""
    try:
        if (acted := _acted(origin, marks, asked)) is not None:
            origin.values(acted)
            return RedirectResponse(asked.address(origin, acted), 303)
    except Refusal:
        raise
    except OntocrawlError as error:
        fault = str(error)
    values = origin.values(marks)
    proposal = PointingProposal(visit.connection, visit.domain, origin, values) if values else None
    return render(
        visit,
        "point.html",
        asked=asked,
        entity=origin.details.entity,
        slot=origin.slot,
        origin=origin,
        marks=marks,
        values=values,
        fault=fault,
        proposal=proposal,
        preview=proposal.preview() if proposal and asked.preview else None,
        address=lambda marks, path="/point": asked.address(origin, marks, path),
        **_offers(origin, marks, values),
    )


@router.get("/point/frame")
def point_frame(visit: Visiting, asked: Annotated[MarkingForm, Query()]) -> HTMLResponse:
    """Show the stored page with the marked values, or else the present one. Each text is a link that marks it."""
    origin = asked.opened(visit)
    marks = asked.marks(origin)
    values = origin.values(marks) or ([] if origin.slot.rules.many else origin.present)
    targets = ClickTargets(asked.address(origin, marks) + "&click=", origin.cuts())
    latest = marks.picks[-1].start if marks.picks else 0
    return sandboxed(origin.page, [(value.start, value.end) for value in values], targets, latest)


def _acted(origin: SlotPage, marks: UserMarks, asked: MarkingForm) -> UserMarks | None:
    """Return the marks after a click, a selection or a typed text; None if there was none."""
    if asked.click:
        pick = origin.clicked(*span_on(origin.page, asked.click, "click"))
        if origin.slot.rules.many and (marked := [value for value in origin.values(marks) if _is_at(value, pick)]):
            return marks.without(marked[0])
    elif asked.select:
        pick = asked.model_copy(update={"at": [asked.select], "text": []}).marks(origin).picks[0]
    elif text := "".join(asked.text[:1]).strip():
        pick = origin.typed(text)
    else:
        return None
    return marks.with_pick(pick) if origin.slot.rules.many else UserMarks((pick,))


def _is_at(value: PointedValue, pick: PickedSpan) -> bool:
    return value.start < pick.end and pick.start < value.end


def _offers(origin: SlotPage, marks: UserMarks, values: list[PointedValue]) -> dict[str, Any]:
    """Return the other marks that the user may mean, each with its text."""
    text, many = origin.page.text, origin.slot.rules.many

    def instead(span: tuple[int, int]) -> UserMarks:
        return replace(marks, picks=(*marks.picks[:-1], PickedSpan(*span)))

    latest = marks.picks[-1:]
    places = (span for pick in latest if not many for span in origin.other_places(pick))
    return {
        "bounds": [(instead(span), text[slice(*span)]) for pick in latest for span in origin.other_bounds(pick)],
        "places": [(instead(span), origin.reader.quote(*span)) for span in places],
        "textless": [
            (marks.with_pick(pick) if many else UserMarks((pick,)), value) for pick, value in origin.textless()
        ],
        "similar": (replace(marks, similar=True), origin.similar(values) if many and not marks.similar else []),
        "unmarked": UserMarks(keep=False),
    }
