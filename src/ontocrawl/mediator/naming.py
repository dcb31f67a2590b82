"""The entity that a user means by an id, a name, or what its class says it is `also_called`."""

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.domain.schema import Class
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.rows import plain
from ontocrawl.store.entities import StoredEntity, current_id, entities_by_id, entities_of
from ontocrawl.values import key

MOST_LISTED = 8

_ALSO_CALLED = Class().also_called


def entity_named(
    connection: Connection, domain: Domain, subject: str, cls: str | None = None, exactly: bool = False
) -> StoredEntity | None:
    """A part of a name will do, and a thing with pages of its own is meant before others; but not if `exactly`."""
    entity_id, classes = (
        current_id(connection, subject.strip().lower()),
        domain.subclasses(cls) if cls else domain.classes,
    )
    if (found := entities_by_id(connection, [entity_id]).get(entity_id)) and found.cls in classes:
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
    """For a change, a name must be whole and leave no doubt."""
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
