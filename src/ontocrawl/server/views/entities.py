"""An entity, and the evidence for one of its values."""

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from sqlalchemy import select

from ontocrawl.mediator.queries.associates import associates_of
from ontocrawl.server.backend import ClientVisit, Visiting
from ontocrawl.server.parameters import PERIOD_YEARS, EntityId
from ontocrawl.server.refusals import Refusal
from ontocrawl.server.rendering import render
from ontocrawl.store.dialect import BATCH
from ontocrawl.store.schema.crawl import versions
from ontocrawl.store.schema.knowledge import entities, mentions, verdicts

if TYPE_CHECKING:
    from ontocrawl.mediator.queries.communities import History

#: With more things that make communities, an entity's page only links to its own.
MOST_WORKS = 5000

router = APIRouter()


@router.get("/entities/{id}")
def entity_page(visit: Visiting, entity: EntityId, same: Annotated[str, Query(max_length=2000)] = "") -> Response:
    """Show an entity. `same` is a search for those to merge it with."""
    details = visit.details(entity)
    if details.entity.id != entity:
        return RedirectResponse(f"/entities/{details.entity.id}", 303)
    places = [url for mention in details.mentions for url in mention.sources[:1]]
    return render(
        visit,
        "entity.html",
        entity=details.entity,
        details=details,
        confirmed=details.confirmed(),
        associates=(associates := list(associates_of(visit.connection, visit.domain, details.entity))),
        history=_history(visit) if associates else None,
        years=PERIOD_YEARS,
        pages=_pages_of(visit, entity),
        places=list(dict.fromkeys(places)),
        same=same,
    )


@router.get("/entities/{id}/{slot}")
def evidence_page(
    visit: Visiting, entity: EntityId, slot: str, value: str = "", at: Annotated[int, Query(ge=0)] = 0
) -> HTMLResponse:
    """Show one place that states a value.

    `value` is the handle of a candidate, and `at` counts the places that state it.
    """
    details = visit.details(entity)
    if slot not in details.slots:
        raise Refusal(404, f'{details.entity.cls} has no slot "{slot}"', "slot")
    options = details.options(slot)
    option = next((option for option in options if option.handle == value), next(iter(options), None))
    statements = option.statements if option else []
    statement = statements[min(at, len(statements) - 1)] if statements else None
    version = statement.version_id if statement else 0
    return render(
        visit,
        "evidence.html",
        entity=details.entity,
        slot=details.slots[slot],
        options=options,
        option=option,
        statement=statement,
        stored=visit.connection.execute(
            select(versions.c.url_id, versions.c.fetched_at).where(versions.c.id == version)
        ).first(),
    )


def _history(visit: ClientVisit) -> "History | None":
    """Return the communities, unless there are so many things that a page should not wait for them."""
    classes = [cls for cls in visit.domain.classes if visit.domain.inherited(cls, "community", None)]
    beyond = select(entities.c.id).where(entities.c.cls.in_(classes)).offset(MOST_WORKS).limit(1)
    if visit.connection.scalar(beyond):
        return None
    return visit.backend.history(visit.connection, visit.domain, PERIOD_YEARS)


def _pages_of(visit: ClientVisit, entity: str) -> list[object]:
    own = select(verdicts.c.url_id, verdicts.c.url, verdicts.c.title, verdicts.c.role)
    own = own.join(mentions, mentions.c.key == verdicts.c.mention).where(mentions.c.entity == entity)
    return list(visit.connection.execute(own.order_by(verdicts.c.role, verdicts.c.url).limit(BATCH)))
