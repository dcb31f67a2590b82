"""Tables of entities, and the end of a crawl: what was found, and what to try next."""

import shlex
from collections.abc import Sequence
from itertools import islice
from typing import Any

from rich.table import Table

from ontocrawl.cli.options import DEFAULT_DB
from ontocrawl.cli.output.terminal import LONGEST_CELL, console, safe, table
from ontocrawl.domain import Domain
from ontocrawl.domain.calendar_entries import clocks_of
from ontocrawl.mediator.doubt import LEGEND, has_doubt, marked_text
from ontocrawl.mediator.queries.conditions import holds_countries
from ontocrawl.mediator.queries.evidence import with_probabilities
from ontocrawl.mediator.queries.tables import default_columns
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.mediator.rows import rows_of
from ontocrawl.store import Database
from ontocrawl.store.access.entities import count_entities, entities_of
from ontocrawl.values.places.gazetteer import country_name

ROWS_PER_CLASS = 8


def entity_table(rows: Sequence[Row], columns: Sequence[str], domain: Domain) -> Table:
    """Return a table of rows, in which doubtful values are marked, and dates have their times and zones."""

    def cells(row: Row) -> list[str]:
        clocks, slots = clocks_of(domain, row["class"], row), domain.slots(row["class"])
        row = row | {name: _named_countries(row.get(name)) for name in columns if holds_countries(slots.get(name))}
        return [f"{marked_text(row, column, LONGEST_CELL)} {clocks.get(column, '')}".rstrip() for column in columns]

    return table(columns, map(cells, rows))


def _named_countries(held: Any) -> list[str]:
    return [f"{country_name(code)} ({code})" for code in listed(held)]


def print_findings(database: Database, domain: Domain) -> None:
    """Print the first things of each top class, and the commands to go on with.

    Things that are only mentioned are shown if no page presents any.
    """
    out, firsts, has_marks = console(), [], False
    with database.connect() as connection:
        presented = count_entities(connection)
        counts = presented or count_entities(connection, presented=False)
        for cls in (name for name, entry in domain.classes.items() if entry.is_a is None):
            classes = domain.subclasses(cls)
            if not (count := sum(counts.get(name, 0) for name in classes)):
                continue
            first = list(islice(entities_of(connection, classes), min(count, ROWS_PER_CLASS)))
            rows = list(with_probabilities(connection, domain, rows_of(connection, domain, first)))
            more = f", the first {len(rows)} shown" if count > len(rows) else ""
            out.print(safe(f"{cls}: {count:,} {'found' if presented else 'mentioned'}{more}", "bold"))
            columns = [column for column in default_columns(domain, cls) if any(row.get(column) for row in rows)]
            out.print(entity_table(rows, columns, domain), "")
            has_marks |= any(has_doubt(row, *columns) for row in rows)
            firsts.append((cls, rows[0]))
    if not firsts:
        return
    if has_marks:
        console(stderr=True).print(f"{LEGEND}.")
    db = "" if str(database) == DEFAULT_DB else f" --db {shlex.quote(str(database))}"
    cls, row = firsts[0]
    commands = (f"show {cls}" + " --mentioned" * (not presented), f"explain {row['id']}", f"export {cls} --format csv")
    for at, command in enumerate(commands):
        console(stderr=True).print(safe(f"{'' if at else 'Next:':6}ontocrawl {command}{db}"), soft_wrap=True)
