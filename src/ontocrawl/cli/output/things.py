"""Write the rows of `extract`: in an export format, or for people."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import BinaryIO

from ontocrawl.domain import Domain
from ontocrawl.extraction.rows import RowShape
from ontocrawl.extraction.things import Thing
from ontocrawl.mediator.exports.formats import FORMATS
from ontocrawl.mediator.exports.table import ExportTable
from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.settle.values.evidence import confidence

#: The formats that describe entities rather than a table's rows.
OF_ENTITIES = ("turtle", "jsonld", "ics", "bibtex")
#: A table for people is printed after this many rows, and the next one begun.
TABLE_ROWS = 100
#: With less width than this for each column, each row is a list of its fields instead.
COLUMN_WIDTH = 12
#: A table shows this much of the start of a page's URL, and of its end.
URL_START, URL_END = 22, 17


def write_things(
    out: BinaryIO,
    things: Iterable[Thing],
    shape: RowShape,
    format_name: str,
    warn: Callable[[str], None],
) -> None:
    """Write the things in an export format, each as soon as it comes."""
    if format_name in OF_ENTITIES:
        shape = RowShape(shape.domain, shape.cls, bool(shape.evidence))
        rows = (shape.row(thing) | _as_entity(thing, shape.domain) for thing in things)
    else:
        rows = (shape.row(thing) for thing in things)
    cls = shape.cls or next(iter(shape.domain.classes))
    table = ExportTable(shape.domain, cls, shape.columns, _flushing(rows, out), shape.evidence, True, warn)
    FORMATS[format_name].write(out, table)


def _as_entity(thing: Thing, domain: Domain) -> Row:
    """Return the columns that an entity has besides its slots."""
    return {
        "id": thing.key,
        "class": thing.cls,
        "is_a": list(domain.lineage(thing.cls)[1:]),
        "confidence": confidence(thing.score),
        "changed": datetime.now(UTC).isoformat(timespec="seconds"),
        "pages": listed(thing.url),
        "sources": listed(thing.url),
    }


def _flushing(rows: Iterable[Row], out: BinaryIO) -> Iterator[Row]:
    for row in rows:
        yield row
        out.flush()


def print_things(things: Iterable[Thing], shape: RowShape) -> None:
    """Print the things as a table, or one below the other if they are one, too wide or come with their evidence."""
    from ontocrawl.cli.output.terminal import console, safe, table  # late, since only people need rich

    out, rows = console(), map(shape.row, things)
    page, *names = (column.name for column in shape.columns)
    while batch := list(islice(rows, TABLE_ROWS)):
        shown = names if shape.cls else [name for name in names if any(row.get(name) for row in batch)]
        has_one_page = len({row[page] for row in batch}) == 1
        columns = shown if has_one_page else [*shown, page]
        if len(batch) > 1 and not shape.evidence and len(columns) * COLUMN_WIDTH <= out.width:
            shortened = (row | {page: _shortened(row[page] or "")} for row in batch)
            out.print(table(columns, ([plain(row.get(name)) for name in columns] for row in shortened)))
            continue
        for row in batch:
            header = ["field", "value", *["quote", "rule"] * bool(shape.evidence)]
            if row[page]:
                out.print(safe(row[page], "bold"), soft_wrap=True)
            out.print(table(header, (line for name in shown if name in row for line in _lines(row, name, shape))), "")


def _shortened(url: str) -> str:
    return url if len(url) <= URL_START + URL_END else f"{url[:URL_START]}…{url[-URL_END:]}"


def _lines(row: Row, name: str, shape: RowShape) -> Iterator[list[str]]:
    """Yield a line for each of a field's values, or one blank line if it has none."""
    evidence = listed(row.get(shape.evidence[name])) if name in shape.evidence else []
    for at, value in enumerate(listed(row[name]) or [None]):
        shown = [plain(evidence[at][part]) for part in ("quote", "rule")] if at < len(evidence) else ["", ""]
        yield ["" if at else name, plain(value), *shown * bool(shape.evidence)]
