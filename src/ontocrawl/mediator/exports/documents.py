"""Builds documents from the stored pages: those of a whole joined, each with its text and its tagged parts."""

from collections.abc import Iterator
from itertools import groupby

from sqlalchemy import Connection, func, select

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.documents.claims import CASE_PREFIX, value_of
from ontocrawl.agents.documents.structure import TaggedPart, structure_of
from ontocrawl.agents.reasons import ReasonKind
from ontocrawl.agents.results import Role
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.knowledge_base import select_pages
from ontocrawl.mediator.queries.conditions import FilterColumns
from ontocrawl.mediator.queries.filters import Query
from ontocrawl.mediator.row_values import Row
from ontocrawl.page import OWN_REGIONS
from ontocrawl.store import Database
from ontocrawl.store.access.readings import reasons_of
from ontocrawl.store.access.versions import load_version
from ontocrawl.store.schema.crawl import urls
from ontocrawl.store.schema.knowledge import mentions, verdicts

#: What a document says of itself, and what filters can ask about.
DOCUMENT_COLUMNS = ("url", "kind", "role", "class", "entity", "title")


def select_documents(database: Database, domain: Domain, query: Query) -> Iterator[Row]:
    """Iterate over the documents that a query keeps, parsing only their pages. Every page but garbage is in one."""

    def heads() -> Iterator[Row]:
        pages = () if query.about is None else select_pages(database, domain, Query((), about=query.about))
        relevant = {page["whole"] or page["url"] for page in pages}
        with database.connect() as connection:
            yield from (head for head in _heads(connection) if query.about is None or head["url"] in relevant)

    def filled(kept: Iterator[Row]) -> Iterator[Row]:
        with database.connect() as connection:
            for row in kept:
                yield row | {"pages": [_page(connection, domain, version) for version in row["pages"]]}

    return filled(query.apply(heads(), FilterColumns(domain, None, DOCUMENT_COLUMNS)))


def _heads(connection: Connection) -> Iterator[Row]:
    first = func.coalesce(verdicts.c.whole, verdicts.c.url)
    stored = (
        select(first.label("first"), verdicts, urls.c.version_id, mentions.c.entity)
        .join_from(verdicts, urls, urls.c.id == verdicts.c.url_id)
        .outerjoin(mentions, mentions.c.key == verdicts.c.mention)
        .where(verdicts.c.role != Role.GARBAGE.value, urls.c.version_id.is_not(None))
        # By length first, so that page 9 comes before page 10.
        .order_by(first, verdicts.c.url != first, func.length(verdicts.c.url), verdicts.c.url)
    )
    for url, group in groupby(connection.execute(stored.execution_options(yield_per=1000)), lambda row: row.first):
        head, *further = group
        kind = head.case.removeprefix(CASE_PREFIX) if (head.case or "").startswith(CASE_PREFIX) else None
        own = dict(zip(DOCUMENT_COLUMNS, (url, kind, head.role, head.cls, head.entity, head.title), strict=True))
        distinct = [page for page in further if all(why.kind is not ReasonKind.COPY for why in reasons_of(page))]
        yield own | {"pages": [page.version_id for page in (head, *distinct)]}


def _page(connection: Connection, domain: Domain, version_id: int) -> Row:
    version = load_version(connection, version_id)
    try:
        context = PageContext(version.parsed(), domain)
    except OntocrawlError as error:
        return {"url": version.url, "kind": None, "parts": [], "problems": [str(error)], "lines": []}
    structure = structure_of(context)
    shown = (block for block in context.page.blocks if block.region in OWN_REGIONS and not block.hidden)
    return {
        "url": version.url,
        "kind": structure.kind,
        "parts": [_part(context, part) for part in structure.parts],
        "problems": structure.problems,
        "lines": [{"text": block.text, "level": min(block.level, 6)} for block in shown],
    }


def _part(context: PageContext, part: TaggedPart) -> Row:
    return {
        "name": part.name,
        "text": context.page.text[slice(*part.span)],
        "value": value_of(context, part) if part.values else None,
        "fields": [_part(context, field) for field in part.fields],
    }
