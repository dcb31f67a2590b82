"""The stored pages: their list, one with its verdict, and teaching by pointing at one."""

import io
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from pydantic import Field
from sqlalchemy import select

from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.pointing.lists import EntryClicks, Pointed, pointed_at, wrapper_for
from ontocrawl.mediator.queries import logs
from ontocrawl.mediator.queries.explanations import explain
from ontocrawl.mediator.row_values import Row
from ontocrawl.page import Page
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.parameters import LARGEST_NUMBER, Number, PageFilters, Parameters, SpanText, Words, span_on
from ontocrawl.server.refusals import Refusal, blaming
from ontocrawl.server.rendering import render
from ontocrawl.server.sandbox import ClickTargets, sandboxed
from ontocrawl.sheets import write_csv
from ontocrawl.store.access.register import find_url
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.crawl import versions

MOST_EXAMPLES, LONGEST_EXAMPLE = 6, 500

Offset = Annotated[int, Query(ge=0, le=LARGEST_NUMBER)]

router = APIRouter()


class TeachingForm(Parameters):
    example: list[Words] = Field([], max_length=MOST_EXAMPLES + 1)
    #: A text of the page that was clicked, or selected, as a further example.
    click: SpanText | None = None
    select: SpanText | None = None
    save: Literal["wrapper", "csv"] | None = None

    @property
    def examples(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.example))))[-MOST_EXAMPLES:]

    def address(self, *further: str) -> str:
        """Return the teaching page's relative address, with further examples."""
        return "teach?" + urlencode([("example", text) for text in (*self.examples, *further)], errors="replace")


@router.get("/pages")
def page_list(visit: Visiting, asked: Annotated[PageFilters, Query()]) -> HTMLResponse:
    listing = asked.listing(visit)
    return render(visit, "pages.html", asked=asked, listing=listing)


@router.get("/page")
def page_by_url(visit: Visiting, url: Annotated[str, Query(max_length=8000)]) -> HTMLResponse:
    if (number := find_url(visit.connection, url)) is None:
        raise Refusal(404, "no seed, page or search named this URL", "url")
    return one_page(visit, number)


@router.get("/pages/{number}")
def one_page(visit: Visiting, number: Number) -> HTMLResponse:
    row = _row(visit, number)
    return render(visit, "page.html", page=row, explained=explain(visit.connection, visit.domain, row["url"]))


@router.get("/versions/{number}")
def stored_version(visit: Visiting, number: Number, start: Offset = 0, end: Offset = 0) -> HTMLResponse:
    return sandboxed(_parsed(visit, number), [(start, end)])


@router.get("/pages/{number}/teach")
def teach(visit: Visiting, number: Number, lesson: Annotated[TeachingForm, Query()]) -> Response:
    row = _row(visit, number)
    page = _parsed(visit, row["version"])
    if written := lesson.click or lesson.select:
        span = span_on(page, written, "click" if lesson.click else "select")
        start, end = EntryClicks(page).entry_at(*span) if lesson.click else span
        return RedirectResponse(lesson.address(" ".join(page.text[start:end].split())[:LONGEST_EXAMPLE]), 303)
    if lesson.save:
        with blaming("example"):
            return _saved(page, pointed_at(page, lesson.examples), lesson.save)
    pointed, fault = _attempt(page, lesson)
    return render(visit, "teach.html", page=row, examples=lesson.examples, pointed=pointed, fault=fault)


@router.get("/pages/{number}/pick")
def pick(visit: Visiting, number: Number, lesson: Annotated[TeachingForm, Query()]) -> HTMLResponse:
    """Show the page in its frame, where each text is a link that adds it to the examples. So it needs no script."""
    page = _parsed(visit, _row(visit, number)["version"])
    targets = ClickTargets(lesson.address() + "&click=", EntryClicks(page).cuts())
    return sandboxed(page, _attempt(page, lesson)[0].marks, targets)


def _attempt(page: Page, lesson: TeachingForm) -> tuple[Pointed, str]:
    try:
        return pointed_at(page, lesson.examples), ""
    except OntocrawlError as error:
        return Pointed([], [], []), str(error)


def _saved(page: Page, pointed: Pointed, kind: str) -> Response:
    if kind == "wrapper":
        text, name, media_type = wrapper_for(page, pointed).to_yaml(), "wrapper.yaml", "application/yaml"
    else:
        out, rows = io.StringIO(), pointed.rows
        write_csv(out, list(rows[0]) if rows else ["name", "url"], ([cell or "" for cell in r.values()] for r in rows))
        text, name, media_type = "\N{BYTE ORDER MARK}" + out.getvalue(), "list.csv", "text/csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(errors="replace"), headers=headers, media_type=media_type)


def _row(visit: ClientVisit, number: int) -> Row:
    if (row := logs.url_row(visit.connection, number)) is None:
        raise Refusal(404, f"there is no page {number}", "number")
    return row


def _parsed(visit: ClientVisit, version_id: int | None) -> Page:
    if visit.connection.scalar(select(versions.c.id).where(versions.c.id == version_id)) is None:
        raise Refusal(404, "that page is not stored", "number")
    return load_version(visit.connection, version_id or 0).parsed()
