"""The queues of what is least certain, and the judgements so far."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from ontocrawl.mediator.queries import review_queues
from ontocrawl.mediator.queries.namesakes import Namesakes, compare
from ontocrawl.server.backend import Visiting
from ontocrawl.server.parameters import Paging
from ontocrawl.server.rendering import render
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access.judgements import all_judgements

router = APIRouter()


class QueueWindow(Paging):
    size: int = Field(20, ge=1, le=100)


@router.get("/review/{queue}")
def review(
    visit: Visiting,
    queue: Literal["values", "pages", "merges", "splits", "judgements"],
    asked: Annotated[QueueWindow, Query()],
) -> HTMLResponse:
    connection, domain, (start, stop) = visit.connection, visit.domain, asked.span
    stop += 1  # tells whether a page follows
    items: list[Any]
    match queue:
        case "values":
            items = review_queues.doubtful_values(connection, domain, start, stop)
        case "pages":
            items = review_queues.doubtful_pages(connection, start, stop)
        case "merges":
            pairs = review_queues.likely_twins(connection, domain, start, stop)
            items = [compare(connection, domain, *pair) for pair in pairs]
        case "splits":
            items = review_queues.likely_mixtures(connection, start, stop)
        case "judgements":
            items = all_judgements(connection)[::-1][start:stop]
    contested = list(review_queues.contested_values(connection, domain)) if queue == "values" and not start else []
    shown, more = items[: asked.size], len(items) > asked.size
    return render(
        visit,
        "review.html",
        queue=queue,
        asked=asked,
        contested=contested,
        items=shown,
        more=more,
        anchor_of=_anchor_of,
    )


def _anchor_of(item: Any) -> str:
    """Return an id for an item of a queue that stays the same when the queue is ordered anew."""
    match item:
        case review_queues.DoubtfulValue():
            names = [item.entity.id, item.slot, item.option.handle]
        case review_queues.ContestedValue():
            names = [item.entity.id, item.slot]
        case Namesakes():
            names = [entity.id for entity in item.entities]
        case (entity, _):
            names = [entity.id]
        case _:
            names = [str(item.id)]
    return f"item-{digest(*names)}"
