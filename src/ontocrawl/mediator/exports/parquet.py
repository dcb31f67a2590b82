"""Rows as Parquet, with types that come from the domain and so are the same whatever was found."""

from collections.abc import Callable
from datetime import date, datetime, time
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from ontocrawl.domain.columns import Column, DistinctNames
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.exports.table import ExportTable, encodable
from ontocrawl.mediator.row_values import listed
from ontocrawl.store.dialect import batches
from ontocrawl.values.dates.precision import precision_of

#: A row group is held in memory, in Arrow's compact form, until it has this size.
GROUP_BYTES = 8 * 2**20

_TYPES: dict[str, tuple[Any, Callable[[Any], Any]]] = {
    "text": (pa.string(), encodable),
    "url": (pa.string(), encodable),
    "date": (pa.date32(), lambda iso: date.fromisoformat(iso) if precision_of(iso) == "day" else None),
    "time_of_day": (pa.time32("ms"), time.fromisoformat),
    "duration": (pa.string(), encodable),
    "year": (pa.int32(), int),
    "number": (pa.float64(), float),
    "time": (pa.timestamp("ms", "UTC"), datetime.fromisoformat),
    "flag": (pa.bool_(), bool),
}
_EVIDENCE = (
    *map(Column, ("kind", "url", "field", "quote", "rule")),
    *(Column(name, "number") for name in ("confidence", "probability")),
)

#: A column, the key of its values in a row, and their members if they are structs.
Shape = tuple[Column, str, tuple[Column, ...]]


def write_parquet(out: BinaryIO, table: ExportTable) -> None:
    """Write the rows. A date that may lack its day is null then, and `SLOT_text` has it as it is."""
    shapes: list[Shape] = []
    names = DistinctNames([*(column.name for column in table.columns), *table.evidence.values()])
    for column in table.columns:
        shapes.append((column, column.name, _members(column)))
        if column.is_partial:
            shapes.append((Column(names.take(f"{column.name}_text"), many=column.many), column.name, ()))
        if key := table.evidence.get(column.name):
            shapes.append((Column(key, many=column.many), key, _EVIDENCE))
    schema = pa.schema([(column.name, _type(column, members)) for column, _, members in shapes])
    with ParquetWriter(out, schema, compression="zstd") as writer:
        group, size = [], 0
        for rows in batches(table.rows):
            cells = [[_cell(row.get(key), column, members) for row in rows] for column, key, members in shapes]
            group.append(pa.record_batch(cells, schema=schema))
            if (size := size + group[-1].nbytes) >= GROUP_BYTES:
                writer.write_table(pa.Table.from_batches(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.Table.from_batches(group))


def _members(column: Column) -> tuple[Column, ...]:
    if column.related:
        own = (Column("id"), Column("name"), Column("acronym"))
        return (*own, *(field for field in column.fields if field.name != "acronym"))
    return (Column("value", column.kind), *column.fields) if column.fields else ()


def _type(column: Column, members: tuple[Column, ...]) -> Any:
    one = pa.struct([(member.name, _TYPES[member.kind][0]) for member in members]) if members else None
    one = _TYPES[column.kind][0] if one is None else one
    return pa.list_(one) if column.many else one


def _cell(held: Any, column: Column, members: tuple[Column, ...]) -> Any:
    try:
        if column.many and held is not None:
            return [_one(value, column, members) for value in listed(held)]
        return _one(held, column, members)
    except (TypeError, ValueError):
        raise OntocrawlError(
            f'"{column.name}" holds {held!r:.80}, which is not of its type; run `ontocrawl reread`, or export as jsonl'
        ) from None


def _one(value: Any, column: Column, members: tuple[Column, ...] = ()) -> Any:
    if value is None:
        return None
    if not members:
        return _TYPES[column.kind][1](value["value"] if isinstance(value, dict) and "value" in value else value)
    record = value if isinstance(value, dict) else {"value": value}
    if column.related and "value" in record:  # of a subclass where this slot is no relation
        record = record | {"name": record["value"]}
    return {member.name: _one(record.get(member.name), member) for member in members}
