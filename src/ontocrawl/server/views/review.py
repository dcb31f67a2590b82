"""The queues of what is least certain, and the judgements so far."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from ontocrawl.mediator import reviewing
from ontocrawl.server.backend import Visiting
from ontocrawl.server.parameters import Paging
from ontocrawl.server.rendering import render
from ontocrawl.store.judgements import all_rulings

router = APIRouter()


class Stretch(Paging):
    size: int = Field(20, ge=1, le=100)


@router.get("/review/{queue}")
def review(
    visit: Visiting,
    queue: Literal["values", "pages", "merges", "splits", "judgements"],
    asked: Annotated[Stretch, Query()],
) -> HTMLResponse:
    connection, domain, (start, stop) = visit.connection, visit.domain, asked.span
    stop += 1  # tells whether a page follows
    items: list[Any]
    match queue:
        case "values":
            items = reviewing.doubtful_values(connection, domain, start, stop)
        case "pages":
            items = reviewing.doubtful_pages(connection, start, stop)
        case "merges":
            items = reviewing.likely_twins(connection, domain, start, stop)
        case "splits":
            items = reviewing.likely_mixtures(connection, start, stop)
        case "judgements":
            items = all_rulings(connection)[::-1][start:stop]
    contested = list(reviewing.contested_values(connection, domain)) if queue == "values" and not start else []
    shown, more = items[: asked.size], len(items) > asked.size
    return render(visit, "review.html", queue=queue, asked=asked, contested=contested, items=shown, more=more)
