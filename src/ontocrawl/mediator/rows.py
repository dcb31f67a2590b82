"""Entities and pages as the plain rows that every export and table is made from, and the entity that a name means."""

import re
from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, select

from ontocrawl.domain import Domain
from ontocrawl.domain.columns import Column
from ontocrawl.domain.schema import Class
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.store.access.entities import (
    ID_LENGTH,
    StoredEntity,
    current_id,
    entities_by_id,
    entities_of,
    headings_by_mention,
)
from ontocrawl.store.access.register import find_url
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.crawl import urls
from ontocrawl.store.schema.knowledge import mentions, verdicts
from ontocrawl.values import key

BEFORE_SLOTS = (Column("id"), Column("class"), Column("is_a", many=True))
AFTER_SLOTS = (
    Column("confidence", "number"),
    Column("changed", "time"),
    Column("pages", "url", many=True),
    Column("sources", "url", many=True),
)
OF_PAGES = (
    Column("url", "url"),
    Column("role"),
    Column("class"),
    Column("is_a", many=True),
    Column("title"),
    Column("whole", "url"),
    Column("entity"),
    Column("gone", "flag"),
)
PAGE_COLUMNS = tuple(column.name for column in OF_PAGES)

MOST_LISTED = 8

_SERVED = re.compile(rf"/entities/([0-9a-fA-F]{{{ID_LENGTH}}})(?![^/?#])")
_ALSO_CALLED = Class().also_called


def slot_names(domain: Domain, cls: str) -> list[str]:
    """Return the slots that users see of a class and its subclasses."""
    return list(dict.fromkeys(name for sub in (cls, *domain.subclasses(cls)) for name in domain.shown_slots(sub)))


def entity_columns(domain: Domain, cls: str) -> list[str]:
    before, after = ([column.name for column in columns] for columns in (BEFORE_SLOTS, AFTER_SLOTS))
    return [*before, *slot_names(domain, cls), *after]


def entity_rows(connection: Connection, domain: Domain, cls: str) -> Iterator[Row]:
    for batch in batches(entities_of(connection, domain.subclasses(cls))):
        yield from rows_of(connection, domain, batch)


def rows_of(connection: Connection, domain: Domain, entities: list[StoredEntity]) -> list[Row]:
    values = (value for entity in entities for held in entity.slots.values() for value in listed(held))
    related = _related(connection, domain, {v["mention"] for v in values if isinstance(v, dict) and "mention" in v})
    return [_row(entity, domain, related) for entity in entities]


def page_rows(connection: Connection, domain: Domain) -> Iterator[Row]:
    """Yield a row for each page, in the order of fetching. A page that was stored but not read yet has no role."""
    query = (
        select(urls.c.final_url, verdicts.c.role, verdicts.c.cls, verdicts.c.title, verdicts.c.whole)
        .add_columns(mentions.c.entity, urls.c.gone)
        .outerjoin_from(urls, verdicts, verdicts.c.url_id == urls.c.id)
        .outerjoin(mentions, mentions.c.key == verdicts.c.mention)
        .where(urls.c.version_id.is_not(None))
        .order_by(urls.c.version_id)
    )
    for url, role, cls, *rest in connection.execute(query.execution_options(yield_per=1000)):
        ancestors = list(domain.lineage(cls)[1:]) if cls else []
        yield dict(zip(PAGE_COLUMNS, (url, role, cls, ancestors, *rest), strict=True))


def _row(entity: StoredEntity, domain: Domain, related: Mapping[str, Row]) -> Row:
    row: Row = {"id": entity.id, "class": entity.cls, "is_a": list(domain.lineage(entity.cls)[1:])}
    for name, slot in domain.shown_slots(entity.cls).items():
        values = listed(entity.slots.get(name))
        if slot.target:  # while settling runs, a mention may not have its entity yet
            others = (related[v["mention"]] | _qualifiers(v) for v in values if v["mention"] in related)
            values = list({other["id"]: other for other in others}.values())
        row[name] = values if slot.rules.many else next(iter(values), None)
    changed = entity.changed_at.isoformat(timespec="seconds")
    return row | {"confidence": entity.confidence, "changed": changed, "pages": entity.pages, "sources": entity.sources}


def _related(connection: Connection, domain: Domain, keys: set[str]) -> dict[str, Row]:
    """Return the id, the name and any acronym of each mention's entity."""
    others = headings_by_mention(connection, keys)
    abbreviated = {cls for cls in {other.cls for other in others.values()} if "acronym" in domain.slots(cls)}
    stored = entities_by_id(connection, {other.id for other in others.values() if other.cls in abbreviated})
    acronyms = {id_: {"acronym": one.slots["acronym"]} for id_, one in stored.items() if "acronym" in one.slots}
    return {own: {"id": other.id, "name": other.name, **acronyms.get(other.id, {})} for own, other in others.items()}


def _qualifiers(value: Row) -> Row:
    return {name: held for name, held in value.items() if name not in ("mention", "name")}


def entity_at(connection: Connection, subject: str) -> StoredEntity | None:
    """Return the entity with an id, or that a link leads to: to its page in `serve`, or to a page that presents it."""
    subject = subject.strip()
    served = _SERVED.search(subject)
    entity_id = current_id(connection, (served[1] if served else subject).lower())
    if not served and "://" in subject:
        is_page = (verdicts.c.url == subject) | (verdicts.c.url_id == find_url(connection, subject))
        own = select(mentions.c.entity).join_from(verdicts, mentions, mentions.c.key == verdicts.c.mention)
        entity_id = connection.scalar(own.where(is_page)) or entity_id
    return entities_by_id(connection, [entity_id]).get(entity_id)


def entity_named(
    connection: Connection, domain: Domain, subject: str, cls: str | None = None, exactly: bool = False
) -> StoredEntity | None:
    """Return the entity with an id, a link or a name, or None.

    Unless `exactly`, a part of a name will do, and a thing with pages of its own is meant before others. Raise
    OntocrawlError if several fit.
    """
    classes = domain.subclasses(cls) if cls else domain.classes
    if (found := entity_at(connection, subject)) and found.cls in classes:
        return found
    wanted = key(subject)
    everyone = ((entity, _names(entity, domain)) for entity in entities_of(connection, list(classes)) if wanted)
    named = [(entity, names) for entity, names in everyone if all(word in " ".join(names) for word in wanted.split())]
    fitting = [entity for entity, names in named if wanted in names]
    if not exactly:
        fitting = fitting or [e for e, names in named if wanted in " ".join(names)] or [e for e, _ in named]
        fitting = [entity for entity in fitting if entity.presented] or fitting
    if len(fitting) > 1:
        lines = [f"  {e.id}  {e.cls}  {e.name}  {next(iter(e.pages or e.sources), '')}" for e in fitting[:MOST_LISTED]]
        raise OntocrawlError("\n".join([f'"{subject}" fits {len(fitting)} entities; name one by its id:', *lines]))
    return next(iter(fitting), None)


def require_entity(connection: Connection, domain: Domain, subject: str, cls: str | None = None) -> StoredEntity:
    """Return the entity that a change is about.

    Raise OntocrawlError unless the id or name is whole and leaves no doubt.
    """
    if entity := entity_named(connection, domain, subject, cls, exactly=True):
        return entity
    raise unknown_entity(subject, cls)


def unknown_entity(subject: str, cls: str | None = None) -> OntocrawlError:
    return OntocrawlError(
        f'no {cls or "entity"} has the id or name "{subject}"; `ontocrawl show {cls or "CLASS"}` lists them'
    )


def _names(entity: StoredEntity, domain: Domain) -> list[str]:
    groups = domain.inherited(entity.cls, "also_called", _ALSO_CALLED)
    others = (" ".join(plain(entity.slots.get(slot)) for slot in group) for group in groups)
    return [key(name) for name in (entity.name or "", *others)]
