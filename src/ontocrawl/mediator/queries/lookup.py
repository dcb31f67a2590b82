"""Finds the entities that a user may mean by some words, an id or a pasted link."""

from difflib import SequenceMatcher
from heapq import nlargest

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.mediator.queries.selections import Selection
from ontocrawl.mediator.rows import entity_at
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.values import key

MOST_FOUND = 8
#: Of the entities that have a word of the search, this many are compared with all of it.
MOST_COMPARED = 500
#: A name that lacks a word of the search is found if it is this much like the search, from 0 to 1.
MISSPELT = 0.85


def find_entities(connection: Connection, domain: Domain, cls: str, words: str) -> list[StoredEntity]:
    """Return the entities of a class that a search may mean, the likeliest first.

    That is the one with that id or link, or else those whose names hold every word, or else those spelled nearly so.
    """
    if not (wanted := key(words)):
        return []
    if (linked := entity_at(connection, words)) and domain.is_a(linked.cls, cls):
        return [linked]

    def named(part: str) -> list[StoredEntity]:
        selection = Selection(connection, domain, cls, "all")
        selection.named(part)
        return list(entities_by_id(connection, selection.between(0, MOST_COMPARED)).values())

    def likeness(entity: StoredEntity) -> float:
        return SequenceMatcher(None, wanted, key(entity.name or "")).ratio()

    if not (found := named(wanted)):
        near = {entity.id: entity for word in nlargest(2, wanted.split(), key=len) for entity in named(word)}
        found = [entity for entity in near.values() if likeness(entity) >= MISSPELT]
    return nlargest(MOST_FOUND, found, key=lambda entity: (likeness(entity), entity.presented, entity.id))
