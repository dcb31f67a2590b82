"""A class as a table, and as a timeline."""

from itertools import groupby
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic import Field

from ontocrawl.domain.calendar_entries import clocks_of
from ontocrawl.mediator.exports.formats import formats_for
from ontocrawl.mediator.queries import tables
from ontocrawl.mediator.queries.conditions import Condition, column_named, shown
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.mediator.queries.timeline import upcoming_dates
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.parameters import ClassName, Filters, PagedFilters, Words
from ontocrawl.server.refusals import Refusal, blaming
from ontocrawl.server.rendering import CurrentUrl, render
from ontocrawl.store.access.entities import entities_by_id

MOST_APPOINTMENTS = 300

router = APIRouter()


class TableView(PagedFilters):
    column: list[Words] = Field([], max_length=60)
    facet: list[Words] = Field([], max_length=10)
    #: The facets that show all their values.
    more: list[Words] = Field([], max_length=20)
    # A condition as the form sends it.
    slot: Words = ""
    sign: Literal["=", "!=", "<", "<=", ">", ">=", "~"] = "="
    value: Words = ""


@router.get("/classes/{class}")
def table(visit: Visiting, cls: ClassName, asked: Annotated[TableView, Query()]) -> Response:
    if "sign" in visit.request.query_params:
        return RedirectResponse(_with_condition(CurrentUrl(visit.request), asked), 303)
    selection, faults = asked.partial_selection(visit, cls, as_shown=True)
    domain, cls = visit.domain, selection.cls
    with blaming("column"):
        columns = [column_named(name, selection.columns) for name in asked.column]
    with blaming("facet"):
        added = [column_named(name, list(tables.slots_of(domain, cls))) for name in asked.facet]
    columns = columns or [*tables.default_columns(domain, cls), *["class"] * (len(domain.subclasses(cls)) > 1)]
    faceted = list(dict.fromkeys([*added, *tables.default_facets(domain, cls)]))
    return render(
        visit,
        "table.html",
        **_shared(visit, selection, asked, faults),
        columns=[column for column in dict.fromkeys(columns) if column != "name"],
        rows=tables.brief_rows(selection, *asked.span, columns),
        facets=tables.facets_of(selection, faceted, asked.more),
        chosen={(c.column, c.wanted): written for written, c in selection.conditions.items() if c.sign == "="},
        clocks_of=lambda entity: clocks_of(domain, entity.cls, entity.slots),
    )


@router.get("/classes/{class}/timeline")
def timeline(visit: Visiting, cls: ClassName, asked: Annotated[TableView, Query()]) -> HTMLResponse:
    selection, faults = asked.partial_selection(visit, cls, as_shown=True)
    coming = upcoming_dates(selection, MOST_APPOINTMENTS)
    months = [(month, list(own)) for month, own in groupby(coming, lambda one: one.period)]
    is_cut = len(coming) >= MOST_APPOINTMENTS
    return render(
        visit,
        "timeline.html",
        **_shared(visit, selection, asked, faults),
        months=months,
        is_cut=is_cut,
        origin=_origin(visit.request),
    )


def _with_condition(here: CurrentUrl, asked: TableView) -> str:
    here.pairs = [(name, value) for name, value in here.pairs if value and name not in ("slot", "sign", "value")]
    here.pairs += [("where", f"{asked.slot}{asked.sign}{asked.value}")] * bool(asked.slot or asked.value)
    return here.but()


def _shared(
    visit: ClientVisit, selection: Selection, asked: TableView, faults: dict[tuple[str, str], Refusal]
) -> dict[str, Any]:
    domain, cls = visit.domain, selection.cls
    filters, faulty = CurrentUrl(visit.request), {parameter for parameter, _ in faults} - {"where"}
    applied = Filters.model_fields.keys() - faulty
    filters.pairs = [pair for pair in filters.pairs if pair[0] in applied and pair not in faults]
    return {
        "cls": cls,
        "asked": asked,
        "selection": selection,
        "conditions": {written: _worded(visit, selection, c) for written, c in selection.conditions.items()},
        "faults": faults,
        "status_code": 400 if faults else 200,
        "total": selection.count,
        "slots": tables.slots_of(domain, cls),
        "filters": filters,
        "feed": _feed(visit, cls, filters),
        "formats": formats_for(domain, cls),
    }


def _worded(visit: ClientVisit, selection: Selection, condition: Condition) -> str:
    """Return a condition as its chip shows it, with a country or a related thing by its name."""
    column, wanted = condition.column, condition.wanted
    if condition.field:
        return f"{column}.{condition.field}{condition.sign}{wanted}"
    if selection.filterable.is_relation(column) and (other := entities_by_id(visit.connection, [wanted]).get(wanted)):
        wanted = other.name or wanted
    return f"{column}{condition.sign}{shown(selection.filterable.typed.get(column), wanted)}"


def _feed(visit: ClientVisit, cls: str, filters: CurrentUrl) -> str:
    """Return the address of the calendar of the filtered rows, with a token of its own if the server needs one."""
    path, pairs = f"/api/classes/{cls}/export", [*filters.pairs, ("format", "ics")]
    token = visit.backend.access.feed_token(path, pairs)
    return filters.but(quote(path), format="ics", token=token)


def _origin(request: Request) -> str:
    """Return the scheme and host by which the browser has reached the server, which a proxy may have given TLS."""
    scheme = "https" if request.headers.get("x-forwarded-proto") == "https" else request.url.scheme
    return f"{scheme}://{request.url.netloc}"
