"""Keeps a row for each value of each entity, under a key that sorts and compares as filters do."""

import struct
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl.store.dialect import Keyed, delete_rows, insert_rows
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

Cell = tuple[Any, ...]

_COLUMNS = ("entity", "cls", "presented", "slot", "leads", "label", "target", "key", "uncut")
_PRIMARY_KEY = itemgetter(*map(_COLUMNS.index, ("entity", "slot", "key")))
_STORED = Keyed(select(*(cells.c[name] for name in _COLUMNS)), cells.c.entity)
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


@lru_cache(maxsize=1024)
def number_key(number: float) -> str:
    """Return a text key that sorts as the number does."""
    (bits,) = struct.unpack(">Q", struct.pack(">d", number + 0.0))
    return f"{NUMBER}{bits ^ (2 * _SIGN - 1 if bits & _SIGN else _SIGN):016x}"


def cells_of(entity: Any) -> list[Cell]:
    """Return a `StoredEntity`'s rows."""
    own, cls, presented = entity.id, entity.cls, entity.presented
    title = text_key(f"{entity.name or ''} {entity.slots.get('acronym', '')}") or UNNAMED
    found: list[Cell] = [
        (own, cls, presented, TITLE, True, None, None, cut(title), title if len(title) > LONGEST_KEY else None),
        (own, cls, presented, "confidence", True, None, None, number_key(entity.confidence), None),
        (own, cls, presented, "changed", True, None, None, _moment_key(entity.changed_at), None),
    ]
    for slot, held in entity.slots.items():
        seen: set[str] = set()
        for value in () if slot in ("confidence", "changed") else held if isinstance(held, list) else [held]:
            key, label, target = _described(value, leads := not seen)
            if key not in seen:
                uncut = key if len(key) > LONGEST_KEY else None
                found.append((own, cls, presented, slot, leads, label, target, cut(key) if uncut else key, uncut))
                seen.add(key)
    return found


def replace_cells(connection: Connection, entities: Iterable[str], new: list[Cell]) -> None:
    """Put cells in the place of all that some entities have. Only those that differ are written."""
    if old := set(_STORED.rows(connection, entities)):
        delete_rows(connection, cells, ("entity", "slot", "key"), sorted(map(_PRIMARY_KEY, old.difference(new))))
        new = [cell for cell in new if cell not in old]
    insert_rows(connection, cells, _COLUMNS, new)


@lru_cache(maxsize=16)
def _moment_key(moment: datetime) -> str:
    return text_key(moment.isoformat(timespec="seconds"))


def _described(value: Any, leads: bool) -> tuple[str, str | None, str | None]:
    """Return a value's key, label and target. Only the first of a slot's related things is ever sorted by."""
    if isinstance(value, dict):
        if (target := value.get("mention")) is not None:
            return f"{text_key(value['name'] or '')[:LONGEST_LABEL]} {target}" if leads else target, None, target
        value = value.get("value")
    text, is_number = str(value), isinstance(value, (int, float)) and not isinstance(value, bool)
    label = _storable(text) if len(text) <= LONGEST_LABEL else None
    return number_key(value) if is_number else text_key(text), label, None


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
