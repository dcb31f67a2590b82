"""Keeps a row for each value of each entity, under a key that sorts and compares as filters do."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, delete

from ontocrawl.store.dialect import batches, insert_rows
from ontocrawl.store.schema.cells import cells
from ontocrawl.values import fold

#: Every entity has one cell of this slot, with its name and acronym, and one each of `confidence` and `changed`.
TITLE = ""
#: The key of the title of an entity without a name, which sorts last.
UNNAMED = "\U0010ffff"
#: Begins the key of a number. Folded text has no capitals.
NUMBER = "N"
LONGEST_LABEL = 100
#: In characters of up to four bytes. An entry of PostgreSQL's indexes holds 2,700 bytes.
LONGEST_KEY = 400

_COLUMNS = ("entity", "cls", "presented", "slot", "key", "uncut", "leads", "label", "target")
_SIGN = 1 << 63


def text_key(value: object) -> str:
    """Return a text's sort key: without case and accents, but with its punctuation."""
    text = " ".join(str(value).split())
    if text.isascii():
        return text.lower()
    return _storable("".join(new if new != " " else old for old, new in zip(text, fold(text), strict=True)))


def cut(key: str) -> str:
    """Return a key as it is stored. Long keys stay distinct, and sort by their beginnings."""
    return key if len(key) <= LONGEST_KEY else key[:LONGEST_KEY] + sha256(key.encode()).hexdigest()[:16]


def number_key(number: float) -> str:
    """Return a text key that sorts as the number does."""
    (bits,) = struct.unpack(">Q", struct.pack(">d", number + 0.0))
    return f"{NUMBER}{bits ^ (2 * _SIGN - 1 if bits & _SIGN else _SIGN):016x}"


def replace_cells(connection: Connection, saved: Sequence[Any], dropped: Iterable[str]) -> None:
    """Write the cells of the stored entities `saved` anew, and delete those of `dropped`."""
    for batch in batches([*dropped, *(entity.id for entity in saved)]):
        connection.execute(delete(cells).where(cells.c.entity.in_(batch)))
    rows = [
        (e.id, e.cls, e.presented, slot, cut(key), key if len(key) > LONGEST_KEY else None, *rest)
        for e in saved
        for slot, key, *rest in _cells(e)
    ]
    insert_rows(connection, cells, _COLUMNS, sorted(rows, key=itemgetter(0)))  # as the table is, which is faster


def _cells(entity: Any) -> Iterator[tuple[str, str, bool, str | None, str | None]]:
    title = text_key(f"{entity.name or ''} {entity.slots.get('acronym', '')}")
    yield TITLE, title or UNNAMED, True, None, None
    yield "confidence", number_key(entity.confidence), True, None, None
    yield "changed", text_key(entity.changed_at.isoformat(timespec="seconds")), True, None, None
    for slot, held in entity.slots.items():
        seen = set[str]()
        for value in () if slot in ("confidence", "changed") else held if isinstance(held, list) else [held]:
            key, label, target = _described(value)
            if key not in seen:
                yield slot, key, not seen, label, target
                seen.add(key)


def _described(value: Any) -> tuple[str, str | None, str | None]:
    if isinstance(value, dict) and "mention" in value:
        return f"{text_key(value['name'] or '')[:LONGEST_LABEL]} {value['mention']}", None, value["mention"]
    value = value.get("value") if isinstance(value, dict) else value
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    label = str(value) if len(str(value)) <= LONGEST_LABEL else None
    return number_key(value) if is_number else text_key(value), label and _storable(label), None


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
