"""Write the rows of `extract`: in an export format, or for people."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import BinaryIO

from ontocrawl.domain import Domain
from ontocrawl.extraction.rows import RowShape
from ontocrawl.extraction.things import Thing
from ontocrawl.mediator.doubt import LEGEND, PROBABILITIES, has_doubt, marked, marked_text, rated_values
from ontocrawl.mediator.exports.formats import FORMATS
from ontocrawl.mediator.exports.table import ExportTable
from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.settle.values.evidence import confidence

#: A table for people is printed after this many rows, and the next one begun.
TABLE_ROWS = 100
#: With less width than this for each column, each row is a list of its fields instead.
COLUMN_WIDTH = 12
#: A table shows this much of the start of a page's URL, and of its end.
URL_START, URL_END = 22, 17
EVIDENCE_SHOWN = ("quote", "rule", "probability")


def write_things(
    out: BinaryIO,
    things: Iterable[Thing],
    shape: RowShape,
    format_name: str,
    warn: Callable[[str], None],
) -> None:
    """Write the things in an export format, each as soon as it comes."""
    if is_whole := FORMATS[format_name].whole_things:
        shape = RowShape(shape.domain, shape.cls, bool(shape.evidence))
    row_of = partial(_rated_row, shape) if FORMATS[format_name].marks_doubt else shape.row
    rows = (row_of(thing) | (_as_entity(thing, shape.domain) if is_whole else {}) for thing in things)
    cls = shape.cls or next(iter(shape.domain.classes))
    table = ExportTable(shape.domain, cls, shape.columns, _flushing(rows, out), shape.evidence, True, warn)
    FORMATS[format_name].write(out, table)


def _rated_row(shape: RowShape, thing: Thing) -> Row:
    return shape.row(thing) | {PROBABILITIES: shape.probabilities(thing)}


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
    from ontocrawl.cli.output.terminal import LONGEST_CELL, console, safe, table  # late, since only people need rich

    out, rows, has_marks = console(), (_rated_row(shape, thing) for thing in things), False
    page, *names = (column.name for column in shape.columns)
    while batch := list(islice(rows, TABLE_ROWS)):
        shown = names if shape.cls else [name for name in names if any(row.get(name) for row in batch)]
        has_marks |= any(has_doubt(row, *shown) for row in batch)
        has_one_page = len({row[page] for row in batch}) == 1
        columns = shown if has_one_page else [*shown, page]
        if len(batch) > 1 and not shape.evidence and len(columns) * COLUMN_WIDTH <= out.width:
            shortened = (row | {page: _shortened(row[page] or "")} for row in batch)
            out.print(table(columns, ([marked_text(row, name, LONGEST_CELL) for name in columns] for row in shortened)))
            continue
        for row in batch:
            header = ["field", "value", *EVIDENCE_SHOWN * bool(shape.evidence)]
            if row[page]:
                out.print(safe(row[page], "bold"), soft_wrap=True)
            lines = (line for name in shown if name in row for line in _lines(row, name, shape, LONGEST_CELL))
            out.print(table(header, lines), "")
    if has_marks:
        console(stderr=True).print(f"{LEGEND}.")


def _shortened(url: str) -> str:
    return url if len(url) <= URL_START + URL_END else f"{url[:URL_START]}…{url[-URL_END:]}"


def _lines(row: Row, name: str, shape: RowShape, longest: int) -> Iterator[list[str]]:
    """Yield a line for each of a field's values, or one blank line if it has none."""
    evidence = listed(row.get(shape.evidence[name])) if name in shape.evidence else []
    for at, (value, probability) in enumerate(rated_values(row, name) or [(None, 1.0)]):
        shown = [plain(evidence[at][part]) if at < len(evidence) else "" for part in EVIDENCE_SHOWN]
        yield ["" if at else name, marked(value, probability, longest), *shown * bool(shape.evidence)]
