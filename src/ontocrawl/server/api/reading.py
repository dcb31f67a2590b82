"""The calls that change nothing."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated, Any, BinaryIO, cast

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from ontocrawl.mediator.exports.export import Export
from ontocrawl.mediator.exports.formats import FORMATS
from ontocrawl.mediator.queries import logs
from ontocrawl.mediator.queries.evidence import probable_rows
from ontocrawl.mediator.queries.logs import status
from ontocrawl.mediator.queries.tables import selected_rows, slots_of
from ontocrawl.mediator.row_values import Row
from ontocrawl.server import parameters as given
from ontocrawl.server.api import shapes
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.refusals import Refusal, blaming
from ontocrawl.server.rendering import CurrentUrl
from ontocrawl.server.views.subjects import found_pages, topic_outline

CHUNK = 2**16

router = APIRouter()


@router.get("/status", tags=["The database"])
def get_status(visit: Visiting) -> Row:
    """What `ontocrawl status --format json` prints."""
    return status(visit.connection, visit.domain)


@router.get("/classes", tags=["Entities"], response_model=list[shapes.Class])
def list_classes(visit: Visiting) -> Any:
    """The domain's classes, with their slots."""
    return [
        {"name": name, "is_a": entry.is_a, "description": entry.description}
        | {
            "slots": {
                s.name: {"type": s.target or s.type, "relation": bool(s.target)}
                | {"many": s.rules.many, "personal": s.rules.personal}
                for s in slots_of(visit.domain, name).values()
            }
        }
        for name, entry in visit.domain.classes.items()
    ]


@router.get("/classes/{class}/entities", tags=["Entities"], response_model=shapes.Paged[shapes.Entity])
def list_entities(visit: Visiting, cls: given.ClassName, asked: Annotated[given.EntityListing, Query()]) -> Any:
    """The entities of a class and its subclasses."""
    selection = asked.selection(visit, cls)
    rows = probable_rows(visit.connection, visit.domain, selected_rows(selection, *asked.span), asked.min_probability)
    return _paged(visit, asked, selection.count, list(rows))


@router.get("/classes/{class}/export", tags=["Entities"], response_class=StreamingResponse)
def export_entities(visit: Visiting, cls: given.ClassName, asked: Annotated[given.Download, Query()]) -> Any:
    """All the chosen entities as one file."""
    selection = asked.selection(visit, cls)
    # By way of a file, so that a fault is still a 4xx, and a slow client holds no transaction open.
    file = tempfile.TemporaryFile()  # noqa: SIM115 (it is closed once it is sent)
    with blaming("format"):
        export = Export(
            visit.domain,
            selection.cls,
            asked.format,
            asked.evidence,
            asked.personal,
            tuple(asked.remind),
            asked.columns,
        )
        rows = probable_rows(visit.connection, visit.domain, selected_rows(selection), asked.min_probability)
        file.write(FORMATS[asked.format].signature)
        export.write_rows(cast(BinaryIO, file), visit.connection, rows)
    kind, name = FORMATS[asked.format], selection.cls if selection.cls.isascii() else "export"
    headers = {"Content-Disposition": f'attachment; filename="{name}{kind.suffix}"', "Content-Length": str(file.tell())}
    return StreamingResponse(_sent(file), headers=headers, media_type=kind.media_type)


@router.get("/entities/{id}", tags=["Entities"], response_model=shapes.Entity)
def get_entity(visit: Visiting, entity: given.EntityId, min_probability: given.MinProbability = 0) -> Any:
    """One entity."""
    (row,) = probable_rows(visit.connection, visit.domain, [visit.details(entity).row], min_probability)
    return row


@router.get("/entities/{id}/evidence", tags=["Entities"], response_model=dict[str, list[shapes.Candidate]])
def get_evidence(visit: Visiting, entity: given.EntityId) -> Any:
    """For each slot, the values that won and those that lost, with the places that state them."""
    details = visit.details(entity)
    slots = {slot: details.options(slot) for slot in details.slots}
    return {
        slot: [shapes.Candidate.model_validate(option, from_attributes=True) for option in options]
        for slot, options in slots.items()
        if options
    }


@router.get("/entities/{id}/changes", tags=["Entities"])
def get_changes(visit: Visiting, entity: given.EntityId) -> list[Row]:
    """Its latest changes, newest first, as rows of `ontocrawl changes`."""
    return visit.details(entity).history()


@router.get("/pages", tags=["Pages"], response_model=shapes.Paged[shapes.Page])
def list_pages(visit: Visiting, asked: Annotated[given.PageFilters, Query()]) -> Any:
    """The stored pages with their verdicts, or the URLs that came to an outcome."""
    listing = asked.listing(visit)
    return _paged(visit, asked, listing.total, listing.rows)


@router.get("/search", tags=["Pages"])
def search_pages(visit: Visiting, asked: Annotated[given.Search, Query()]) -> list[Row]:
    """Pages by meaning and by their words, best first, as rows of `ontocrawl search`."""
    if not asked.q.strip():
        raise Refusal(400, "give some words to search for", "q")
    return found_pages(visit, asked)


@router.get("/topics", tags=["Pages"])
def get_topics(visit: Visiting) -> Row:
    """The topic tree. Each topic has its `pages`, `clusters` and `branches`."""
    return topic_outline(visit)


@router.get("/communities", tags=["The database"])
def list_communities(visit: Visiting, asked: Annotated[given.Years, Query()]) -> list[Row]:
    """Those who work together in each period, as rows of `ontocrawl communities`."""
    from ontocrawl.mediator.exports.communities import community_rows

    return list(community_rows(visit.backend.history(visit.connection, visit.domain, asked.years)))


@router.get("/messages", tags=["The database"], response_model=shapes.Paged[shapes.Message])
def list_messages(visit: Visiting, asked: Annotated[given.MessageFilters, Query()]) -> Any:
    """What the agents told each other, newest first."""
    listing = logs.message_listing(visit.connection, asked.wanted, *asked.span)
    return _paged(visit, asked, listing.total, listing.rows)


def _paged(visit: ClientVisit, paging: given.Paging, total: int, rows: list[Row]) -> Row:
    following = CurrentUrl(visit.request).but(page=paging.page + 1) if paging.span[1] < total else None
    return {"total": total, "next": following, "rows": rows}


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(CHUNK):
            yield chunk
