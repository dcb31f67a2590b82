"""Chooses and orders the entities of a class by the index of their values, without loading them.

Each condition is one scan of the index, which gives a set of ids. That costs about the same whatever is asked, which
a join of several conditions does not.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from heapq import nsmallest
from itertools import filterfalse, islice
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, FromClause, Select, and_, case, func, select

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries.conditions import (
    SIGNS,
    Condition,
    FilterColumns,
    column_named,
    compares,
    holds_countries,
    holds_durations,
    number_in,
    shown,
)
from ontocrawl.mediator.rows import rows_of, slot_names
from ontocrawl.store.access.cells import NUMBER, TITLE, UNNAMED, number_key, text_key
from ontocrawl.store.access.entities import entities_by_id
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.values.dates.durations import seconds_of

Shown = Literal["all", "presented", "mentioned"]
Test = ColumnElement[bool]

#: The rows of an order that are fetched first. Most pages of a table are among them.
FIRST_STRETCH = 3000
MOST_WORDS = 8
#: Spelled as an expression, the slot can't lure the planner away from the rows in the order of their entities.
UNINDEXED_SLOT = cells.c.slot + ""


def is_upcoming() -> Test:
    """Return the test for a cell whose day, month or year is not over."""
    today = date.today().isoformat()
    return (cells.c.key >= today) | cells.c.key.in_([today[:4], today[:7]])


@lru_cache(maxsize=64)
def _filterable(domain: Domain, cls: str) -> FilterColumns:
    return FilterColumns(domain, cls, list(dict.fromkeys(["class", *slot_names(domain, cls), "confidence", "changed"])))


class Selection:
    """Starts as all entities of a class. Each method that narrows it raises what is wrong with its argument."""

    def __init__(self, connection: Connection, domain: Domain, cls: str, kept: Shown = "all") -> None:
        self.connection, self.domain, self.cls = connection, domain, cls
        self.filterable = _filterable(domain, cls)
        self.columns = self.filterable.names
        self._typed, self.dates = self.filterable.typed, self.filterable.dates
        self.conditions: dict[str, Condition] = {}
        self._scope: list[Test] = [cells.c.cls.in_(domain.subclasses(cls))]
        self._scope += [] if kept == "all" else [cells.c.presented == (kept == "presented")]
        self._ids: set[str] | None = None
        self._whole: int | None = None
        self._sort, self._falling = TITLE, False
        self._sorts_as_shown = False

    @property
    def ids(self) -> set[str]:
        if self._ids is None:
            self._ids = self._having(cells.c.slot == TITLE)
        return self._ids

    @property
    def count(self) -> int:
        """The number of entities. Like `sample` and `ordered`, it spares a whole class the set of its ids."""
        if self._ids is not None:
            return len(self._ids)
        if self._whole is None:
            self._whole = self.connection.scalar(select(func.count()).where(cells.c.slot == TITLE, *self._scope)) or 0
        return self._whole

    def sample(self, size: int) -> list[str]:
        """Return the lowest ids, which are a fair sample since ids are hashes."""
        if self._ids is not None:
            return nsmallest(size, self._ids)
        titles = select(cells.c.entity).where(UNINDEXED_SLOT == TITLE, *self._scope)
        return self._listed(titles.order_by(cells.c.entity).limit(size))

    def named(self, words: str) -> None:
        """Keep those whose name or acronym holds every word."""
        if wanted := text_key(words).split()[:MOST_WORDS]:
            title = self._whole_text(TITLE)
            self._keep(cells.c.slot == TITLE, *(title.contains(word, autoescape=True) for word in wanted))

    def upcoming(self) -> None:
        if not self.dates:
            raise OntocrawlError("this class has no dates, so nothing of it can be upcoming")
        self._keep(cells.c.slot.in_(self.dates), is_upcoming())

    def where(self, written: str) -> None:
        """Keep the entities that meet a condition as `--where` has it.

        One on a field needs the entities loaded, so it is quickest after all others.
        """
        condition = self.filterable.parse(written)
        if condition.field:
            self._keep(cells.c.slot == condition.column)
        else:
            self._narrow(condition)
        self.conditions[written] = condition
        alike = [other for other in self.conditions.values() if other.column == condition.column]
        if any(other.field for other in alike):
            self._ids = set(self._meeting(condition.column, alike))

    def sort(self, written: str, as_shown: bool = False) -> None:
        """Order by a column. With `as_shown`, countries go by their names and not by their codes."""
        self._sort, self._falling = column_named(written.removeprefix("-"), self.columns), written.startswith("-")
        self._sorts_as_shown = as_shown

    def between(self, start: int, stop: int) -> list[str]:
        """Return a stretch of `ordered`.

        In a whole class, the database can skip to it, unless it spans two of the orders.
        """
        skipped = 0
        for query in self._orders() if self._ids is None else ():
            found = self._listed(query.slice(start - skipped, stop - skipped))
            if len(found) == stop - start:
                return found
            if found or self._sort != TITLE:
                break
            skipped += self.connection.scalar(select(func.count()).select_from(query.order_by(None).subquery())) or 0
        return list(islice(self.ordered(), start, stop))

    def ordered(self) -> Iterator[str]:
        """Yield the ids in order.

        Those without the value come last. Unsorted, those that pages present come first, by name.
        """
        chosen, given = self._ids, set[str]()
        for query in self._orders():
            for stretch in (query.limit(FIRST_STRETCH), query.offset(FIRST_STRETCH)):
                if len(given) == self.count:
                    return
                found = [entity for entity in self._listed(stretch) if chosen is None or entity in chosen]
                yield from filterfalse(given.__contains__, found)
                given.update(found)

    def _narrow(self, condition: Condition) -> None:
        column = condition.column
        test = [self._test(column, condition.comparison, condition.wanted)] if condition.wanted else []
        slot = cells.c.slot == (TITLE if column == "class" else column)
        if condition.is_negated:
            self._ids = self.ids - self._having(slot, *test)
        elif column == "class" and self._ids is None:  # every cell knows its class
            self._scope, self._whole = [*self._scope, *test], None
        else:
            self._keep(slot, *test)

    def _meeting(self, column: str, conditions: Sequence[Condition]) -> Iterator[str]:
        """Yield the selected entities whose rows meet some conditions on one column."""
        tests = list(self.filterable.tests(conditions))
        for batch in batches(self.ids):
            stored = entities_by_id(self.connection, batch).values()
            brief = [replace(entity, slots={column: entity.slots.get(column)}) for entity in stored]
            rows = rows_of(self.connection, self.domain, brief)
            yield from (row["id"] for row in rows if all(test(row) for test in tests))

    def _ranks(self) -> dict[str, Any]:
        """Return what each key of the sorted slot is ordered by, unless that is the key itself."""
        slot = self._typed.get(self._sort)
        if holds_durations(slot):
            return {key: seconds_of(key.upper()) or 0 for key in self._keys(self._sort)}
        if holds_countries(slot) and self._sorts_as_shown:
            return {key: text_key(shown(slot, key.upper())) for key in self._keys(self._sort)}
        return {}

    def _orders(self) -> Iterator[Select[str]]:
        columns: Sequence[Any] = (cells.c.key, cells.c.cls, cells.c.presented, cells.c.leads, cells.c.entity)
        titles = select(cells.c.entity).where(cells.c.slot == TITLE, *self._scope).order_by(*columns)
        if self._sort == "class":
            for cls in sorted(self.domain.subclasses(self.cls), reverse=self._falling):
                yield titles.where(cells.c.cls == cls)
        elif self._sort != TITLE:
            if ranks := self._ranks():
                columns = (case(ranks, value=cells.c.key), *columns)
            leading = select(cells.c.entity).where(cells.c.slot == self._sort, cells.c.leads, *self._scope)
            yield leading.order_by(*(column.desc() if self._falling else column for column in columns))
        yield titles.where(cells.c.presented)
        yield titles.where(~cells.c.presented)

    def _test(self, column: str, sign: str, wanted: str) -> Test:
        if column == "class":
            if sign != "=":
                raise OntocrawlError("a class is compared with = or !=")
            return cells.c.cls.in_(self.domain.subclasses(wanted))
        if self.filterable.is_relation(column):
            other = cells.alias()
            named = select(other.c.entity).where(
                other.c.slot.in_(("name", "acronym")), _text(self._whole_text("name", other), sign, wanted)
            )
            return cells.c.target.in_(
                select(mentions.c.key).where(mentions.c.entity.in_(named) | (mentions.c.entity == wanted))
            )
        if column in self.dates and sign != "~":  # a year or month stands for all its days
            first, after = cells.c.key >= wanted, cells.c.key >= wanted + UNNAMED
            test = {"=": and_(first, ~after), ">=": first, "<": ~first, ">": after, "<=": ~after}[sign]
            wider = [wanted[:end] for end in (4, 7) if end < len(wanted)]
            fitting = [period for period in wider if compares(self._typed[column], period, sign, wanted)]
            return and_(test, cells.c.key.not_in(wider)) | cells.c.key.in_(fitting)
        if holds_durations(slot := self._typed.get(column)) and sign != "~":
            return cells.c.key.in_([key for key in self._keys(column) if compares(slot, key, sign, wanted)])
        if holds_countries(slot) and sign == "~":
            return cells.c.key.in_([key for key in self._keys(column) if compares(slot, key.upper(), sign, wanted)])
        if not self._holds_numbers(column):
            return _text(self._whole_text(column), sign, wanted)
        if sign == "~":
            return cells.c.label.contains(wanted, autoescape=True)
        compared: Test = SIGNS[sign](cells.c.key, number_key(number_in(wanted)))
        return compared

    def _keys(self, slot: str) -> Sequence[str]:
        return self.connection.scalars(select(cells.c.key).where(cells.c.slot == slot).distinct()).all()

    def _whole_text(self, slot: str, table: FromClause = cells) -> ColumnElement[str]:
        """Return the key alone, which the index has, unless one of the slot's was cut."""
        # Offered both indexes of slots, SQLite takes the one that was made last, and may read all of the slot's cells.
        long = select(cells.c.slot).where(UNINDEXED_SLOT.in_([slot]), cells.c.uncut.is_not(None)).limit(1)
        return table.c.key if self.connection.scalar(long) is None else func.coalesce(table.c.uncut, table.c.key)

    def _holds_numbers(self, column: str) -> bool:
        numbers = cells.c.slot == column, cells.c.key.between(NUMBER, NUMBER + UNNAMED)
        return self.connection.scalar(select(cells.c.key).where(*numbers, *self._scope).limit(1)) is not None

    def _keep(self, *tests: Test) -> None:
        found = self._having(*tests)
        self._ids = found if self._ids is None else self._ids & found

    def _having(self, *tests: Test) -> set[str]:
        return set(self._listed(select(cells.c.entity).where(*tests, *self._scope)))

    def _listed(self, query: Select[str]) -> list[str]:
        """Return a query's ids. They come as one string, which is several times faster than as rows."""
        joined = self.connection.scalar(select(func.aggregate_strings(query.subquery().c.entity, " ")))
        return joined.split() if joined else []


def _text(key: ColumnElement[str], sign: str, wanted: str) -> Test:
    folded = text_key(wanted)
    test: Test = key.contains(folded, autoescape=True) if sign == "~" else SIGNS[sign](key, folded)
    return test
