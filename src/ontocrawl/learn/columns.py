"""Makes fields of the columns of labels that come without a domain. Their cells show what their names don't."""

import re
from collections.abc import Mapping, Sequence

from ontocrawl.domain.fields import NamedField
from ontocrawl.domain.fields.naming import type_by_name
from ontocrawl.domain.terms import spelled_out

#: A piece of a cell that has more words is part of a sentence, and no entry of a list.
LONGEST_ENTRY = 8

#: How `extract` writes the values of some types.
_WRITTEN = {
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "time": re.compile(r"\d\d:\d\d"),
    "duration": re.compile(r"PT?\d[\dDTHMS]*[DHMS]"),
    "url": re.compile(r"https?://\S+"),
    "number": re.compile(r"-?(?:0|[1-9]\d{0,8})(?:\.\d+)?"),
}
_CURRENCY = "_currency"

Cells = Sequence[tuple[str, ...]]


def fields_of(columns: Mapping[str, Cells]) -> list[NamedField]:
    """Return a field for each column. One with a column `NAME_currency` beside it is a sum of money, with that."""
    sums = {name for name in columns if name + _CURRENCY in columns}
    return [
        NamedField(name, "money" if name in sums else _type_of(name, cells), _has_lists(cells) or None)
        for name, cells in columns.items()
        if name not in {own + _CURRENCY for own in sums}
    ]


def _type_of(name: str, cells: Cells) -> str | None:
    """Return the type in which all of a column's values are written, unless its name gives one."""
    values = [value for cell in cells for value in cell]
    if not values or type_by_name(spelled_out(name)).type != "text":
        return None
    return next((kind for kind, written in _WRITTEN.items() if all(map(written.fullmatch, values))), None)


def _has_lists(cells: Cells) -> bool:
    return any(cell[1:] for cell in cells) and all(len(one.split()) <= LONGEST_ENTRY for cell in cells for one in cell)
