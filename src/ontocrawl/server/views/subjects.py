"""Search, the topic tree and the agents' messages."""

from itertools import islice, pairwise
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from ontocrawl.mediator.queries import filters, logs
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.mediator.queries.tables import brief_rows
from ontocrawl.mediator.row_values import Row
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.parameters import MessageFilters, Paging, Search, Words
from ontocrawl.server.refusals import blaming
from ontocrawl.server.rendering import render
from ontocrawl.store.access.entities import StoredEntity

#: The things of each class that a search shows for their names.
MOST_NAMED = 4

router = APIRouter()


class TopicQuery(Paging):
    under: Words = ""


def found_pages(visit: ClientVisit, asked: Search) -> list[Row]:
    from ontocrawl.mediator.queries.search import search

    cls = visit.class_named(asked.cls, 400) if asked.cls else None
    index = visit.backend.index(visit.connection, visit.domain)
    with blaming("q"):
        return search(visit.connection, index, visit.domain, asked.q, asked.limit, cls, filters.Query(()))


def topic_outline(visit: ClientVisit) -> Row:
    from ontocrawl.mediator.queries.clusters import Clusters
    from ontocrawl.topics.index.clustering import Density

    index = visit.backend.index(visit.connection, visit.domain)
    return Clusters(index, visit.domain, Density()).outline(visit.connection)


@router.get("/search")
def search_page(visit: Visiting, asked: Annotated[Search, Query()]) -> HTMLResponse:
    has_words = any(map(str.isalnum, asked.q))
    results = [row | {"parts": _parts(row)} for row in found_pages(visit, asked)] if has_words else []
    return render(visit, "search.html", asked=asked, results=results, named=_named(visit, asked) if has_words else [])


@router.get("/topics")
def topics_page(visit: Visiting, asked: Annotated[TopicQuery, Query()]) -> HTMLResponse:
    from ontocrawl.mediator.queries.clusters import Clusters
    from ontocrawl.topics.index.clustering import Density

    outline, rows = topic_outline(visit) if visit.domain.spec.topics else None, []
    if asked.under:
        with blaming("under", 404):
            index = visit.backend.index(visit.connection, visit.domain)
            rows = list(Clusters(index, visit.domain, Density(), asked.under).rows(visit.connection))
    return render(
        visit, "topics.html", asked=asked, outline=outline, rows=list(islice(rows, *asked.span)), total=len(rows)
    )


@router.get("/messages")
def messages_page(visit: Visiting, asked: Annotated[MessageFilters, Query()]) -> HTMLResponse:
    listing = logs.message_listing(visit.connection, asked.wanted, *asked.span)
    return render(visit, "messages.html", asked=asked, listing=listing)


def _named(visit: ClientVisit, asked: Search) -> list[tuple[str, int, list[StoredEntity]]]:
    """Return, for each class, how many things have the words in their names, and the first of them."""
    families = [name for name, entry in visit.domain.classes.items() if not entry.is_a]
    found = []
    for cls in [visit.class_named(asked.cls)] if asked.cls else families:
        selection = Selection(visit.connection, visit.domain, cls)
        selection.named(asked.q)
        if selection.ids:
            found.append((cls, selection.count, [entity for entity, _ in brief_rows(selection, 0, MOST_NAMED, ())]))
    return found


def _parts(result: Row) -> list[str]:
    """Return a snippet cut so that every second part is marked."""
    edges = [0, *(edge for mark in result["marks"] for edge in mark), len(result["snippet"])]
    return [result["snippet"][start:end] for start, end in pairwise(edges)]
