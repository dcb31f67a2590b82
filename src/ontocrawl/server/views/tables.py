"""A class as a table, and as a timeline."""

from itertools import groupby
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic import Field

from ontocrawl.domain.calendar_entries import clocks_of
from ontocrawl.mediator.exports.formats import FORMATS
from ontocrawl.mediator.queries import tables
from ontocrawl.mediator.queries.filters import column_named
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.mediator.queries.timeline import upcoming_dates
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.parameters import ClassName, Filters, PagedFilters, Words
from ontocrawl.server.refusals import blaming
from ontocrawl.server.rendering import CurrentUrl, render

MOST_APPOINTMENTS = 300
#: The formats that need the domain to say how a class maps to them.
_MAPPED = {"ics": "calendar", "bibtex": "bibtex"}

router = APIRouter()


class TableView(PagedFilters):
    column: list[Words] = Field([], max_length=60)
    facet: list[Words] = Field([], max_length=10)
    # A condition as the form sends it.
    slot: Words = ""
    sign: Literal["=", "!=", "<", "<=", ">", ">=", "~"] = "="
    value: Words = ""


@router.get("/classes/{class}")
def table(visit: Visiting, cls: ClassName, asked: Annotated[TableView, Query()]) -> Response:
    if "sign" in visit.request.query_params:
        return RedirectResponse(_with_condition(CurrentUrl(visit.request), asked), 303)
    selection = asked.selection(visit, cls)
    domain, cls = visit.domain, selection.cls
    with blaming("column"):
        columns = [column_named(name, selection.columns) for name in asked.column]
    with blaming("facet"):
        added = [column_named(name, list(tables.slots_of(domain, cls))) for name in asked.facet]
    columns = columns or [*tables.default_columns(domain, cls), *["class"] * (len(domain.subclasses(cls)) > 1)]
    facets = tables.facets_of(selection, list(dict.fromkeys([*added, *tables.default_facets(domain, cls)])))
    return render(
        visit,
        "table.html",
        **_shared(visit, selection, asked),
        columns=[column for column in dict.fromkeys(columns) if column != "name"],
        rows=tables.brief_rows(selection, *asked.span, columns),
        facets=facets,
        clocks_of=lambda entity: clocks_of(domain, entity.cls, entity.slots),
    )


@router.get("/classes/{class}/timeline")
def timeline(visit: Visiting, cls: ClassName, asked: Annotated[TableView, Query()]) -> HTMLResponse:
    selection = asked.selection(visit, cls)
    coming = upcoming_dates(selection, MOST_APPOINTMENTS)
    months = [(month, list(own)) for month, own in groupby(coming, lambda one: one.period)]
    is_cut, origin = len(coming) >= MOST_APPOINTMENTS, str(visit.request.base_url).removesuffix("/")
    return render(
        visit, "timeline.html", **_shared(visit, selection, asked), months=months, is_cut=is_cut, origin=origin
    )


def _with_condition(here: CurrentUrl, asked: TableView) -> str:
    here.pairs = [(name, value) for name, value in here.pairs if value and name not in ("slot", "sign", "value")]
    here.pairs += [("where", f"{asked.slot}{asked.sign}{asked.value}")] * bool(asked.slot)
    return here.but()


def _shared(visit: ClientVisit, selection: Selection, asked: TableView) -> dict[str, Any]:
    domain, cls = visit.domain, selection.cls
    mapped = {
        f for f, option in _MAPPED.items() if any(domain.inherited(c, option, ()) for c in domain.subclasses(cls))
    }
    filters = CurrentUrl(visit.request)
    filters.pairs = [(name, value) for name, value in filters.pairs if name in Filters.model_fields]
    return {
        "cls": cls,
        "asked": asked,
        "selection": selection,
        "total": selection.count,
        "slots": tables.slots_of(domain, cls),
        "filters": filters,
        "feed": _feed(visit, cls, filters),
        "formats": [name for name in FORMATS if name not in _MAPPED or name in mapped],
    }


def _feed(visit: ClientVisit, cls: str, filters: CurrentUrl) -> str:
    """Return the address of the calendar of the filtered rows, with a token of its own if the server needs one."""
    path, pairs = f"/api/classes/{cls}/export", [*filters.pairs, ("format", "ics")]
    token = visit.backend.access.feed_token(path, pairs)
    return filters.but(quote(path), format="ics", token=token)
