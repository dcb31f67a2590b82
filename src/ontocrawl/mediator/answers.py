"""Answers of a bounded size, for a reader with little room: each says what it left out, and how to get the rest."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any

from ontocrawl.domain import Domain
from ontocrawl.domain.columns import slot_columns
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.knowledge_base import rows_on
from ontocrawl.mediator.queries.conditions import column_named
from ontocrawl.mediator.queries.explanations import Explanation, explain
from ontocrawl.mediator.queries.filters import Query
from ontocrawl.mediator.queries.search import search
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.mediator.rows import entity_columns, slot_names
from ontocrawl.settle.values.evidence import source_kind
from ontocrawl.store import Database
from ontocrawl.store.access.entities import count_entities
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.topics.index.indexer import Indexer

#: In characters of JSON.
LONGEST_ANSWER = 20_000
#: The longest text and the most items of a list inside an answer; the next pair is tried if it is still too long.
CUTS = ((2000, 10), (500, 5), (100, 2), (30, 0))
SHOWN_SLOTS = 6
_RESULT_COLUMNS = ("url", "title", "snippet", "score", "role", "class", "entity")


class Answers:
    """Answers questions in a bounded size.

    For one thread at a time. Each answer is by the domain that the database has then.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._indexers: dict[Domain, Indexer] = {}

    def search(self, words: str, cls: str | None, limit: int, offset: int) -> Row:
        domain = domain_of(self._database)
        self._indexers = {domain: self._indexers.get(domain) or Indexer(self._database, domain)}
        wanted = domain.require_class(cls) if cls else None
        with self._database.connect() as connection:
            index = self._indexers[domain].index(connection)
            found = search(connection, index, domain, words, offset + limit + 1, wanted, Query(()))
        return _page(({name: row[name] for name in _RESULT_COLUMNS} for row in found), limit, offset)

    def classes(self, limit: int, offset: int) -> Row:
        """Return a page of classes, each with the slots that it adds and how many of its things have pages of their
        own.
        """
        domain = domain_of(self._database)
        with self._database.connect() as connection:
            counts = count_entities(connection)

        def described(cls: str) -> Row:
            own = {slot.name for slot in domain.slots(cls).values() if slot.owner == cls}
            slots = ", ".join(column.name for column in slot_columns(domain, cls) if column.name in own)
            count = sum(counts.get(sub, 0) for sub in domain.subclasses(cls))
            return {"class": cls, "is_a": domain.classes[cls].is_a, "slots": slots, "count": count}

        return _page(map(described, domain.classes), limit, offset)

    def entities(self, cls: str, query: Query, slots: Sequence[str], mentioned: bool, limit: int, offset: int) -> Row:
        """Return a page of the entities that a query chooses, and their total."""
        domain = domain_of(self._database)
        cls = domain.require_class(cls)
        shown = [column_named(name, entity_columns(domain, cls)) for name in slots]
        main = list(domain.inherited(cls, "show", ())) or slot_names(domain, cls)[:SHOWN_SLOTS]
        shown = ["id", "class", *(shown or main)]
        total, kept = 0, []
        with self._database.connect() as connection:
            for row in rows_on(self._database, connection, domain, cls, query):
                if mentioned or row["pages"]:
                    kept += [{name: row.get(name) for name in shown}] * (offset <= total <= offset + limit)
                    total += 1
        return {"total": total} | _page(kept, limit, offset, skip=False)

    def entity(self, subject: str, slot: str | None, limit: int, offset: int) -> Row:
        """Return an entity's row; or, for a long list, the values of one slot."""
        row, _ = self._explained(subject)
        if slot is None:
            return _fitted({name: held for name, held in row.items() if held not in (None, [])})
        values = listed(row[column_named(slot, list(row))])
        return {"id": row["id"], "total": len(values)} | _page(({"value": value} for value in values), limit, offset)

    def evidence(self, subject: str, slot: str | None, limit: int, offset: int) -> Row:
        """Return the evidence for the first value of each slot; or for all of one slot's, and the losers."""
        row, explanation = self._explained(subject)
        wanted = None if slot is None else column_named(slot, list(row))
        found = [
            {"slot": name, "kind": source_kind(one.field)} | asdict(one) | {"url": one.url or None}
            for name, candidates in explanation.slots.items()
            if wanted in (None, name) and name in row
            for one in (candidates if wanted else [one for one in candidates if one.won][:1])
        ]
        return {"id": row["id"], "total": len(found)} | _page(found, limit, offset)

    def _explained(self, subject: str) -> tuple[Row, Explanation]:
        domain = domain_of(self._database)
        with self._database.connect() as connection:
            explanation = explain(connection, domain, subject)
        if explanation.entity is None:
            raise OntocrawlError(f"{subject} presents no entity")
        return explanation.entity, explanation


def _page(rows: Iterable[Row], limit: int, offset: int, skip: bool = True) -> Row:
    kept: list[Row] = []
    room = LONGEST_ANSWER - 100  # for what stands around the rows
    for row in map(_fitted, islice(rows, offset if skip else 0, None)):
        if len(kept) == limit or ((room := room - _size(row) - 2) < 0 and kept):
            return {"rows": kept, "next_offset": offset + len(kept)}
        kept.append(row)
    return {"rows": kept, "next_offset": None}


def _fitted(row: Row) -> Row:
    for characters, items in CUTS:
        if _size(cut := _cut(row, characters, items)) <= LONGEST_ANSWER - 200:
            break
    while _size(cut) > LONGEST_ANSWER - 200:  # hundreds of slots
        cut = dict(list(cut.items())[: len(cut) // 2]) | {"…": "more slots; ask for them by name"}
    return dict(cut)


def _cut(value: Any, characters: int, items: int) -> Any:
    if isinstance(value, dict):
        return {name: _cut(held, characters, items) for name, held in value.items()}
    if isinstance(value, list):
        rest = [f"… {len(value) - items} more"] * (len(value) > items)
        return [*(_cut(held, characters, items) for held in value[:items]), *rest]
    if isinstance(value, str):
        return value[:characters].encode(errors="replace").decode() + "…" * (len(value) > characters)
    return value


def _size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False))
